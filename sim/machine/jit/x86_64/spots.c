/* Moving values between their spots and the registers that an instruction needs them in. */
#include "machine/jit/x86_64/encoding.h"

static const uint8_t holders[HOST_REGISTERS] = {RBX, RSI, RDI, RCX, R8, R9, R10, R11, R12, R13};

static bool is_half(struct spot spot)
{
    return spot.kind == SPOT_LOW_HALF || spot.kind == SPOT_HIGH_HALF;
}

struct x86_operand x86_spot(struct spot spot)
{
    if (spot.kind == SPOT_MACHINE)
        return x86_memory(X86_MACHINE, (int32_t)spot.number);
    return x86_direct(spot.kind == SPOT_REGISTER ? holders[spot.number] : spot.number);
}

struct x86_operand x86_readable_float(struct emitter *e, struct spot spot, unsigned scratch)
{
    if (spot.kind != SPOT_HIGH_HALF)
        return x86_spot(spot);
    x86_op(e, SSE_PSHUFD, scratch, x86_direct(spot.number));
    x86_constant(e, 1, 1);
    return x86_direct(scratch);
}

void x86_get_float(struct emitter *e, bool is_double, unsigned xmm, struct x86_operand from)
{
    if (from.in_memory)
        x86_op(e, x86_scalar(is_double) | SSE_LOAD, xmm, from);
    else if (from.base != xmm)
        x86_op(e, SSE_MOVAPS, xmm, from);
}

void x86_put_float(struct emitter *e, bool is_double, struct spot spot, unsigned xmm)
{
    if (spot.kind == SPOT_MACHINE)
        x86_op(e, x86_scalar(is_double) | SSE_STORE, xmm, x86_spot(spot));
    else if (is_double)
        x86_get_float(e, true, spot.number, x86_direct(xmm));
    else if (spot.kind == SPOT_LOW_HALF) /* between registers, this keeps the other half */
        x86_op(e, PREFIX_F3 | SSE_LOAD, spot.number, x86_direct(xmm));
    else
        x86_op(e, SSE_UNPCKLPS, spot.number, x86_direct(xmm));
}

void x86_get(struct emitter *e, unsigned reg, struct spot spot)
{
    if (spot.kind == SPOT_CONSTANT) {
        x86_short_op(e, X86_LOAD_CONSTANT, reg);
        x86_constant(e, spot.number, 4);
    } else if (is_half(spot)) {
        x86_op(e, SSE_TO_REGISTER, x86_readable_float(e, spot, XMM15).base, x86_direct(reg));
    } else if (spot.kind == SPOT_MACHINE || holders[spot.number] != reg) {
        x86_op(e, X86_LOAD, reg, x86_spot(spot));
    }
}

void x86_put(struct emitter *e, struct spot spot, unsigned reg)
{
    if (is_half(spot)) {
        x86_op(e, SSE_FROM_REGISTER, XMM15, x86_direct(reg));
        x86_put_float(e, false, spot, XMM15);
    } else if (spot.kind == SPOT_MACHINE || holders[spot.number] != reg) {
        x86_op(e, X86_STORE, reg, x86_spot(spot));
    }
}

unsigned x86_in_register(struct emitter *e, struct spot spot, unsigned scratch)
{
    if (spot.kind == SPOT_REGISTER)
        return holders[spot.number];
    x86_get(e, scratch, spot);
    return scratch;
}

struct x86_operand x86_readable(struct emitter *e, struct spot spot, unsigned scratch)
{
    if (spot.kind == SPOT_MACHINE)
        return x86_spot(spot);
    return x86_direct(x86_in_register(e, spot, scratch));
}

unsigned x86_result_register(struct spot d)
{
    return d.kind == SPOT_REGISTER ? holders[d.number] : RAX;
}

void emit_move(struct emitter *e, struct spot d, struct spot a)
{
    if (d.kind == SPOT_MACHINE && a.kind == SPOT_CONSTANT) {
        x86_op(e, X86_STORE_CONSTANT, 0, x86_spot(d));
        x86_constant(e, a.number, 4);
    } else {
        x86_put(e, d, x86_in_register(e, a, x86_result_register(d)));
    }
}
