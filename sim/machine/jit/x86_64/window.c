/* Guest memory. A check is no part of the address, so the access need not wait for it. */
#include "machine/jit/x86_64/encoding.h"

static void require_clear(struct emitter *e, unsigned reg, uint32_t bits, struct label otherwise)
{
    x86_op(e, X86_UNARY, UNARY_TEST, x86_direct(reg));
    x86_constant(e, bits, 4);
    x86_jump_if(e, CC_NE, otherwise);
}

void emit_require_right(struct emitter *e, struct guest_address address, uint32_t alignment,
                        enum page_right right, struct label otherwise)
{
    struct x86_operand entry = x86_in_window(RDX, 0, e->layout.rights);
    if (address.base.kind == SPOT_CONSTANT && address.base.number % alignment == 0) {
        entry.index = RSP;
        entry.offset += (int32_t)(address.base.number / PAGE_BYTES);
    } else {
        /* A sum that would wrap round leads to the table's margins, which give no rights. */
        unsigned base = x86_in_register(e, address.base, RDX);
        x86_op(e, WIDE | X86_LEA, RDX, x86_memory(base, address.offset));
        if (alignment > 1)
            require_clear(e, RDX, alignment - 1, otherwise);
        x86_shift(e, WIDE | SHIFT_SAR, RDX, PAGE_BITS);
    }
    x86_op(e, X86_BYTE_ALU, ALU_CMP, entry);
    x86_constant(e, right, 1);
    x86_jump_if(e, CC_B, otherwise);
}

void emit_require_range(struct emitter *e, struct guest_address address, uint32_t alignment,
                        struct range range, struct label otherwise)
{
    unsigned base = x86_in_register(e, address.base, RDX);
    x86_op(e, X86_LEA, RDX, x86_memory(base, (int32_t)((uint32_t)address.offset - range.first)));
    require_clear(e, RDX, ~(range.last - range.first) | (alignment - 1), otherwise);
}

/* It may use RDX. */
static struct x86_operand bytes_at(struct emitter *e, struct guest_address address)
{
    if (address.base.kind == SPOT_CONSTANT && address.base.number <= INT32_MAX)
        return x86_memory(X86_WINDOW, (int32_t)address.base.number);
    return x86_in_window(x86_in_register(e, address.base, RDX), 0, address.offset);
}

void emit_load(struct emitter *e, struct spot d, struct guest_address address, uint32_t size,
               bool is_signed)
{
    struct x86_operand bytes = bytes_at(e, address);
    if (size == 8 || d.kind == SPOT_LOW_HALF || d.kind == SPOT_HIGH_HALF) {
        x86_get_float(e, size == 8, XMM15, bytes);
        x86_put_float(e, size == 8, d, XMM15);
        return;
    }
    unsigned opcode = X86_LOAD;
    if (size == 1)
        opcode = is_signed ? X86_MOVSX_BYTE : X86_MOVZX_BYTE;
    else if (size == 2)
        opcode = is_signed ? X86_MOVSX_HALF : X86_MOVZX_HALF;
    x86_op(e, opcode, x86_result_register(d), bytes);
    x86_put(e, d, x86_result_register(d));
}

void emit_store(struct emitter *e, struct guest_address address, uint32_t size, struct spot a)
{
    static const unsigned opcodes[] = {[1] = X86_STORE_BYTE, [2] = X86_STORE_HALF, [4] = X86_STORE};
    struct x86_operand bytes = bytes_at(e, address);
    if (size == 8 || a.kind == SPOT_LOW_HALF || a.kind == SPOT_HIGH_HALF) {
        x86_get_float(e, size == 8, XMM15, x86_readable_float(e, a, XMM15));
        x86_op(e, x86_scalar(size == 8) | SSE_STORE, XMM15, bytes);
    } else {
        x86_op(e, opcodes[size], x86_in_register(e, a, RAX), bytes);
    }
}
