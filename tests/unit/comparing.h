/* For the tests and fuzz targets that run one program in several ways. */
#ifndef PHOBOS_TESTS_COMPARING_H
#define PHOBOS_TESTS_COMPARING_H

#include "machine/machine.h"

/* A handler that goes on after the instruction that trapped, or tries it again for ever. */
static inline bool store_handler(struct program *program, bool retries)
{
    const uint32_t words[] = {
        isa_encode(INSN_MFC0, (uint32_t[]){REG_K0, 14}),
        isa_encode(INSN_ADDIU, (uint32_t[]){REG_K0, REG_K0, retries ? 0 : 4}),
        isa_encode(INSN_MTC0, (uint32_t[]){REG_K0, 14}),
        isa_encode(INSN_ERET, NULL),
    };
    return program_store(program, program->map.handler, words, sizeof words);
}

static inline bool same_memory(const struct machine *a, const struct machine *b)
{
    VEC_EACH(const uint32_t, address, &a->memory.written) {
        if (!memory_page(&b->memory, *address) ||
            memcmp(memory_page_bytes(&a->memory, *address), memory_page_bytes(&b->memory, *address),
                   PAGE_BYTES) != 0)
            return false;
    }
    return a->memory.written.count == b->memory.written.count;
}

/* The first thing that differs, or NULL. */
static inline const char *difference(const struct machine *a, const struct machine *b)
{
    const struct progress *x = &a->now, *y = &b->now;
    size_t depth = a->calls.frames.count;
    if (x->steps != y->steps || x->steps_outside_text != y->steps_outside_text)
        return "step count";
    if (x->pc != y->pc || x->in_delay_slot != y->in_delay_slot ||
        (x->in_delay_slot && x->delayed_target != y->delayed_target))
        return "pc";
    if (memcmp(a->reg, b->reg, REG_COUNT * sizeof *a->reg) != 0)
        return "registers";
    if (x->fault.trap != y->fault.trap || x->fault.pc != y->fault.pc ||
        x->fault.address != y->fault.address)
        return "fault";
    if (x->ended == STOP_FAULT && x->fault.trap == TRAP_BAD_JUMP && a->departure != b->departure)
        return "jump before the fault";
    if (depth != b->calls.frames.count ||
        (depth &&
         memcmp(a->calls.frames.items, b->calls.frames.items, depth * sizeof(struct frame)) != 0))
        return "call stack";
    return same_memory(a, b) ? NULL : "memory";
}

#endif
