"""Reading the PNG files that phobos saves."""
import struct
import zlib


def predict(kind, left, above, corner):
    if kind == 4:
        return min((left, above, corner), key=lambda near: abs(left + above - corner - near))
    return (0, left, above, (left + above) // 2)[kind]


def read_png(data):
    """The rows of an 8-bit RGB image, each a list of 0xRRGGBB."""
    assert data.startswith(b"\x89PNG\r\n\x1a\n")
    chunks, at = {}, 8
    while at < len(data):
        size, kind = struct.unpack_from(">I4s", data, at)
        chunks[kind] = chunks.get(kind, b"") + data[at + 8:at + 8 + size]
        at += size + 12
    width, height, *form = struct.unpack(">IIBBBBB", chunks[b"IHDR"])
    assert form == [8, 2, 0, 0, 0]
    packed, stride = zlib.decompress(chunks[b"IDAT"]), 3 * width + 1
    rows, above = [], bytes(stride + 2)
    for start in range(0, height * stride, stride):
        row = bytearray(3) + packed[start + 1:start + stride]
        for i in range(3, len(row)):
            row[i] = row[i] + predict(packed[start], row[i - 3], above[i], above[i - 3]) & 0xff
        rows.append([int.from_bytes(row[i:i + 3], "big") for i in range(3, len(row), 3)])
        above = row
    return rows
