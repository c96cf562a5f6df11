"""Downloads in other languages and forms, archives, code pages and pasted pages."""
import bz2
import gzip
import io
import lzma
import struct
import tarfile
import zipfile
import zlib

from grading import RIGHT, SIX, WRONG, Grading, printing, zipped

DUE = SIX + "due: 2025-03-01 21:00\ntime_zone: Europe/Oslo\nlate: [90%, 50%]\n"


def tarred(mode, files):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode=mode) as archive:
        for name, text in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(text)
            archive.addfile(entry, io.BytesIO(text.encode()))
    return packed.getvalue()


def rarred(name, text):
    """A RAR 4 file with one stored entry."""
    def block(kind, flags, body):
        header = struct.pack("<BHH", kind, flags, 7 + len(body)) + body
        return struct.pack("<H", zlib.crc32(header) & 0xffff) + header
    data = text.encode()
    entry = struct.pack("<IIBIIBBHI", len(data), len(data), 2, zlib.crc32(data), 0, 20, 0x30, len(name), 0x20)
    return b"Rar!\x1a\7\0" + block(0x73, 0, bytes(6)) + block(0x74, 0x8000, entry + name.encode()) + data + \
        block(0x7b, 0x4000, b"")


def zipped_by_windows(code_page, files):
    class Entry(zipfile.ZipInfo):
        def _encodeFilenameFlags(self):
            return self.filename.encode(code_page), self.flag_bits
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, contents in files.items():
            entry = Entry(name)
            entry.create_system = 0
            archive.writestr(entry, contents)
    return packed.getvalue()


def including(*names):
    return "".join(f'.include "{name}"\n' for name in names)


class Canvas(Grading):
    def test_a_quiz(self):
        files = {"de_la_cruz_ana-maria31_question_7_901_hw_2_3_a.asm": RIGHT, "_32_question_7_902_hw-1.asm": WRONG}
        graded = self.grade(DUE, files, as_zip=True)
        self.assertEqual({name: (each["score"], each["lateness"]) for name, each in graded.items()},
                         {"31": (10, "no-time"), "32": (0, "no-time")})
        self.assertTrue(self.listed("canvas-quiz"))

    def test_a_file_that_is_named_like_a_quiz(self):
        self.assertEqual(self.scores(SIX, {"one_31_901_lab2_question_3_4_a.asm": RIGHT}), {"31": 10})

    def test_a_quiz_by_a_name_that_ends_in_a_digit(self):
        self.write("g.csv", 'Student,ID,Section,Six (8)\nPoints Possible,,,10\n"Test, Student2",31,S,\n"B, C",1,S,\n')
        self.assertEqual(self.scores(SIX, {"test_student231_question_7_901_a.asm": RIGHT}, "--sheet", "g.csv"),
                         {"31": 10, "1": 0})

    def test_two_answers_with_one_name(self):
        self.grade(SIX, {"a_b31_question_7_901_hw.asm": RIGHT, "a_b31_question_8_902_hw.asm": WRONG})
        self.assertEqual(list(self.listed("file-left-out").values()), [["31"]])

    def test_anonymous_ids_are_never_uploaded(self):
        files = {"anon_12345_901_a.asm": RIGHT, "LATE_anon_9Qrs2_902_a.asm": RIGHT}
        self.assertEqual(self.scores(SIX, files), {"12345": 10, "9Qrs2": 10})
        self.assertEqual(self.listed("anonymous"), {"": ["12345", "9Qrs2"]})
        self.assertNotIn("canvas.csv", self.tree("out"))
        self.write("g.csv", "Student,ID,Section,Six (8)\nPoints Possible,,,10\nOther,12345,S,\n")
        self.grade(SIX, files, "--sheet", "g.csv", status=66)
        self.assertIn("anonymous ids", self.done.stderr)


class Blackboard(Grading):
    def test_receipts_in_other_languages(self):
        for word, colon in [("Versuch", ": "), ("tentative", " : "), ("試行", "：")]:
            with self.subTest(word):
                one, two = (f"HW_1_{user}_{word}_2025-03-02-10-00-00" for user in ("s_one", "two"))
                head = f"N{colon}Sample (%s)\nA{colon}HW_1\n\nText{colon}\n%s\n\nC{colon}\nNone\n\nF{colon}\n"
                files = {
                    f"{one}.txt": head % ("s_one", "Nothing.") + f"\tO{colon}my io.asm\n\tF{colon}{one}_my20io.asm\n",
                    f"{one}_my20io.asm": RIGHT, f"{one}_hw.asm": including("my io.asm"),
                    f"{two}.txt": head % ("two", ".text\n\nmain:\n" + RIGHT) + "None.\n"}
                self.assertEqual(self.scores(DUE, files, as_zip=True), {"s_one": 9, "two": 9})
                self.assertEqual(self.read("out/blackboard.csv"), '"Username","Six"\n"s_one","9"\n"two","9"\n')

    def test_a_time_in_a_name_is_not_enough(self):
        names = ["ana_lab_one_2025-03-01-10-00-00_a", "bo_lab_one_2025-03-01-11-00-00_a"]
        self.assertEqual(list(self.scores(SIX, {f"{name}.asm": RIGHT for name in names})), names)

    def test_a_file_that_is_named_after_another_attempt(self):
        name = "HW_one_attempt_2025-03-01-10-00-00_HW_two_attempt_2025-03-01-09-00-00_a.asm"
        self.assertEqual(self.scores(SIX, {name: RIGHT}), {"one": 10})


class Brightspace(Grading):
    def test_dates(self):
        for early, late in [("28 February, 2025 915 AM", "2 March 2025 1015 AM"),
                            ("9 feb 2025 2115", "2 mrt 2025 0915"),
                            ("28 févr. 2025 09h15", "2 mars 2025 09h15"),
                            ("28 de febrero de 2025 9_15", "2 de marzo de 2025 9_15 a. m."),
                            ("2025-02-28 0915", "2025-03-02 0915")]:
            with self.subTest(late):
                files = {f"31-5 - s2025 - Ana One-Two - {early}/hw.asm": WRONG,
                         f"31-5 - s2025 - Ana One-Two - {late} - hw - 2025 10.asm": RIGHT}
                self.assertEqual(self.scores(DUE, files, as_zip=True), {"31": 9})

    def test_names_with_underscores(self):
        files = {"77_Ana One_Mar 1, 2025 905 AM_my_hw.asm": WRONG, "77_Ana One_Mar 2, 2025 905 AM_my_hw.asm": RIGHT}
        self.assertEqual(self.scores(DUE, files), {"77": 9})

    def test_attempts_that_cannot_be_put_in_order(self):
        files = {"31-5 - One - 1 Maaliskuz 2025 0915/hw.asm": RIGHT}
        self.assertEqual(self.grade(DUE, files)["31"]["lateness"], "no-time")
        self.grade(DUE, {**files, "31-5 - One - 2 Maaliskuz 2025 0915/hw.asm": WRONG}, status=66)
        self.assertIn("cannot tell which attempt of '31' is the latest", self.done.stderr)


class Archives(Grading):
    def test_the_contents_decide(self):
        work = {"src/hw.asm": including("io.asm"), "src/io.asm": RIGHT}
        files = {"a.tar.bz2": tarred("w:bz2", work), "b.txz": tarred("w:xz", work), "c": tarred("w", work),
                 "d.asm": zipped({"password/hw.asm": RIGHT}), "e.rar": zipped(work), "f.zip": RIGHT,
                 "g.rar": rarred("hw.asm", RIGHT), "h.asm.gz": gzip.compress(RIGHT.encode()),
                 "i/hw.s.bz2": bz2.compress(RIGHT.encode()), "j/work.bin": lzma.compress(zipped(work)),
                 "k.dat": zipped({"inner": tarred("w:gz", work)})}
        self.assertEqual(self.scores(SIX, files), dict.fromkeys("abcdefghijk", 10))

    def test_a_download_of_any_name(self):
        self.write("a.yaml", SIX)
        for name, packed in [("download", zipped), ("all.tar.xz", lambda files: tarred("w:xz", files))]:
            self.write(name, packed({"a.asm": RIGHT, "b.asm": WRONG}))
            self.phobos("grade", "a.yaml", name, "-o", "out")
            self.assertEqual([(row[0], row[3]) for row in self.table("out/grades.csv")[1:]], [("a", "10"), ("b", "0")])

    def test_what_cannot_be_unpacked(self):
        graded = self.grade(SIX, {"cut.tar.xz": tarred("w:xz", {"a.asm": RIGHT})[:90],
                                  "big.asm.bz2": bz2.compress(b" " * (20 << 20)),
                                  "sheet": zipped({"[Content_Types].xml": "x", "a.asm": RIGHT})})
        self.assertIn("damaged archive", graded["cut"]["problem"])
        self.assertIn("larger than 4 MiB", graded["big"]["problem"])
        self.assertIn("not plain text", graded["sheet"]["problem"])

    def test_a_bomb_of_headers(self):
        entry = tarfile.TarInfo("a.asm")
        entry.pax_headers = {"comment": "x" * 900000}
        graded = self.grade(SIX, {"a.tgz": gzip.compress(entry.tobuf(tarfile.PAX_FORMAT)) * 400})
        self.assertRegex(graded["a"]["problem"], r"; and 2\d\d more")  # not all 400 were unpacked


class CodePages(Grading):
    def test_included_names_are_recovered(self):
        samples = {"cp866": ["главный.asm", "ввод.asm", "вывод.asm"], "cp850": ["é.asm", "saída.asm", "opções.asm"],
                   "cp932": ["表示.asm", "ソート.asm", "入力.asm"], "cp950": ["功課.asm", "許可1.asm", "許可2.asm"],
                   "cp949": ["과제.asm", "입력.asm", "출력값.asm"]}
        files = {f"{page}.zip": zipped_by_windows(page, {main: including(first, second), first: "nop\n", second: RIGHT})
                 for page, (main, first, second) in samples.items()}
        self.assertEqual(self.scores(SIX, files), dict.fromkeys(samples, 10))
        listed = [each for each in self.results["review"] if each["code"] == "undecoded-name"]
        self.assertEqual(len(listed), 15)
        self.assertEqual([each["students"] for each in listed if "taken for ввод.asm" in each["detail"]], [["cp866"]])

    def test_a_source_in_a_code_page_of_its_own(self):
        packed = zipped_by_windows("cp866", {"hw\\main.asm": including("ввод.asm").encode("cp1251"),
                                             "hw\\ввод.asm": RIGHT})
        self.assertEqual(self.scores(SIX, {"a.zip": packed}), {"a": 10})

    def test_a_name_that_the_assignment_asks_for(self):
        packed = zipped_by_windows("cp437", {"übung.asm": RIGHT, "alt.asm": WRONG})
        self.assertEqual(self.scores(SIX + "sources: übung.asm\n", {"a.zip": packed}), {"a": 10})

    def test_names_that_fit_two_files_are_not_guessed(self):
        packed = zipped_by_windows("cp866", {"m.asm": including("три.asm"), "три.asm": RIGHT, "два.asm": WRONG})
        self.assertEqual(self.grade(SIX, {"a.zip": packed})["a"]["tests"][0]["verdict"], "assembly-error")
        self.assertEqual(list(self.listed("undecoded-name").values()), [["a"], ["a"]])

    def test_a_whole_download(self):
        self.write("a.yaml", SIX)
        self.write("all.zip", zipped_by_windows("cp932", {"山田 能_21_assignsubmission_file/予定表.asm": RIGHT}))
        self.assertIn("[undecoded-name]", self.phobos("grade", "a.yaml", "all.zip", "-o", "out").stdout)
        self.assertEqual(self.table("out/grades.csv")[1][3], "10")


class Pasted(Grading):
    def paste(self, assignment, *pages):
        return list(self.grade(assignment, {f"S_{i}_assignsubmission_onlinetext/text.html": page
                                            for i, page in enumerate(pages)}).values())

    def test_entities(self):
        page = printing("&ntilde;&Omega;&hellip;&#150;&#x1F600;&lt;&amp;lt;&copy ").replace("\n", "<BR/>")
        [graded] = self.paste("name: T\ntests: [{stdout: 'ñΩ…–😀<&lt;©'}]", page)
        self.assertEqual(graded["score"], 1)

    def test_layouts(self):
        pages = ['<!-- a > b --><p title="x > y">li $a0, 6<p>li $v0, 1<p>syscall',
                 "<table><tr><td>li<td>$a0, 6<tr><td>li<td>$v0, 1<tr><td>syscall</table>",
                 "<style>p {}</style>li&emsp;$a0, 6<blockquote>li $v0,&#8203; 1</blockquote>sys&shy;<b>call</b>",
                 "<ol><li>li $a0, 6 # 1 < 2<li>li $v0, 1</ol>syscall", RIGHT + "# a<b"]
        self.assertEqual([each["score"] for each in self.paste(SIX, *pages)], [10] * len(pages))

    def test_a_long_page_of_coloured_code(self):
        line = '<div><span style="color: #569cd6">nop</span><span> </span><span># nothing</span></div>'
        [graded] = self.paste(SIX, f"<div>{line * 10000}<pre>{RIGHT}</pre></div>")
        self.assertEqual(graded["score"], 10)

    def test_pages_that_would_stall_or_abort_the_parser(self):
        reopened = "<p>" + "".join(f"<b id={i}>" for i in range(400)) + "<p>x" * 100000
        graded = self.paste(SIX, "<div>" * 600, " " * 40000 + "<div>" * 400000, reopened,
                            "<table><svg><title><![CDATA[y]]>x</svg>", f"<pre>{RIGHT}</pre>")
        for each in graded[:3]:
            self.assertIn("too deeply nested", each["problem"])
        self.assertEqual([each["score"] for each in graded], [0, 0, 0, 0, 10])
        self.assertEqual(self.done.stderr, "")
