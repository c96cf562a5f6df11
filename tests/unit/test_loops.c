/* The JIT, the fast loop, the observed loop and single steps must agree on generated programs,
 * wherever a step limit, a breakpoint, an interrupt, a jump, a snapshot or a store to code lands.
 * The JIT compiles each instruction when it is first reached.
 *
 * PHOBOS_PROGRAMS=1000000 in the environment makes it a long test. */
#include "comparing.h"
#include "dice.h"
#include "machine/fast/threaded.h"
#include "machine/jit/jit.h"
#include "platform/pages.h"
#include "unit.h"

#include <stdio.h>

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
    uint32_t start;   /* the address of the first word */
    uint8_t regs[32]; /* the general registers that it names */
    uint32_t reg_count, pair_count;
    bool tame;           /* it seldom traps, so it runs long stretches of compiled code */
    uint8_t last_result; /* the register that the last word writes */
    uint32_t words[WORDS + LONGEST_IDIOM];
    uint32_t count;
};

static uint32_t roll(struct writer *writer, uint32_t bound)
{
    return dice_below(&writer->dice, bound);
}

/* Most are small, or else hard cases for integers or for floating point. */
static uint32_t any_value(struct dice *dice)
{
    static const uint32_t edges[] = {UINT32_MAX, INT32_MAX,  0x80000000, 0x7f800000,
                                     0x7ff00000, 0x3fc00000, 0x40200000, 0x4f000000,
                                     0x41dfffff, 0xc1e00000, 0xc0200000, 0xc0040000};
    if (dice_below(dice, 4) == 0)
        return edges[dice_below(dice, COUNT_OF(edges))];
    return dice_word(dice) >> dice_below(dice, 32);
}

static uint32_t any_reg(struct writer *writer)
{
    return writer->regs[roll(writer, writer->reg_count)];
}

/* With few registers instructions depend on one another, and with many the JIT cannot hold all. */
static void choose_registers(struct writer *writer)
{
    static const uint8_t few[] = {REG_ZERO, REG_AT, REG_T0, REG_T0, REG_T1, REG_T1, REG_RA, REG_SP};
    memcpy(writer->regs, few, sizeof few);
    writer->reg_count = COUNT_OF(few);
    writer->pair_count = 3;
    if (roll(writer, 2))
        return;
    writer->pair_count += roll(writer, 14);
    for (int reg = REG_V0; reg < REG_SP; reg++) {
        if ((int)reg != REG_DATA && (int)reg != REG_CODE && reg != REG_T0 && reg != REG_T1)
            writer->regs[writer->reg_count++] = reg;
    }
}

static uint32_t any_field(struct writer *writer, enum insn insn, enum operand operand)
{
    static const uint32_t edges[] = {0x7fff, 0x8000, 0xffff};
    uint32_t odds = writer->tame ? 32 : 4;
    switch (operand) {
    case OPERAND_BASE:
        if (roll(writer, odds))
            return REG_DATA;
        return roll(writer, 2) ? REG_CODE : any_reg(writer);
    case OPERAND_OFFSET:
        if (roll(writer, 2 * odds))
            return 8 * roll(writer, DATA_BYTES / 8) - DATA_BYTES / 2;
        return roll(writer, DATA_BYTES);
    case OPERAND_BRANCH:
        if (roll(writer, 2))
            return roll(writer, 16) - 8;
        return roll(writer, WORDS + 2) - writer->count - 1;
    case OPERAND_TARGET:
        return writer->start / 4 + roll(writer, WORDS + 2);
    default:
        break;
    }
    switch (isa_operands[operand].type) {
    case TYPE_GENERAL:
        return any_reg(writer);
    case TYPE_SINGLE:
        return roll(writer, 2 * writer->pair_count);
    case TYPE_DOUBLE:
        return 2 * roll(writer, writer->pair_count) + (roll(writer, 8 * odds) == 0);
    default:
        if (insn == INSN_LUI && roll(writer, 2))
            return writer->map->data_base >> 16;
        if (roll(writer, 3) == 0)
            return edges[roll(writer, COUNT_OF(edges))];
        return roll(writer, 2) ? dice_word(&writer->dice) : roll(writer, 5);
    }
}

/* Writes an instruction whose operands are random except where the pattern fixes them. */
static void write_pattern(struct writer *writer, struct pattern pattern)
{
    const uint8_t *operands = isa_insns[pattern.insn].operands;
    uint32_t word = 0;
    for (int tries = 0; tries < 100; tries++) {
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

static uint32_t any_unit(struct writer *writer)
{
    if (roll(writer, 3) == 0)
        return UNIT_UNDEFINED + 1 + roll(writer, COUNT_OF(idioms));
    uint32_t unit = roll(writer, UNIT_UNDEFINED + 1);
    bool traps = unit == INSN_UNDEFINED || (unit >= INSN_BREAK && unit <= INSN_ERET);
    return writer->tame && traps ? roll(writer, INSN_BEQ) : unit;
}

/* The JIT works with a constant that it has seen made. */
static void write_use_of_constant(struct writer *writer)
{
    uint32_t reg = any_reg(writer), value = any_value(&writer->dice);
    writer->words[writer->count++] = isa_encode(INSN_LUI, (uint32_t[]){reg, value >> 16});
    writer->words[writer->count++] = isa_encode(INSN_ORI, (uint32_t[]){reg, reg, value});
    bool is_first = roll(writer, 2);
    write_pattern(writer, (struct pattern){roll(writer, INSN_BC1F), ANY, is_first ? reg : ANY,
                                           is_first ? ANY : reg});
}

static struct program *generate(uint64_t seed)
{
    struct writer writer = {{seed}};
    writer.map = &memory_maps[roll(&writer, 4) ? MAP_DEFAULT : roll(&writer, MAP_COUNT)];
    uint32_t text = writer.map->regions[REGION_TEXT].first;
    bool spans_checkpoint = roll(&writer, 4) == 0;
    writer.start = text + (spans_checkpoint ? 4 * (CHECKPOINT_SPACING - roll(&writer, WORDS)) : 0);
    writer.tame = roll(&writer, 2);
    choose_registers(&writer);
    while (writer.count < WORDS) {
        if (roll(&writer, 8))
            write_unit(&writer, any_unit(&writer));
        else
            write_use_of_constant(&writer);
    }
    struct program *program = program_new(writer.map);
    ck_assert_ptr_nonnull(program);
    static const uint32_t nops[CHECKPOINT_SPACING];
    ck_assert(program_store(program, text, nops, writer.start - text));
    program->entry = writer.start;
    program->delay_slots = roll(&writer, 3) == 0;
    program->writable_text = roll(&writer, 2);
    program->compiled = roll(&writer, 2);
    program->dialect = &dialects[roll(&writer, 2) ? DIALECT_MARS : roll(&writer, DIALECT_COUNT)];
    writer.words[WORDS - 2] = isa_encode(INSN_J, (uint32_t[]){program->entry / 4});
    ck_assert(program_store(program, program->entry, writer.words, WORDS * sizeof(uint32_t)));
    if (roll(&writer, 8))
        ck_assert(store_handler(program, roll(&writer, 16) == 0));
    ck_assert(program_finish(program));
    return program;
}

enum way {
    OBSERVED, /* which the others must agree with */
    SINGLE_STEPS,
    FAST,
    COMPILED,
    WAYS
};

static const char *const way_names[WAYS] = {"observed", "single steps", "fast", "compiled"};

/* One way of running a program. Its alarm is a timer that interrupts, and it may watch a word. */
struct run {
    struct observer observer;
    struct machine *machine;
    struct snapshot *snapshot;
    uint32_t period, data_end;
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

static void count_access(struct observer *self, struct machine *machine,
                         const struct access *access)
{
    (void)self;
    machine->reg[REG_K1] += access->address;
}

/* The data lies across the end of a page, perhaps the last of its region. */
static void give_data(struct machine *machine, struct dice *dice)
{
    static uint8_t junk[PAGE_BYTES] = {1, 2, 3, 4, 5, [PAGE_BYTES - 1] = 6};
    const struct memory_map *map = &machine->program->map;
    uint32_t places[] = {map->data_base + PAGE_BYTES, map->data_base + PAGE_BYTES, map->sp + 4,
                         map->regions[REGION_DATA].last + 1, map->regions[REGION_DATA].first};
    uint32_t middle = places[dice_below(dice, COUNT_OF(places))];
    machine->reg[REG_DATA] = middle - 8 * dice_below(dice, 4) - (dice_below(dice, 8) ? 0 : 4);
    if (dice_below(dice, 8) == 0)
        ck_assert(machine_fill(machine, map->data_base, map->data_base + 2 * PAGE_BYTES, junk));
    for (uint32_t at = dice_below(dice, 4) ? 0 : DATA_BYTES / 2; at < DATA_BYTES; at += 4) {
        uint32_t word = any_value(dice), address = middle - DATA_BYTES / 2 + at;
        if (!region_is_text(memory_map_region(map, address)))
            machine_poke(machine, address, &word, sizeof word);
    }
}

static void start(struct run *run, const struct program *program, uint64_t seed, enum way way)
{
    struct dice dice = {~seed};
    *run = (struct run){{.alarm = interrupt, .before = way == OBSERVED ? watch_nothing : NULL}};
    run->data_end = program->map.data_base + PAGE_BYTES;
    struct environment environment = {run, count_syscall};
    if (program->dialect->data_ends_at_heap)
        environment.data_end = &run->data_end;
    struct machine *machine = machine_new(program, environment);
    ck_assert_ptr_nonnull(machine);
    run->machine = machine;
    size_t most_code_bytes = dice_below(&dice, 16) ? 0 : 6000;
    if (way == COMPILED)
        ck_assert(
            machine_use_jit(machine, (struct jit_options){pages_of_system, true, most_code_bytes}));

    for (enum reg reg = REG_AT; reg < REG_HI; reg++)
        machine->reg[reg] = any_value(&dice);
    machine->reg[REG_CODE] = program->entry;
    machine->reg[REG_RA] = program->entry + 4 * dice_below(&dice, WORDS);
    give_data(machine, &dice);
    if (dice_below(&dice, 8) == 0) {
        run->observer.access = count_access;
        run->observer.watched =
            (struct range){machine->reg[REG_DATA] + 32, machine->reg[REG_DATA] + 63};
    }
    machine_attach(machine, &run->observer);

    machine->calls.kept = dice_below(&dice, 2);
    run->period = 100 + dice_below(&dice, 200);
    if (dice_below(&dice, 4) == 0)
        machine_set_alarm(machine, &run->observer, run->period);
    if (dice_below(&dice, 8) == 0)
        ck_assert(machine_set_breakpoint(machine, machine->reg[REG_RA], true));
}

static enum stop step_singly(struct machine *machine, uint64_t limit)
{
    enum stop stop = STOP_STEP_LIMIT;
    while (stop == STOP_STEP_LIMIT && machine->now.steps < limit)
        stop = machine_run(machine, machine->now.steps + 1);
    return stop;
}

/* What a debugger might do between runs. */
static void meddle(struct run *run, struct dice dice)
{
    struct machine *machine = run->machine;
    uint32_t word, start = machine->program->entry;
    uint32_t near_pc =
        start + 4 * (((machine->now.pc - start) / 4 + dice_below(&dice, 16) - 8) % WORDS);
    bool done = true;
    switch (dice_below(&dice, 8)) {
    case 0:
    case 1:
        done = machine_peek(machine, start + 4 * dice_below(&dice, WORDS), &word, sizeof word) &&
               machine_poke(machine, near_pc, &word, sizeof word);
        break;
    case 2:
        done = machine_set_breakpoint(machine, near_pc, dice_below(&dice, 2));
        break;
    case 3:
    case 4:
        machine_discard(machine, run->snapshot);
        done = (run->snapshot = machine_save(machine)) != NULL;
        break;
    case 5:
        done = !run->snapshot || machine_restore(machine, run->snapshot);
        break;
    default:
        break;
    }
    if (!done)
        ck_abort_msg("cannot meddle with the machine");
}

struct tally {
    uint64_t steps, compiled_steps;
};

static void compare_runs(uint64_t seed, struct tally *tally)
{
    struct program *program = generate(seed);
    struct run runs[WAYS];
    for (enum way way = 0; way < WAYS; way++)
        start(&runs[way], program, seed, way);
    struct machine *observed = runs[OBSERVED].machine;

    struct dice dice = {seed * 3};
    enum stop stop = STOP_NONE;
    for (uint64_t end = tally->steps + STEPS; !stop_is_final(stop) && tally->steps < end;) {
        uint64_t before = observed->now.steps;
        uint64_t limit = before + 1 + dice_below(&dice, dice_below(&dice, STEPS / 2));
        stop = machine_run(observed, limit);
        tally->steps += observed->now.steps - before;
        for (enum way way = OBSERVED + 1; way < WAYS; way++) {
            struct machine *other = runs[way].machine;
            enum stop other_stop = (way == SINGLE_STEPS ? step_singly : machine_run)(other, limit);
            const char *wrong =
                other_stop != stop ? "reason for stopping" : difference(other, observed);
            if (wrong)
                ck_abort_msg("program %llu, %s: different %s at step %llu",
                             (unsigned long long)seed, way_names[way], wrong,
                             (unsigned long long)observed->now.steps);
        }
        struct dice same = {dice_word(&dice)};
        for (enum way way = 0; way < WAYS; way++)
            meddle(&runs[way], same);
    }
    if (HAVE_JIT)
        tally->compiled_steps += jit_steps(runs[COMPILED].machine->jit);
    for (enum way way = 0; way < WAYS; way++) {
        machine_discard(runs[way].machine, runs[way].snapshot);
        machine_free(runs[way].machine);
    }
    program_free(program);
}

START_TEST(every_way_of_running_agrees)
{
    const char *wanted = getenv("PHOBOS_PROGRAMS");
    uint64_t programs = wanted ? strtoull(wanted, NULL, 10) : DEFAULT_PROGRAMS;
    struct tally tally = {0};
    for (uint64_t seed = 0; seed < programs; seed++)
        compare_runs(seed, &tally);
    printf("%llu steps, %llu of them compiled\n", (unsigned long long)tally.steps,
           (unsigned long long)tally.compiled_steps);

    /* Programs that all ended at once, or were never compiled, would prove nothing. */
    ck_assert_uint_gt(tally.steps, programs * STEPS / 3);
    if (HAVE_JIT)
        ck_assert_uint_gt(tally.compiled_steps, tally.steps / 4);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_set_timeout(tests, 0);
    tcase_add_test(tests, every_way_of_running_agrees);
}
