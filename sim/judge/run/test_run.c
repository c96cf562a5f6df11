#include "judge/run/test_run.h"

#include "judge/verdict/test_screen.h"
#include "support/suggest.h"
#include "support/utf8.h"

/* Where a called function returns to. No memory map has these, so the return ends the run. The
 * second is for when `text_base` has moved the code over the first. */
#define RETURN_ADDRESS UINT32_C(0x3e7e7e7c)
#define OTHER_RETURN_ADDRESS UINT32_C(0x2e7e7e7c)

enum {
    GUARD_BYTES = 32,
    MOST_SYSCALL_WORK = 64 << 20,

    /* These guess at what the student meant, so no grade may rest on them. */
    ADVISORY_CHECKS =
        1 << CHECK_MISSING_CONVERSION | 1 << CHECK_WRONG_SERVICE | 1 << CHECK_FAILED_OPEN,
};

bool test_outcome_set(struct test_outcome *outcome, enum verdict verdict, const char *format, ...)
{
    outcome->verdict = verdict;
    va_list args;
    va_start(args, format);
    buffer_vprintf(&outcome->summary, format, args);
    va_end(args);
    return false;
}

static void add_only_in(struct buffer *out, struct text part, struct text whole)
{
    utf8_add_quoted(out, text_trim(part));
    buffer_add_string(out, " is only in ");
    utf8_add_quoted(out, whole);
}

bool test_outcome_note_match(struct test_outcome *outcome, const struct expected_text *expected,
                             struct compare_result match, bool wanted)
{
    if (match.failure)
        return test_outcome_set(outcome, VERDICT_INTERNAL_ERROR, "%s", match.failure);
    if (match.found && !wanted) {
        outcome->rejected = true;
        buffer_truncate(&outcome->inside, 0); /* this alone decides the test */
    }
    if (match.inside.size > 0 && outcome->inside.size == 0)
        add_only_in(&outcome->inside, expected->text, match.inside);
    if (match.longer_number.size > 0 && wanted)
        add_only_in(&outcome->near_miss, expected->text, match.longer_number);
    return true;
}

void test_outcome_free(struct test_outcome *outcome)
{
    buffer_free(&outcome->inside);
    buffer_free(&outcome->near_miss);
    buffer_free(&outcome->summary);
    test_notes_free(&outcome->notes);
}

/* No address, and small enough that adding two does not overflow. No byte of it is zero, so it does
 * not end a string either. */
static uint32_t junk_for(const struct test_run *run, uint32_t place)
{
    const uint64_t key[] = {place, run->test->settings.seed};
    uint64_t hash = text_hash(TEXT_HASH_START, (struct text){(const char *)key, sizeof key});
    return ((uint32_t)(hash ^ hash >> 32) & 0x0fffffff) | 0x21010101;
}

static bool lay_guard(struct test_run *run, uint32_t address)
{
    uint8_t bytes[GUARD_BYTES];
    for (uint32_t i = 0; i < GUARD_BYTES; i++)
        bytes[i] = (uint8_t)junk_for(run, address + i);
    return machine_poke(run->process->machine, address, bytes, sizeof bytes);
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

bool test_run_find_overrun(const struct test_run *run, struct buffer *where, uint32_t *address)
{
    const struct bindings *inputs = &run->test->inputs;
    for (size_t i = 0; i < inputs->count; i++) {
        uint32_t start = run->addresses[i], end = start + (uint32_t)inputs->items[i].value.size;
        const char *side = NULL;
        if (start && guard_is_broken(run, end, address))
            side = "past the end";
        else if (start && guard_is_broken(run, start - GUARD_BYTES, address))
            side = "before the start";
        if (side) {
            buffer_printf(where, "it writes %s of %s", side, inputs->items[i].place.name);
            return true;
        }
    }
    if (!guard_is_broken(run, run->callers_frame, address))
        return false;
    buffer_add_string(where, "it writes into its caller's part of the stack");
    return true;
}

bool test_run_find_label(const struct test_run *run, const char *name, uint32_t *address,
                         struct test_outcome *outcome)
{
    const struct symbol *symbol = build_find_label(run->build, name);
    if (symbol) {
        *address = symbol->address;
        return true;
    }
    struct suggestion suggestion = suggest_for(text_of(name));
    VEC_EACH(struct symbol *const, other, &run->build->program->symbols)
        suggest_consider(&suggestion, text_of((*other)->name));
    if (suggestion.best.size > 0)
        test_notes_say(&outcome->notes, "There is a label '%.*s'. The name must be spelt exactly.",
                       TEXT_ARG(suggestion.best));
    return test_outcome_set(outcome, VERDICT_MISSING_LABEL, "there is no label '%s'", name);
}

bool test_run_locate(const struct test_run *run, const struct test_place *place, uint32_t *address,
                     struct test_outcome *outcome)
{
    *address = 0;
    if (place->label && !test_run_find_label(run, place->label, address, outcome))
        return false;
    if (place->kind == TEST_PLACE_ARGUMENT)
        *address = run->addresses[place->offset];
    else if (place->kind == TEST_PLACE_STACK)
        *address = run->process->machine->reg[REG_SP] + place->offset;
    else
        *address += place->offset;
    return true;
}

/* Stores an array with zeros up to its size. */
static bool store_array(struct machine *machine, uint32_t address, const struct test_value *value)
{
    char *bytes = calloc(value->size + 1, 1);
    if (bytes && value->bytes.size > 0)
        memcpy(bytes, value->bytes.data, value->bytes.size);
    bool stored = bytes && (value->size == 0 || machine_poke(machine, address, bytes, value->size));
    free(bytes);
    return stored;
}

/* Puts an array on the heap, between guards, and gives its address; 0 if it does not fit. */
static uint32_t allocate(struct test_run *run, const struct test_value *value)
{
    uint32_t *heap_end = &run->process->state.heap_end;
    uint32_t start = ((*heap_end + 7) & ~7U) + GUARD_BYTES, end = start + (uint32_t)value->size;
    *heap_end = (end + GUARD_BYTES + 7) & ~7U;
    bool fits = lay_guard(run, start - GUARD_BYTES) && lay_guard(run, end) &&
                store_array(run->process->machine, start, value);
    return fits ? start : 0;
}

static bool give_input(struct test_run *run, size_t index, struct test_outcome *outcome)
{
    const struct test_place *place = &run->test->inputs.items[index].place;
    const struct test_value *value = &run->test->inputs.items[index].value;
    struct machine *machine = run->process->machine;
    uint32_t words[2] = {0}, address = 0;
    if ((value->label && !test_run_find_label(run, value->label, words, outcome)) ||
        (place->kind != TEST_PLACE_REGISTER && !test_run_locate(run, place, &address, outcome)))
        return false;
    bool fits = true;
    if (value->array && place->kind != TEST_PLACE_MEMORY)
        fits = (words[0] = run->addresses[index] = allocate(run, value)) != 0;
    else if (!value->array && !value->label)
        memcpy(words, value->bytes.data, value->bytes.size);

    bool wide = test_value_is_wide(value);
    if (place->kind == TEST_PLACE_REGISTER) {
        for (unsigned i = 0; i <= wide; i++) {
            machine->reg[place->reg + i] = words[i];
            run->junk[place->reg + i] = false;
        }
    } else if (place->kind == TEST_PLACE_STACK) {
        fits = fits && machine_poke(machine, address, words, wide ? 8 : 4);
    } else {
        fits = value->array ? store_array(machine, address, value)
                            : machine_poke(machine, address, words, value->size);
    }
    return fits || test_outcome_set(outcome, VERDICT_FAULT,
                                    "%s does not fit in the program's memory", place->name);
}

static void spread_junk(struct test_run *run)
{
    for (enum reg reg = REG_AT; reg <= REG_LO; reg++) {
        run->junk[reg] = reg < REG_K0 || reg == REG_FP || reg >= REG_F0;
        if (run->junk[reg])
            run->process->machine->reg[reg] = junk_for(run, reg);
    }
}

static uint32_t return_address_in(const struct program *program)
{
    bool is_code = range_has(program->map.regions[REGION_TEXT], RETURN_ADDRESS);
    return is_code ? OTHER_RETURN_ADDRESS : RETURN_ADDRESS;
}

/* Makes the state that a caller would have left, apart from the arguments. */
static bool prepare_call(struct test_run *run, struct test_outcome *outcome)
{
    const struct test *test = run->test;
    struct machine *machine = run->process->machine;
    uint32_t entry = 0, size = (uint32_t)test->settings.stack_offset;
    if (!test_run_find_label(run, test->call, &entry, outcome))
        return false;
    if (!build_find_label(run->build, test->call)->code)
        return test_outcome_set(outcome, VERDICT_MISSING_LABEL,
                                "'%s' labels data, not code; is .text missing before it?",
                                test->call);
    VEC_EACH(const struct binding, input, &test->inputs) {
        if (input->place.kind == TEST_PLACE_STACK)
            size = input->place.offset + (test_value_is_wide(&input->value) ? 8 : 4);
    }
    if (test->settings.junk)
        spread_junk(run);
    uint32_t sp = (machine->reg[REG_SP] - GUARD_BYTES - size) & ~7U;
    machine->reg[REG_SP] = sp;
    machine->reg[REG_RA] = return_address_in(machine->program);
    run->callers_frame = sp + size;
    machine_jump(machine, entry);
    struct frame call = {machine->reg[REG_RA] - 4, entry, machine->reg[REG_RA], sp};
    return (lay_guard(run, run->callers_frame) && calls_make_room(&machine->calls) &&
            calls_enter(&machine->calls, call)) ||
           test_outcome_set(outcome, VERDICT_INTERNAL_ERROR, "out of memory");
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

static bool give_inputs(struct test_run *run, struct process *process, struct test_outcome *outcome)
{
    const struct test *test = run->test;
    run->process = process;
    process->machine->calls.kept = true;
    if (test->inputs.count > 0)
        skip_static_data(process);
    bool ready = !test->call || prepare_call(run, outcome);
    for (size_t i = 0; ready && i < test->inputs.count; i++)
        ready = give_input(run, i, outcome);
    memcpy(run->first_reg, process->machine->reg, sizeof run->first_reg);
    return ready;
}

static bool prepare(void *context, struct process *process)
{
    struct test_run *run = context;
    const struct test *test = run->test;
    if (run->session) { /* it is being replayed, which must leave the run as it is */
        struct test_run replay = *run;
        return give_inputs(&replay, process, &run->obstacle);
    }
    sandbox_free(&run->sandbox);
    run->sandbox = sandbox_make(test->files, &test->settings);
    run->sandbox.machine = process->machine;
    if (run->is_debugged)
        run->sandbox.most_memory = UINT64_MAX;
    buffer_add_text(&run->sandbox.input, run->input);
    if (!run->addresses)
        run->addresses = calloc(test->inputs.count + 1, sizeof *run->addresses);
    return run->addresses && !run->sandbox.input.failed &&
           give_inputs(run, process, &run->obstacle);
}

static void inform_checks(void *context, struct checks *checks)
{
    const struct test_run *run = context;
    struct test_outcome unheard = {0};
    VEC_EACH(const struct binding, input, &run->test->inputs) {
        uint32_t address;
        if (input->place.kind == TEST_PLACE_REGISTER)
            checks_assume_set(checks, input->place.reg);
        if (input->place.kind == TEST_PLACE_REGISTER && test_value_is_wide(&input->value))
            checks_assume_set(checks, input->place.reg + 1);
        if (input->place.kind == TEST_PLACE_MEMORY &&
            test_run_locate(run, &input->place, &address, &unheard))
            checks_assume_written(checks, address, (uint32_t)input->value.size);
    }
    test_outcome_free(&unheard);
}

struct session_setup test_run_setup(struct test_run *run)
{
    const struct test *test = run->test;
    struct session_setup setup = {
        .program = run->build->program,
        .settings = run->build->recipe->settings,
        .world = &run->sandbox.host,
        .history = HISTORY_REPLAY,
        .arguments = test->arguments.items,
        .argument_count = test->arguments.count,
        .preparation = {run, prepare, inform_checks},
        .random_numbers = test->random_numbers.items,
        .random_number_count = test->random_numbers.count,
        .most_work = MOST_SYSCALL_WORK + test->settings.max_steps,
        .advisory_checks = ADVISORY_CHECKS,
    };
    if (test->call)
        setup.preparation.return_address = return_address_in(setup.program);
    struct settings *settings = &setup.settings;
    settings->given.seed = settings->given.max_steps = true;
    settings->given.speed = false; /* it would change when keys arrive, and nobody is watching */
    settings->seed = test->settings.seed;
    settings->max_steps = test->settings.max_steps;
    if (settings->werror && setup_check_options(&setup).enabled)
        settings->check_fatal = true;
    test_screen_connect(&setup, test);
    return setup;
}

bool test_run_start(struct test_run *run, const struct build *build, const struct test *test,
                    struct test_outcome *outcome)
{
    *run = (struct test_run){test, build, test->input};
    struct session_setup setup = test_run_setup(run);
    run->session = session_new(&setup);
    if (run->session)
        return true;
    run->process = NULL;
    *outcome = run->obstacle;
    run->obstacle = (struct test_outcome){0};
    if (outcome->verdict == VERDICT_PASS)
        test_outcome_set(outcome, VERDICT_INTERNAL_ERROR, "the program does not fit in memory");
    return false;
}

void test_run_free(struct test_run *run)
{
    session_free(run->session);
    sandbox_free(&run->sandbox);
    free(run->addresses);
    test_outcome_free(&run->obstacle);
    *run = (struct test_run){0};
}

bool test_run_returned(const struct test_run *run)
{
    return session_has_returned(run->session, run->stop);
}
