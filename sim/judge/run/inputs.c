#include "judge/run/inputs.h"

#include "judge/run/junk.h"
#include "session/load.h"

#include <inttypes.h>

struct giving {
    struct test_run *run;
    struct process *process;
    struct machine *machine;
    struct run_start *start;
};

static bool does_not_fit(const struct giving *giving, const char *name)
{
    return test_outcome_set(&giving->run->obstacle, VERDICT_FAULT,
                            "%s does not fit in the program's memory", name);
}

static bool refuse_place(const struct giving *giving, const struct test_place *place,
                         uint32_t address)
{
    if (place->kind != TEST_PLACE_NAMED)
        return does_not_fit(giving, place->name);
    return test_outcome_set(&giving->run->obstacle, VERDICT_WRONG_ANSWER,
                            "%s is 0x%08" PRIx32 ", which is no address of data", place->name,
                            address);
}

/* Values */

/* Writes a value over `room`, which is zeroed. */
static void encode(const struct test_run *run, const struct test_value *value, char *room)
{
    if (value->form == FORM_PARTS) {
        VEC_EACH(const struct test_value, part, &value->parts)
            encode(run, part, room + part->offset);
    } else if (value->form == FORM_NAMED && test_value_is_wide(value)) {
        memcpy(room, &run->slots[value->slot], sizeof(double));
    } else if (value->form != FORM_BYTES) {
        memcpy(room, &(uint32_t){test_run_resolve(run, value)}, value->size);
    } else if (value->bytes.size > 0) {
        memcpy(room, value->bytes.data, value->bytes.size);
    }
}

static bool store_block(const struct giving *giving, const struct value_block *block)
{
    size_t size = block->contents.size;
    char *bytes = calloc(size + 1, 1);
    if (bytes)
        encode(giving->run, &block->contents, bytes);
    bool stored =
        bytes &&
        (size == 0 || machine_poke(giving->machine, giving->run->slots[block->slot], bytes, size));
    free(bytes);
    return stored || does_not_fit(giving, block->name);
}

/* A large .space reaches into the heap, where the arguments would lie on top of it. */
static void skip_static_data(struct process *process)
{
    const struct program *program = process->machine->program;
    VEC_EACH(const struct datum, datum, &program->data) {
        uint32_t end = datum->address + datum->size;
        if (datum->address <= process->state.heap_end && end > process->state.heap_end)
            process->state.heap_end = (end + 3) & ~3U;
    }
}

/* Every block gets its room on the heap at the start, between guards, so that where it lies does
 * not depend on how much the program has allocated. */
static bool find_room(const struct giving *giving, struct bindings first_arguments)
{
    const struct test *test = giving->run->test;
    uint32_t *heap_end = &giving->process->state.heap_end;
    bool has_inputs = test->blocks.count + test->inputs.count + first_arguments.count > 0;
    if (has_inputs || test->settings.junk_memory)
        skip_static_data(giving->process);
    VEC_EACH(struct value_block *const, each, &test->blocks) {
        const struct value_block *block = *each;
        if (block->lies_in_place)
            continue;
        uint32_t start = ((*heap_end + 7) & ~7U) + GUARD_BYTES,
                 end = start + (uint32_t)block->contents.size;
        *heap_end = (end + GUARD_BYTES + 7) & ~7U;
        giving->run->slots[block->slot] = start;
        if (!junk_lay_guard(giving->run, giving->machine, start - GUARD_BYTES) ||
            !junk_lay_guard(giving->run, giving->machine, end))
            return does_not_fit(giving, block->name);
    }
    return true;
}

static const struct value_block *block_in_place(const struct binding *input)
{
    const struct value_block *block =
        input->value.form == FORM_POINTER ? input->value.target : NULL;
    return block && block->lies_in_place ? block : NULL;
}

/* Other blocks may point to these, so their addresses are found first. */
static bool locate_blocks(const struct giving *giving, struct bindings inputs)
{
    struct test_run *run = giving->run;
    VEC_EACH(const struct binding, input, &inputs) {
        const struct value_block *block = block_in_place(input);
        if (block && !test_run_locate(run, &input->place, &run->slots[block->slot], &run->obstacle))
            return false;
    }
    return true;
}

static bool store_blocks(const struct giving *giving, size_t first, size_t end)
{
    for (size_t i = first; i < end; i++) {
        const struct value_block *block = giving->run->test->blocks.items[i];
        if (!block->lies_in_place && !store_block(giving, block))
            return false;
    }
    return true;
}

static bool give_input(const struct giving *giving, const struct binding *input)
{
    const struct test_place *place = &input->place;
    struct machine *machine = giving->machine;
    if (block_in_place(input))
        return store_block(giving, block_in_place(input));
    uint32_t words[2] = {0}, address = machine->reg[REG_SP] + place->offset;
    size_t size = input->value.size;
    encode(giving->run, &input->value, (char *)words);
    if (place->kind == TEST_PLACE_REGISTER) {
        for (unsigned i = 0; i <= test_value_is_wide(&input->value); i++) {
            machine->reg[place->reg + i] = words[i];
            giving->start->junk[place->reg + i] = false;
        }
        return true;
    }
    if (place->kind == TEST_PLACE_STACK)
        size = size < 4 ? 4 : size;
    else if (!test_run_locate(giving->run, place, &address, &giving->run->obstacle))
        return false;
    return machine_poke(machine, address, words, size) || refuse_place(giving, place, address);
}

static bool give_inputs(const struct giving *giving, struct bindings inputs)
{
    VEC_EACH(const struct binding, input, &inputs) {
        if (!give_input(giving, input))
            return false;
    }
    return true;
}

/* Calls */

static bool find_labels(struct test_run *run)
{
    uint32_t address;
    const char *entry = run->build->program->missing_entry;
    if (entry && run->test->calls.count == 0) {
        struct test_notes *notes = &run->obstacle.notes;
        load_refuse_missing_entry(run->build->program, &run->build->recipe->settings,
                                  &notes->explanations);
        test_notes_add_diagnostics(notes, &notes->explanations);
        return test_outcome_set(&run->obstacle, VERDICT_MISSING_LABEL,
                                "the program starts at '%s', and no code has that label", entry);
    }
    VEC_EACH(const struct test_call, call, &run->test->calls) {
        if (!test_run_find_label(run, call->function, &address, &run->obstacle))
            return false;
        if (!build_find_label(run->build, call->function)->code)
            return test_outcome_set(&run->obstacle, VERDICT_MISSING_LABEL,
                                    "'%s' labels data, not code; is .text missing before it?",
                                    call->function);
    }
    VEC_EACH(const char *const, label, &run->test->labels) {
        if (!test_run_find_label(run, *label, &address, &run->obstacle))
            return false;
    }
    return true;
}

/* Makes the state that a caller would have left, apart from the arguments. */
static bool enter(const struct giving *giving, const struct test_call *call)
{
    struct test_run *run = giving->run;
    struct machine *machine = giving->machine;
    uint32_t entry = build_find_label(run->build, call->function)->address;
    uint32_t sp = (run->stack_top - GUARD_BYTES - call->stack_bytes) & ~7U;
    if (run->test->settings.junk)
        junk_spread(run, machine, giving->start);
    machine->reg[REG_SP] = sp;
    machine->reg[REG_RA] = test_run_return_address(run);
    giving->start->callers_frame = sp + call->stack_bytes;
    machine_jump(machine, entry);
    machine->calls.frames.count = machine->calls.forgotten = 0;
    struct frame frame = {machine->reg[REG_RA] - 4, entry, machine->reg[REG_RA], sp};
    return (junk_lay_guard(run, machine, giving->start->callers_frame) &&
            calls_make_room(&machine->calls) && calls_enter(&machine->calls, frame)) ||
           test_outcome_set(&run->obstacle, VERDICT_INTERNAL_ERROR, "out of memory");
}

bool inputs_give_first(struct test_run *run, struct process *process, struct run_start *start)
{
    const struct giving giving = {run, process, process->machine, start};
    const struct test *test = run->test;
    const struct test_call *call = test->calls.count > 0 ? test->calls.items : NULL;
    const struct bindings arguments = call ? call->inputs : (struct bindings){0};
    size_t end_block = call && test->calls.count > 1 ? call->end_block : test->blocks.count;
    run->stack_top = process->machine->reg[REG_SP];
    if (!find_labels(run) || !find_room(&giving, arguments))
        return false;
    run->heap_start = process->state.heap_end;
    if (test->settings.junk_memory && !junk_fill_memory(run, process))
        return does_not_fit(&giving, "the junk");
    bool ready = (!call || enter(&giving, call)) && locate_blocks(&giving, test->inputs) &&
                 locate_blocks(&giving, arguments) && store_blocks(&giving, 0, end_block) &&
                 give_inputs(&giving, arguments) && give_inputs(&giving, test->inputs);
    memcpy(start->reg, process->machine->reg, sizeof start->reg);
    return ready;
}

bool inputs_give_next(struct test_run *run, struct process *process, struct run_start *start)
{
    const struct giving giving = {run, process, process->machine, start};
    const struct test_call *call = &run->test->calls.items[start->call];
    bool ready = locate_blocks(&giving, call->inputs) && enter(&giving, call) &&
                 store_blocks(&giving, call->first_block, call->end_block) &&
                 give_inputs(&giving, call->inputs);
    memcpy(start->reg, process->machine->reg, sizeof start->reg);
    return ready;
}
