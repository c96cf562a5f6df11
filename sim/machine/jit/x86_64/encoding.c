/* Bytes and labels. */
#include "machine/jit/x86_64/encoding.h"

#include "support/bytes.h"

#include <assert.h>

static struct x86_position here(const struct emitter *e)
{
    return (struct x86_position){e->section, (int32_t)e->sections[e->section].size};
}

/* The start of one instruction. */
struct head {
    uint8_t bytes[12];
    size_t size;
};

static void add_byte(struct head *head, unsigned byte)
{
    head->bytes[head->size++] = (uint8_t)byte;
}

void x86_constant(struct emitter *e, uint64_t value, size_t size)
{
    buffer_add(&e->sections[e->section], &value, size);
}

/* Everything up to the opcode's last byte. A REX prefix has the fourth bit of each register. */
static void add_opcode(struct head *head, unsigned opcode, unsigned reg, struct x86_operand operand)
{
    unsigned rex =
        (opcode & WIDE ? 8 : 0) | reg / 8 << 2 | operand.index / 8 << 1 | operand.base / 8;
    if (opcode >> 16)
        add_byte(head, opcode >> 16);
    if (rex || opcode & BYTE_OPERAND) /* without one, SIL and DIL would be DH and BH */
        add_byte(head, 0x40 | rex);
    if (opcode & ESCAPE)
        add_byte(head, 0x0f);
    add_byte(head, opcode & 0xff);
}

static bool fits_byte(int32_t value)
{
    return value >= INT8_MIN && value <= INT8_MAX;
}

/* RSP as the base says that an index follows, and RBP with no offset that there is no base. */
static void add_memory(struct head *head, unsigned reg, struct x86_operand operand)
{
    static const size_t offset_sizes[] = {0, 1, 4};
    unsigned base = operand.base % 8, mode = 2;
    if (operand.offset == 0 && base != RBP)
        mode = 0;
    else if (fits_byte(operand.offset))
        mode = 1;
    bool indexed = operand.index != RSP || base == RSP;
    add_byte(head, mode << 6 | reg % 8 << 3 | (indexed ? RSP : base));
    if (indexed)
        add_byte(head, operand.scale << 6 | operand.index % 8 << 3 | base);
    bytes_put(head->bytes + head->size, 4, (uint32_t)operand.offset);
    head->size += offset_sizes[mode];
}

void x86_op(struct emitter *e, unsigned opcode, unsigned reg, struct x86_operand operand)
{
    struct head head = {0};
    add_opcode(&head, opcode, reg, operand);
    if (operand.in_memory)
        add_memory(&head, reg, operand);
    else
        add_byte(&head, 0xc0 | reg % 8 << 3 | operand.base % 8);
    buffer_add(&e->sections[e->section], head.bytes, head.size);
}

void x86_short_op(struct emitter *e, unsigned opcode, unsigned reg)
{
    struct head head = {0};
    add_opcode(&head, opcode + reg % 8, 0, x86_direct(reg));
    buffer_add(&e->sections[e->section], head.bytes, head.size);
}

void x86_op_to_label(struct emitter *e, unsigned opcode, struct label label)
{
    x86_short_op(e, opcode, 0);
    x86_constant(e, 0, 4);
    e->failed |= !VEC_PUSH(&e->references, (struct x86_reference){here(e), label});
}

void x86_alu_constant(struct emitter *e, unsigned digit, struct x86_operand d, uint32_t value)
{
    bool small = fits_byte((int32_t)value);
    x86_op(e, (digit & WIDE) | (small ? 0x83 : 0x81), digit % 8, d);
    x86_constant(e, value, small ? 1 : 4);
}

void x86_shift(struct emitter *e, unsigned digit, unsigned reg, uint32_t count)
{
    x86_op(e, (digit & WIDE) | X86_SHIFT, digit % 8, x86_direct(reg));
    x86_constant(e, count, 1);
}

void emit_alignment(struct emitter *e)
{
    enum {
        LOOP_ALIGNMENT = 32,
        LONGEST_NOP = 8
    };
    static const char nops[LONGEST_NOP + 1][LONGEST_NOP + 1] = {
        "",
        "\x90",
        "\x66\x90",
        "\x0f\x1f",
        "\x0f\x1f\x40",
        "\x0f\x1f\x44",
        "\x66\x0f\x1f\x44",
        "\x0f\x1f\x80",
        "\x0f\x1f\x84",
    }; /* each is filled out with zeros */
    for (size_t gap = -(size_t)here(e).offset % LOOP_ALIGNMENT, size; gap > 0; gap -= size) {
        size = gap < LONGEST_NOP ? gap : LONGEST_NOP;
        buffer_add(&e->sections[e->section], nops[size], size);
    }
}

struct label emit_new_label(struct emitter *e)
{
    e->failed |= !VEC_PUSH(&e->labels, (struct x86_position){0});
    return (struct label){(uint32_t)e->labels.count};
}

void emit_label(struct emitter *e, struct label label)
{
    if (!e->failed)
        e->labels.items[label.number - 1] = here(e);
}

struct label emit_label_at(struct emitter *e, const uint8_t *address)
{
    struct label label = emit_new_label(e);
    if (!e->failed)
        VEC_LAST(&e->labels)->offset = (int32_t)(address - e->address);
    return label;
}

struct label emit_aside(struct emitter *e)
{
    e->section++;
    assert(e->section < X86_SECTIONS);
    struct label label = emit_new_label(e);
    emit_label(e, label);
    return label;
}

void emit_back(struct emitter *e)
{
    e->section--;
}

struct emitter *emitter_new(const uint8_t *address, struct code_layout layout)
{
    struct emitter *e = calloc(1, sizeof *e);
    if (e)
        *e = (struct emitter){address, layout};
    return e;
}

void emitter_free(struct emitter *e)
{
    if (!e)
        return;
    for (size_t i = 0; i < X86_SECTIONS; i++)
        buffer_free(&e->sections[i]);
    VEC_FREE(&e->labels);
    VEC_FREE(&e->references);
    free(e);
}

static int32_t final_offset(const struct emitter *e, struct x86_position position)
{
    return (int32_t)e->section_starts[position.section] + position.offset;
}

struct text emitter_finish(struct emitter *e)
{
    struct buffer *code = &e->sections[0];
    for (size_t i = 1; i < X86_SECTIONS; i++) {
        e->section_starts[i] = code->size;
        buffer_add_text(code, buffer_text(&e->sections[i]));
        e->failed |= e->sections[i].failed;
    }
    if (e->failed || code->failed)
        return (struct text){0};
    VEC_EACH(const struct x86_reference, reference, &e->references) {
        int32_t end = final_offset(e, reference->end);
        int32_t target = final_offset(e, e->labels.items[reference->label.number - 1]);
        bytes_put((uint8_t *)code->data + end - 4, 4, (uint32_t)(target - end));
    }
    return buffer_text(code);
}

const uint8_t *emitter_address(const struct emitter *e, struct label label)
{
    return e->address + final_offset(e, e->labels.items[label.number - 1]);
}
