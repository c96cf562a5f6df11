#include "judge/run/junk.h"

#include "support/bytes.h"

/* No address, and small enough that adding two does not overflow. No byte of it is zero, so it does
 * not end a string either. */
static uint32_t junk_for(const struct test_run *run, uint32_t place)
{
    const uint64_t key[] = {place, run->test->settings.seed};
    uint64_t hash = text_hash(TEXT_HASH_START, (struct text){(const char *)key, sizeof key});
    return ((uint32_t)(hash ^ hash >> 32) & 0x0fffffff) | 0x21010101;
}

void junk_spread(const struct test_run *run, struct machine *machine, struct run_start *start)
{
    for (enum reg reg = REG_AT; reg <= REG_LO; reg++) {
        bool is_kept = (reg >= REG_S0 && reg <= REG_S7) || reg == REG_FP ||
                       (reg >= REG_F0 + 20 && reg < REG_HI);
        if (reg >= REG_K0 && reg < REG_F0 && !is_kept)
            continue;
        if (start->call == 0 || !is_kept)
            machine->reg[reg] = junk_for(run, reg);
        start->junk[reg] = machine->reg[reg] == junk_for(run, reg);
    }
}

bool junk_is_in(const struct test_run *run, enum reg reg, uint32_t word)
{
    return run->test->calls.count > 0 && run->test->settings.junk && word == junk_for(run, reg);
}

bool junk_is_of_registers(const struct test_run *run, uint32_t word)
{
    for (enum reg reg = REG_AT; reg <= REG_LO; reg++) {
        if (junk_is_in(run, reg, word))
            return true;
    }
    return false;
}

/* Fresh memory */

bool junk_fill_memory(struct test_run *run, struct process *process)
{
    if (!run->junk_page) {
        run->junk_page = malloc(PAGE_BYTES);
        for (uint32_t i = 0; run->junk_page && i < PAGE_BYTES; i += 4)
            memcpy(run->junk_page + i, &(uint32_t){junk_for(run, REG_COUNT + i)}, 4);
    }
    struct machine *machine = process->machine;
    uint32_t first = process->state.heap_end, end = machine->reg[REG_SP];
    run->fresh = (struct range){first, end - 1};
    return run->junk_page && (first >= end || machine_fill(machine, first, end, run->junk_page));
}

bool junk_is_fresh(const struct test_run *run, uint32_t address, const void *bytes, size_t size)
{
    return run->junk_page && range_has(run->fresh, address) &&
           address % PAGE_BYTES + size <= PAGE_BYTES &&
           memcmp(run->junk_page + address % PAGE_BYTES, bytes, size) == 0;
}

bool junk_has_word(const struct test_run *run, uint32_t word)
{
    for (uint32_t i = 0; run->junk_page && i < PAGE_BYTES; i += 4) {
        if (bytes_get(run->junk_page + i, 4) == word)
            return true;
    }
    return false;
}

/* Guards */

bool junk_lay_guard(const struct test_run *run, struct machine *machine, uint32_t address)
{
    uint8_t bytes[GUARD_BYTES];
    for (uint32_t i = 0; i < GUARD_BYTES; i++)
        bytes[i] = (uint8_t)junk_for(run, address + i);
    return machine_poke(machine, address, bytes, sizeof bytes);
}

static bool guard_is_broken(const struct test_run *run, uint32_t start, uint32_t *address)
{
    uint8_t bytes[GUARD_BYTES] = {0};
    machine_peek(run->process->machine, start, bytes, sizeof bytes);
    for (*address = start; *address - start < GUARD_BYTES; ++*address) {
        if (bytes[*address - start] != (uint8_t)junk_for(run, *address))
            return true;
    }
    return false;
}

bool junk_find_overrun(const struct test_run *run, struct buffer *where, uint32_t *address)
{
    VEC_EACH(struct value_block *const, each, &run->test->blocks) {
        const struct value_block *block = *each;
        uint32_t start = run->slots[block->slot], end = start + (uint32_t)block->contents.size;
        const char *side = NULL;
        if (!block->lies_in_place && guard_is_broken(run, end, address))
            side = "past the end";
        else if (!block->lies_in_place && guard_is_broken(run, start - GUARD_BYTES, address))
            side = "before the start";
        if (side) {
            buffer_printf(where, "it writes %s of %s", side, block->name);
            return true;
        }
    }
    return false;
}

bool junk_find_stack_overrun(const struct test_run *run, struct buffer *where, uint32_t *address)
{
    if (!guard_is_broken(run, run->start.callers_frame, address))
        return false;
    buffer_add_string(where, "it writes into its caller's part of the stack");
    return true;
}
