/* The fast loop, the observed loop and single steps must agree on generated programs, wherever a
 * step limit, a breakpoint, an interrupt, a jump or a store to code lands.
 *
 * PHOBOS_PROGRAMS=1000000 in the environment makes it a long test. */
#include "dice.h"
#include "machine/fast/threaded.h"
#include "unit.h"

enum {
    DEFAULT_PROGRAMS = 5000,
    WORDS = 48,
    STEPS = 3000,
    DATA_BYTES = 256,
    REG_DATA = REG_S0, /* these two keep pointing at the data and at the code */
    REG_CODE = REG_S1,
};

struct pattern {
    enum insn insn;
    uint8_t d, s, t;
};

static const struct pattern idioms[][LONGEST_IDIOM] = {
#define STEP(id, d, s, t) {INSN_##id, d, s, t},
#define IDIOM(name, steps) {steps},
    IDIOMS(IDIOM)
#undef IDIOM
};

struct writer {
    struct dice dice;
    const struct memory_map *map;
    uint32_t start;      /* the address of the first word */
    uint8_t last_result; /* the register that the last word writes */
    uint32_t words[WORDS + LONGEST_IDIOM];
    uint32_t count;
};

static uint32_t roll(struct writer *writer, uint32_t bound)
{
    return dice_below(&writer->dice, bound);
}

static uint32_t any_field(struct writer *writer, enum insn insn, enum operand operand)
{
    static const uint8_t few[] = {REG_ZERO, REG_AT, REG_T0, REG_T0, REG_T1, REG_T1, REG_RA, REG_SP};
    switch (operand) {
    case OPERAND_BASE:
        return roll(writer, 4)   ? REG_DATA
               : roll(writer, 2) ? REG_CODE
                                 : few[roll(writer, COUNT_OF(few))];
    case OPERAND_OFFSET:
        return roll(writer, 8) ? 8 * roll(writer, DATA_BYTES / 8) : roll(writer, DATA_BYTES);
    case OPERAND_BRANCH:
        return roll(writer, WORDS + 2) - writer->count - 1;
    case OPERAND_TARGET:
        return writer->start / 4 + roll(writer, WORDS + 2);
    default:
        break;
    }
    switch (isa_operands[operand].type) {
    case TYPE_GENERAL:
        return few[roll(writer, COUNT_OF(few))];
    case TYPE_SINGLE:
    case TYPE_DOUBLE:
        return 2 * roll(writer, 3) + (roll(writer, 32) == 0);
    default:
        if (insn == INSN_LUI && roll(writer, 4))
            return writer->map->data_base >> 16;
        return roll(writer, 2) ? dice_word(&writer->dice) : roll(writer, 5);
    }
}

/* Writes an instruction whose operands are random except where the pattern fixes them. */
static void write_pattern(struct writer *writer, struct pattern pattern)
{
    const uint8_t *operands = isa_insns[pattern.insn].operands;
    uint32_t word = 0;
    for (int tries = 0; tries < 1000; tries++) {
        uint32_t fields[MAX_OPERANDS] = {0};
        for (size_t i = 0; i < MAX_OPERANDS && operands[i]; i++)
            fields[i] = any_field(writer, pattern.insn, operands[i]);
        word = isa_encode(pattern.insn, fields);
        struct operands got = decode(&(struct program){.compiled = true}, word, 0).operands;
        uint8_t s = pattern.s == FED ? writer->last_result : pattern.s;
        uint8_t d = pattern.d == SAME ? got.s : pattern.d;
        uint8_t t = pattern.t == SAME ? got.s : pattern.t;
        if ((d == ANY || d == got.d) && (s == ANY || s == got.s) && (t == ANY || t == got.t))
            break;
    }
    writer->last_result = decode(&(struct program){.compiled = true}, word, 0).operands.d;
    writer->words[writer->count++] = word;
}

static void write_unit(struct writer *writer, uint32_t unit)
{
    if (unit <= UNIT_UNDEFINED) {
        write_pattern(writer, (struct pattern){unit, ANY, ANY, ANY});
        return;
    }
    const struct pattern *steps = idioms[unit - UNIT_UNDEFINED - 1];
    for (size_t i = 0; i < LONGEST_IDIOM && steps[i].insn != INSN_NOP; i++)
        write_pattern(writer, steps[i]);
}

/* A handler that goes on after the instruction that trapped. */
static void store_handler(struct program *program)
{
    const uint32_t words[] = {
        isa_encode(INSN_MFC0, (uint32_t[]){REG_K0, 14}),
        isa_encode(INSN_ADDIU, (uint32_t[]){REG_K0, REG_K0, 4}),
        isa_encode(INSN_MTC0, (uint32_t[]){REG_K0, 14}),
        isa_encode(INSN_ERET, NULL),
    };
    ck_assert(program_store(program, program->map.handler, words, sizeof words));
}

static struct program *generate(uint64_t seed)
{
    struct writer writer = {{seed}};
    writer.map = &memory_maps[roll(&writer, 4) ? MAP_DEFAULT : roll(&writer, MAP_COUNT)];
    uint32_t text = writer.map->regions[REGION_TEXT].first;
    bool spans_checkpoint = roll(&writer, 4) == 0;
    writer.start = text + (spans_checkpoint ? 4 * (CHECKPOINT_SPACING - roll(&writer, WORDS)) : 0);
    while (writer.count < WORDS) {
        uint32_t any_idiom = UNIT_UNDEFINED + 1 + roll(&writer, COUNT_OF(idioms));
        write_unit(&writer, roll(&writer, 3) ? roll(&writer, UNIT_COUNT) : any_idiom);
    }
    struct program *program = program_new(writer.map);
    ck_assert_ptr_nonnull(program);
    static const uint32_t nops[CHECKPOINT_SPACING];
    ck_assert(program_store(program, text, nops, writer.start - text));
    program->entry = writer.start;
    program->delay_slots = roll(&writer, 3) == 0;
    program->writable_text = roll(&writer, 2);
    program->compiled = roll(&writer, 2);
    writer.words[WORDS - 2] = isa_encode(INSN_J, (uint32_t[]){program->entry / 4});
    ck_assert(program_store(program, program->entry, writer.words, WORDS * sizeof(uint32_t)));
    if (roll(&writer, 8))
        store_handler(program);
    ck_assert(program_finish(program));
    return program;
}

/* One way of running a program. Its alarm is a timer that interrupts. */
struct run {
    struct observer observer;
    struct machine *machine;
    uint32_t period;
};

static enum stop count_syscall(void *context)
{
    ((struct run *)context)->machine->reg[REG_V1]++;
    return STOP_NONE;
}

static void interrupt(struct observer *self, struct machine *machine)
{
    machine_interrupt(machine, 1 << 10);
    machine_set_alarm(machine, self, machine->now.steps + ((struct run *)self)->period);
}

static void watch_nothing(struct observer *self, struct machine *machine,
                          const struct decoded *insn)
{
    (void)self;
    if (insn->address != machine->now.pc)
        ck_abort_msg("an observer was shown the wrong instruction");
}

static void start(struct run *run, const struct program *program, uint64_t seed, bool observed)
{
    struct dice dice = {~seed};
    *run = (struct run){{.alarm = interrupt, .before = observed ? watch_nothing : NULL}};
    struct machine *machine = machine_new(program, (struct environment){run, count_syscall});
    ck_assert_ptr_nonnull(machine);
    run->machine = machine;
    machine_attach(machine, &run->observer);

    for (enum reg reg = REG_AT; reg < REG_HI; reg++)
        machine->reg[reg] = dice_word(&dice) >> dice_below(&dice, 32);
    machine->reg[REG_DATA] = program->map.data_base;
    machine->reg[REG_CODE] = program->entry;
    machine->reg[REG_RA] = program->entry + 4 * dice_below(&dice, WORDS);
    uint32_t data[DATA_BYTES / 4];
    for (size_t i = 0; i < COUNT_OF(data); i++)
        data[i] = dice_word(&dice);
    ck_assert(machine_poke(machine, program->map.data_base, data, sizeof data));

    machine->calls.kept = dice_below(&dice, 2);
    run->period = 100 + dice_below(&dice, 200);
    if (dice_below(&dice, 4) == 0)
        machine_set_alarm(machine, &run->observer, run->period);
    if (dice_below(&dice, 4) == 0)
        ck_assert(machine_set_breakpoint(machine, machine->reg[REG_RA], true));
}

static bool same_memory(const struct machine *a, const struct machine *b)
{
    VEC_EACH(const uint32_t, address, &a->memory.written) {
        const struct page *other = memory_page(&b->memory, *address);
        if (!other ||
            memcmp(memory_page(&a->memory, *address)->bytes, other->bytes, PAGE_BYTES) != 0)
            return false;
    }
    return a->memory.written.count == b->memory.written.count;
}

/* The first thing that differs, or NULL. */
static const char *difference(const struct machine *a, const struct machine *b)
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
    if (depth != b->calls.frames.count ||
        (depth &&
         memcmp(a->calls.frames.items, b->calls.frames.items, depth * sizeof(struct frame)) != 0))
        return "call stack";
    return same_memory(a, b) ? NULL : "memory";
}

static enum stop step_singly(struct machine *machine, uint64_t limit)
{
    enum stop stop = STOP_STEP_LIMIT;
    while (stop == STOP_STEP_LIMIT && machine->now.steps < limit)
        stop = machine_run(machine, machine->now.steps + 1);
    return stop;
}

static void expect_same(uint64_t seed, const char *how, const struct machine *a, enum stop a_stop,
                        const struct machine *b, enum stop b_stop)
{
    const char *wrong = a_stop != b_stop ? "reason for stopping" : difference(a, b);
    if (wrong)
        ck_abort_msg("program %llu, %s: different %s at step %llu", (unsigned long long)seed, how,
                     wrong, (unsigned long long)b->now.steps);
}

/* Copies one word of code over another near pc, where the fast loop has probably linked its ops. */
static void change_code(struct machine *machine, struct dice dice)
{
    uint32_t word, start = machine->program->entry;
    uint32_t near_pc = (machine->now.pc - start) / 4 + dice_below(&dice, 16) - 8;
    if (!machine_peek(machine, start + 4 * dice_below(&dice, WORDS), &word, sizeof word) ||
        !machine_poke(machine, start + 4 * (near_pc % WORDS), &word, sizeof word))
        ck_abort_msg("cannot change the code");
}

/* Returns the number of steps that the program took. */
static uint64_t compare_runs(uint64_t seed)
{
    struct program *program = generate(seed);
    struct run fast, observed, single;
    start(&fast, program, seed, false);
    start(&observed, program, seed, true);
    start(&single, program, seed, false);

    struct dice dice = {seed * 3};
    enum stop stop = STOP_NONE;
    while (!stop_is_final(stop) && observed.machine->now.steps < STEPS) {
        uint64_t limit =
            observed.machine->now.steps + 1 + dice_below(&dice, dice_below(&dice, STEPS / 2));
        stop = machine_run(observed.machine, limit);
        expect_same(seed, "fast", fast.machine, machine_run(fast.machine, limit), observed.machine,
                    stop);
        expect_same(seed, "single steps", single.machine, step_singly(single.machine, limit),
                    observed.machine, stop);
        change_code(fast.machine, dice);
        change_code(observed.machine, dice);
        change_code(single.machine, dice);
    }
    uint64_t steps = observed.machine->now.steps;
    machine_free(fast.machine);
    machine_free(observed.machine);
    machine_free(single.machine);
    program_free(program);
    return steps;
}

START_TEST(every_way_of_running_agrees)
{
    const char *wanted = getenv("PHOBOS_PROGRAMS");
    uint64_t programs = wanted ? strtoull(wanted, NULL, 10) : DEFAULT_PROGRAMS, steps = 0;
    for (uint64_t seed = 0; seed < programs; seed++)
        steps += compare_runs(seed);
    /* Programs that all ended at once would prove nothing. */
    ck_assert_uint_gt(steps, programs * STEPS / 3);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_set_timeout(tests, 0);
    tcase_add_test(tests, every_way_of_running_agrees);
}
