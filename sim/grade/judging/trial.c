#include "grade/judging/trial.h"

#include "grade/common/words.h"
#include "grade/judging/screen.h"
#include "support/suggest.h"

enum {
    GUARD_BYTES = 32,
    MOST_SYSCALL_WORK = 64 << 20,

    /* These guess at what the student meant, so no grade may rest on them. */
    ADVISORY_CHECKS =
        1 << CHECK_MISSING_CONVERSION | 1 << CHECK_WRONG_SERVICE | 1 << CHECK_FAILED_OPEN,
};

bool finding_set(struct finding *finding, enum verdict verdict, const char *format, ...)
{
    finding->verdict = verdict;
    va_list args;
    va_start(args, format);
    buffer_vprintf(&finding->summary, format, args);
    va_end(args);
    return false;
}

static void add_only_in(struct buffer *out, struct text part, struct text whole)
{
    add_quoted(out, text_trim(part));
    buffer_add_string(out, " is only in ");
    add_quoted(out, whole);
}

bool finding_note_match(struct finding *finding, const struct expected_text *expected,
                        struct match match, bool wanted)
{
    if (match.failure)
        return finding_set(finding, VERDICT_INTERNAL_ERROR, "%s", match.failure);
    if (match.found && !wanted) {
        finding->rejected = true;
        buffer_truncate(&finding->inside, 0); /* this alone decides the test */
    }
    if (match.inside.size > 0 && finding->inside.size == 0)
        add_only_in(&finding->inside, expected->text, match.inside);
    if (match.longer_number.size > 0 && wanted)
        add_only_in(&finding->near_miss, expected->text, match.longer_number);
    return true;
}

void finding_free(struct finding *finding)
{
    buffer_free(&finding->inside);
    buffer_free(&finding->near_miss);
    buffer_free(&finding->summary);
    buffer_free(&finding->detail);
}

/* No address, and small enough that adding two does not overflow. No byte of it is zero, so it does
 * not end a string either. */
static uint32_t junk_for(const struct trial *trial, uint32_t place)
{
    const uint64_t key[] = {place, trial->test->settings.seed};
    uint64_t hash = text_hash(HASH_START, (struct text){(const char *)key, sizeof key});
    return ((uint32_t)(hash ^ hash >> 32) & 0x0fffffff) | 0x21010101;
}

static bool lay_guard(struct trial *trial, uint32_t address)
{
    uint8_t bytes[GUARD_BYTES];
    for (uint32_t i = 0; i < GUARD_BYTES; i++)
        bytes[i] = (uint8_t)junk_for(trial, address + i);
    return machine_poke(trial->process->machine, address, bytes, sizeof bytes);
}

static bool guard_is_broken(const struct trial *trial, uint32_t start, uint32_t *address)
{
    uint8_t bytes[GUARD_BYTES] = {0};
    machine_peek(trial->process->machine, start, bytes, sizeof bytes);
    for (*address = start; *address - start < GUARD_BYTES; ++*address) {
        if (bytes[*address - start] != (uint8_t)junk_for(trial, *address))
            return true;
    }
    return false;
}

bool trial_find_overrun(const struct trial *trial, struct buffer *where, uint32_t *address)
{
    const struct bindings *inputs = &trial->test->inputs;
    for (size_t i = 0; i < inputs->count; i++) {
        uint32_t start = trial->addresses[i], end = start + (uint32_t)inputs->items[i].value.size;
        const char *side = !start                                 ? NULL
                           : guard_is_broken(trial, end, address) ? "past the end"
                           : guard_is_broken(trial, start - GUARD_BYTES, address)
                               ? "before the start"
                               : NULL;
        if (side) {
            buffer_printf(where, "%s of %s", side, inputs->items[i].place.name);
            return true;
        }
    }
    if (!guard_is_broken(trial, trial->callers_frame, address))
        return false;
    buffer_add_string(where, "into its caller's part of the stack");
    return true;
}

bool trial_find_label(const struct trial *trial, const char *name, uint32_t *address,
                      struct finding *finding)
{
    const struct symbol *symbol = build_find_label(trial->build, name);
    if (symbol) {
        *address = symbol->address;
        return true;
    }
    struct suggestion suggestion = suggest_for(text_of(name));
    VEC_EACH(struct symbol *const, other, &trial->build->program->symbols)
        suggest_consider(&suggestion, text_of((*other)->name));
    if (suggestion.best.size > 0)
        buffer_printf(&finding->detail,
                      "There is a label '%.*s'. The name must be spelt exactly.\n",
                      TEXT_ARG(suggestion.best));
    return finding_set(finding, VERDICT_MISSING_LABEL, "there is no label '%s'", name);
}

bool trial_locate(const struct trial *trial, const struct place *place, uint32_t *address,
                  struct finding *finding)
{
    *address = place->kind == PLACE_STACK      ? trial->process->machine->reg[REG_SP]
               : place->kind == PLACE_ARGUMENT ? trial->addresses[place->offset]
                                               : 0;
    if (place->label && !trial_find_label(trial, place->label, address, finding))
        return false;
    *address += place->kind == PLACE_ARGUMENT ? 0 : place->offset;
    return true;
}

/* Stores an array with zeros up to its size. */
static bool store_array(struct machine *machine, uint32_t address, const struct value *value)
{
    char *bytes = calloc(value->size + 1, 1);
    if (bytes && value->bytes.size > 0)
        memcpy(bytes, value->bytes.data, value->bytes.size);
    bool stored = bytes && (value->size == 0 || machine_poke(machine, address, bytes, value->size));
    free(bytes);
    return stored;
}

/* Puts an array on the heap, between guards, and gives its address; 0 if it does not fit. */
static uint32_t allocate(struct trial *trial, const struct value *value)
{
    uint32_t *heap_end = &trial->process->state.heap_end;
    uint32_t start = ((*heap_end + 7) & ~7U) + GUARD_BYTES, end = start + (uint32_t)value->size;
    *heap_end = (end + GUARD_BYTES + 7) & ~7U;
    return lay_guard(trial, start - GUARD_BYTES) && lay_guard(trial, end) &&
                   store_array(trial->process->machine, start, value)
               ? start
               : 0;
}

static bool give_input(struct trial *trial, size_t index, struct finding *finding)
{
    const struct place *place = &trial->test->inputs.items[index].place;
    const struct value *value = &trial->test->inputs.items[index].value;
    struct machine *machine = trial->process->machine;
    uint32_t words[2] = {0}, address = 0;
    if ((value->label && !trial_find_label(trial, value->label, words, finding)) ||
        (place->kind != PLACE_REGISTER && !trial_locate(trial, place, &address, finding)))
        return false;
    bool fits = true;
    if (value->array && place->kind != PLACE_MEMORY)
        fits = (words[0] = trial->addresses[index] = allocate(trial, value)) != 0;
    else if (!value->array && !value->label)
        memcpy(words, value->bytes.data, value->bytes.size);

    bool wide = !value->array && value->element == ELEMENT_DOUBLE;
    if (place->kind == PLACE_REGISTER) {
        for (unsigned i = 0; i <= wide; i++) {
            machine->reg[place->reg + i] = words[i];
            trial->junk[place->reg + i] = false;
        }
    } else if (place->kind == PLACE_STACK) {
        fits = fits && machine_poke(machine, address, words, wide ? 8 : 4);
    } else {
        fits = value->array ? store_array(machine, address, value)
                            : machine_poke(machine, address, words, value->size);
    }
    return fits || finding_set(finding, VERDICT_FAULT, "%s does not fit in the program's memory",
                               place->name);
}

static void spread_junk(struct trial *trial)
{
    for (enum reg reg = REG_AT; reg <= REG_LO; reg++) {
        trial->junk[reg] = reg < REG_K0 || reg == REG_FP || reg >= REG_F0;
        if (trial->junk[reg])
            trial->process->machine->reg[reg] = junk_for(trial, reg);
    }
}

/* Makes the state that a caller would have left, apart from the arguments. */
static bool prepare_call(struct trial *trial, struct finding *finding)
{
    const struct test *test = trial->test;
    struct machine *machine = trial->process->machine;
    uint32_t entry = 0, size = (uint32_t)test->settings.stack_offset;
    if (!trial_find_label(trial, test->call, &entry, finding))
        return false;
    if (!build_find_label(trial->build, test->call)->code)
        return finding_set(finding, VERDICT_MISSING_LABEL,
                           "'%s' labels data, not code; is .text missing before it?", test->call);
    VEC_EACH(const struct binding, input, &test->inputs) {
        bool wide = !input->value.array && input->value.element == ELEMENT_DOUBLE;
        if (input->place.kind == PLACE_STACK)
            size = input->place.offset + (wide ? 8 : 4);
    }
    if (test->settings.junk)
        spread_junk(trial);
    uint32_t sp = (machine->reg[REG_SP] - GUARD_BYTES - size) & ~7U;
    machine->reg[REG_SP] = sp;
    machine->reg[REG_RA] = RETURN_ADDRESS;
    trial->callers_frame = sp + size;
    machine_jump(machine, entry);
    struct frame frame = {RETURN_ADDRESS - 4, entry, RETURN_ADDRESS, sp};
    return (lay_guard(trial, trial->callers_frame) && calls_make_room(&machine->calls) &&
            calls_enter(&machine->calls, frame)) ||
           finding_set(finding, VERDICT_INTERNAL_ERROR, "out of memory");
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

struct process_options trial_options(const struct build *build, const struct test *test)
{
    struct process_options options = build->recipe->process;
    options.arguments = test->arguments.items;
    options.argument_count = test->arguments.count;
    options.seeded = true;
    options.seed = test->settings.seed;
    options.random_numbers = test->random_numbers.items;
    options.random_number_count = test->random_numbers.count;
    options.most_work = MOST_SYSCALL_WORK + test->settings.max_steps;
    options.devices = screen_choose_devices(test, build->program);
    return options;
}

bool trial_prepare(struct trial *trial, const struct build *build, const struct test *test,
                   struct text input, struct process *process, struct finding *finding)
{
    *trial = (struct trial){test, build, sandbox_make(test->files, &test->settings), process};
    buffer_add_text(&trial->sandbox.input, input);
    trial->addresses = calloc(test->inputs.count + 1, sizeof *trial->addresses);
    if (!process || !trial->addresses || trial->sandbox.input.failed)
        return finding_set(finding, VERDICT_INTERNAL_ERROR, "the program does not fit in memory");

    struct machine *machine = process->machine;
    trial->sandbox.machine = machine;
    machine->calls.kept = true;
    if (test->inputs.count > 0)
        skip_static_data(process);
    bool ready = !test->call || prepare_call(trial, finding);
    for (size_t i = 0; ready && i < test->inputs.count; i++)
        ready = give_input(trial, i, finding);
    memcpy(trial->first_reg, machine->reg, sizeof trial->first_reg);
    return ready;
}

bool trial_start(struct trial *trial, const struct build *build, const struct test *test,
                 struct text input, struct finding *finding)
{
    struct process_options options = trial_options(build, test);
    struct process *process = process_new(build->program, &options, &trial->sandbox.host);
    return trial_prepare(trial, build, test, input, process, finding);
}

struct check_options trial_check_options(const struct build *build)
{
    struct check_options options = {0};
    if (build->recipe->check)
        options.enabled = EVERY_CHECK;
    if (build->recipe->warnings_are_errors)
        options.fatal = options.enabled & ~(unsigned)ADVISORY_CHECKS;
    return options;
}

void trial_inform_checks(const struct trial *trial, struct checks *checks)
{
    struct finding unheard = {0};
    VEC_EACH(const struct binding, input, &trial->test->inputs) {
        uint32_t address;
        if (input->place.kind == PLACE_REGISTER)
            checks_assume_set(checks, input->place.reg);
        if (input->place.kind == PLACE_REGISTER && input->value.size == 8 && !input->value.array)
            checks_assume_set(checks, input->place.reg + 1);
        if (input->place.kind == PLACE_MEMORY &&
            trial_locate(trial, &input->place, &address, &unheard))
            checks_assume_written(checks, address, (uint32_t)input->value.size);
    }
    if (trial->test->call)
        checks_assume_call(checks);
    finding_free(&unheard);
}

bool trial_repeat(struct trial *again, const struct trial *trial)
{
    struct finding unheard = {0};
    bool ready =
        trial_start(again, trial->build, trial->test, buffer_text(&trial->sandbox.input), &unheard);
    finding_free(&unheard);
    return ready;
}

void trial_free(struct trial *trial)
{
    process_free(trial->process);
    sandbox_free(&trial->sandbox);
    free(trial->addresses);
    *trial = (struct trial){0};
}

bool trial_returned(const struct trial *trial)
{
    const struct fault *fault = &trial->process->machine->now.fault;
    return trial->test->call && trial->stop == STOP_FAULT && fault->trap == TRAP_BAD_JUMP &&
           fault->pc == RETURN_ADDRESS;
}
