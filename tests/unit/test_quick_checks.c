/* The checks' quick loop and their careful path must agree on generated programs: in every finding
 * and all that they know, wherever a step limit, a breakpoint, a watched access or a snapshot
 * lands.
 *
 * PHOBOS_PROGRAMS=1000000 in the environment makes it a long test. */
#include "analysis/checks/state.h"
#include "assembly.h"
#include "dice.h"
#include "support/bytes.h"
#include "unit.h"

enum {
    DEFAULT_PROGRAMS = 2000,
    FUNCTIONS = 4,
    LINES = 12, /* in each */
    STEPS = 2000,
};

/* A nop is replaced by any instruction at all. R is a register, F and D are a single and a double,
 * N is an offset, and K is the number of a function. */
static const char *const lines[] = {
    "nop",
    "nop",
    "nop\nnop\nnop",
    "nop\nnop\nnop",
    "li R, N",
    "move R, R",
    "la R, words",
    "la R, bytes",
    "la $t0, words\naddu R, $t0, R",
    "la $t1, bytes\nsubu R, $t1, R",
    "lw R, pointer",
    "lw R, words+N",
    "sb R, bytes+N",
    "sw R, N($sp)",
    "lw R, N($sp)",
    "sh R, N($sp)",
    "lb R, N($sp)",
    "sw R, -N($sp)",
    "lw R, -N($sp)",
    "s.d D, double",
    "l.d D, double",
    "l.s F, single",
    "mtc1 R, F",
    "cvt.d.w D, F",
    "cvt.s.d F, D",
    "addi $sp, $sp, -8\nsw R, ($sp)\naddi $sp, $sp, 8",
    "move $fp, $sp",
    "jal fK\nnop",
    "jal fK\nnop",
    "la $t1, fK\njalr $t1\nnop",
    "la $t1, endK\njr $t1\nnop",
    "li $a0, N\nli $v0, 9\nsyscall\nmove R, $v0",
    "li $v0, 1\nsyscall",
};

static const uint8_t few_registers[] = {REG_ZERO, REG_V0, REG_A0, REG_T0,
                                        REG_T0,   REG_T1, REG_T1, REG_S0};

static enum reg any_register(struct dice *dice)
{
    return few_registers[dice_below(dice, COUNT_OF(few_registers))];
}

static void write_line(struct buffer *out, struct dice *dice, const char *line, uint32_t caller)
{
    for (; *line; line++) {
        if (*line == 'R')
            buffer_printf(out, "%s", reg_name(any_register(dice)));
        else if (*line == 'F' || *line == 'D')
            buffer_printf(out, "$f%u", 2 * dice_below(dice, 3));
        else if (*line == 'N')
            buffer_printf(out, "%u", 4 * dice_below(dice, 4));
        else if (*line == 'K')
            buffer_printf(out, "%u", caller + 1 + dice_below(dice, FUNCTIONS - caller));
        else
            buffer_printf(out, "%c", *line);
    }
    buffer_printf(out, "\n");
}

/* The handler goes on after the instruction that trapped. */
static void write_source(struct buffer *out, struct dice *dice)
{
    buffer_printf(out, ".data\ndouble: .double 1.5\nsingle: .float 2.5\nwords: .word 1, 2, 3\n"
                       "pointer: .word words\nbytes: .space 10\n"
                       ".ktext 0x80000180\nmfc0 $k0, $14\naddiu $k0, $k0, 4\nmtc0 $k0, $14\neret\n"
                       ".text\nmain: jal f0\nnop\nj main\nnop\n");
    for (uint32_t function = 0; function < FUNCTIONS; function++) {
        buffer_printf(out, "f%u: addi $sp, $sp, -24\nsw $ra, 20($sp)\nsw $s0, 16($sp)\n", function);
        for (int i = 0; i < LINES; i++)
            write_line(out, dice, lines[dice_below(dice, COUNT_OF(lines))], function);
        buffer_printf(out, "end%u: %slw $ra, 20($sp)\naddi $sp, $sp, 24\njr $ra\nnop\n", function,
                      dice_below(dice, 4) ? "lw $s0, 16($sp)\n" : "");
    }
    buffer_printf(out, "f%d:\nend%d: jr $ra\nnop\n", FUNCTIONS, FUNCTIONS);
}

static uint32_t any_field(struct dice *dice, enum operand operand)
{
    if (operand == OPERAND_BRANCH)
        return dice_below(dice, 8) ? dice_below(dice, 3) : -dice_below(dice, 8);
    if (operand == OPERAND_OFFSET)
        return dice_below(dice, 2) ? 4 * dice_below(dice, 4) : dice_below(dice, 16) - 4;
    if (isa_operands[operand].type == TYPE_SINGLE || isa_operands[operand].type == TYPE_DOUBLE)
        return dice_below(dice, 8) ? 2 * dice_below(dice, 3) : dice_below(dice, 6);
    if (isa_operands[operand].type != TYPE_GENERAL)
        return dice_below(dice, 4);
    return dice_below(dice, operand == OPERAND_BASE ? 2 : 24) ? any_register(dice) : REG_SP;
}

/* Most jumps would go nowhere, so those are left to the lines. */
static uint32_t any_word(struct dice *dice)
{
    enum insn insn = dice_below(dice, INSN_COUNT);
    uint32_t fields[MAX_OPERANDS] = {0};
    for (size_t i = 0; i < MAX_OPERANDS && isa_insns[insn].operands[i]; i++)
        fields[i] = any_field(dice, isa_insns[insn].operands[i]);
    return isa_insns[insn].flags & JUMPS && dice_below(dice, 16) ? 0 : isa_encode(insn, fields);
}

static struct assembly generate(struct dice *dice)
{
    struct buffer source = {0};
    write_source(&source, dice);
    struct assemble_options options = assemble_options_native();
    options.delay_slots = dice_below(dice, 3) == 0;
    struct assembly assembly =
        assembly_of_files(TEST_FILES({"main.asm", buffer_string(&source)}), 1, options);
    buffer_free(&source);
    struct program *program = assembly.program;
    ck_assert_msg(program, "%s", assembly_summary(&assembly));
    program->compiled = dice_below(dice, 3) == 0;
    program->writable_text = dice_below(dice, 8) == 0;
    VEC_EACH(struct segment, segment, &program->segments) {
        for (size_t at = 0; segment->address == program->entry && at < segment->bytes.count;
             at += 4) {
            if (bytes_get(segment->bytes.items + at, 4) == 0)
                bytes_put(segment->bytes.items + at, 4, any_word(dice));
        }
    }
    return assembly;
}

struct run {
    struct observer watch;
    uint64_t watched_steps; /* the sum of the steps at which it saw an access */
    struct host host;
    struct process *process;
    struct machine *machine;
    struct checks *checks;
    struct diagnostics findings;
    struct snapshot *snapshot;
};

static enum stop serve_nothing(struct host *self, const struct request *request,
                               struct reply *reply)
{
    (void)self, (void)request, (void)reply;
    return STOP_NONE;
}

static void note_access(struct observer *self, struct machine *machine, const struct access *access)
{
    (void)access;
    ((struct run *)self)->watched_steps += machine->now.steps;
}

static uint64_t quick_steps;

static void count_quick_steps(struct observer *self, struct machine *machine)
{
    uint64_t start = machine->now.steps;
    quick_run(self, machine);
    quick_steps += machine->now.steps - start;
}

static void take_no_steps(struct observer *self, struct machine *machine)
{
    (void)self, (void)machine;
}

static void start(struct run *run, const struct program *program, struct dice dice, bool quick)
{
    struct process_options process_options = process_options_native();
    struct range data = {program->map.data_base, program->map.data_base + 15};
    *run = (struct run){{.access = note_access, .watched = data}, .host = {serve_nothing}};
    run->process = process_new(program, &process_options, &run->host);
    ck_assert_ptr_nonnull(run->process);
    run->machine = run->process->machine;
    if (dice_below(&dice, 4) == 0)
        machine_attach(run->machine, &run->watch);
    struct check_options options = {.enabled = EVERY_CHECK};
    options.stop_at_warnings = dice_below(&dice, 2);
    options.strict = dice_below(&dice, 4) == 0;
    run->checks = checks_new(run->process, &options, &run->findings);
    ck_assert_ptr_nonnull(run->checks);
    run->checks->observer.run = quick ? count_quick_steps : take_no_steps;
}

static void finish(struct run *run)
{
    machine_discard(run->machine, run->snapshot);
    checks_free(run->checks);
    process_free(run->process);
    diagnostics_free(&run->findings);
}

/* Does one of the things that a debugger does between two runs. */
static void meddle(struct run *run, struct dice dice)
{
    struct machine *machine = run->machine;
    uint32_t choice = dice_below(&dice, 16), near_pc = machine->now.pc + 4 * dice_below(&dice, 8);
    if (choice < 2) {
        ck_assert(machine_set_breakpoint(machine, near_pc, choice == 0));
    } else if (choice == 2) {
        machine_discard(machine, run->snapshot);
        run->snapshot = machine_save(machine);
    } else if (choice == 3 && run->snapshot) {
        ck_assert(machine_restore(machine, run->snapshot));
    } else if (choice == 4 && machine->program->writable_text) {
        uint32_t word = any_word(&dice);
        machine_poke(machine, near_pc, &word, sizeof word);
    }
}

static bool same_memory(const struct memory *a, const struct memory *b)
{
    VEC_EACH(const uint32_t, address, &a->written) {
        if (memcmp(memory_page_bytes(a, *address), memory_page_bytes(b, *address), PAGE_BYTES) != 0)
            return false;
    }
    return a->written.count == b->written.count;
}

/* Neither path cares what it knows of discarded results. */
static bool same_knowledge(struct knowledge a, struct knowledge b)
{
    a.tag[REG_NONE] = b.tag[REG_NONE];
    a.writer[REG_NONE] = b.writer[REG_NONE];
    const size_t end = offsetof(struct knowledge, failed_opens);
    return memcmp(&a, &b, end) == 0 && a.overwritten == b.overwritten &&
           a.finding_count == b.finding_count;
}

static bool same_calls(const struct checks *a, const struct checks *b)
{
    if (a->changes.count != b->changes.count)
        return false;
    for (size_t i = 0; i < a->changes.count; i++) {
        if (memcmp(&a->changes.items[i], &b->changes.items[i],
                   offsetof(struct change, updated) + 1) != 0)
            return false;
    }
    size_t bytes = a->known.depth * sizeof(struct activation);
    return bytes == 0 || memcmp(a->activations.items, b->activations.items, bytes) == 0;
}

/* The first thing that differs, or NULL. */
static const char *difference(const struct run *a, const struct run *b)
{
    const struct progress *x = &a->machine->now, *y = &b->machine->now;
    if (x->steps != y->steps || x->pc != y->pc || x->in_delay_slot != y->in_delay_slot)
        return "position";
    if (x->ended == STOP_FAULT && x->fault.trap == TRAP_BAD_JUMP &&
        a->machine->departure != b->machine->departure)
        return "departure";
    if (memcmp(a->machine->reg, b->machine->reg, REG_COUNT * sizeof(uint32_t)) != 0 ||
        !same_memory(&a->machine->memory, &b->machine->memory) ||
        a->machine->calls.frames.count != b->machine->calls.frames.count)
        return "machine";
    if (a->findings.list.count != b->findings.list.count)
        return "findings";
    if (!same_knowledge(a->checks->known, b->checks->known))
        return "knowledge";
    if (!same_calls(a->checks, b->checks))
        return "calls";
    if (!same_memory(&a->checks->shadow.memory, &b->checks->shadow.memory) ||
        !same_memory(&a->checks->stores.memory, &b->checks->stores.memory))
        return "shadow";
    return a->watched_steps == b->watched_steps ? NULL : "watched accesses";
}

/* Returns the number of steps that the program took. */
static uint64_t compare_runs(uint64_t seed)
{
    struct dice dice = {seed};
    struct assembly assembly = generate(&dice);
    struct run quick, careful;
    start(&quick, assembly.program, dice, true);
    start(&careful, assembly.program, dice, false);

    uint64_t steps = 0;
    for (enum stop stop = STOP_NONE; !stop_is_final(stop) && steps < STEPS;) {
        uint64_t from = careful.machine->now.steps;
        uint64_t limit = from + 1 + dice_below(&dice, dice_below(&dice, STEPS / 8));
        stop = machine_run(careful.machine, limit);
        steps += careful.machine->now.steps - from;
        const char *wrong = machine_run(quick.machine, limit) != stop
                                ? "reason for stopping"
                                : difference(&quick, &careful);
        if (wrong)
            ck_abort_msg("program %llu: different %s at step %llu", (unsigned long long)seed, wrong,
                         (unsigned long long)careful.machine->now.steps);
        struct dice choices = {dice_word(&dice)};
        meddle(&quick, choices);
        meddle(&careful, choices);
    }
    finish(&quick);
    finish(&careful);
    assembly_free(&assembly);
    return steps;
}

START_TEST(the_quick_loop_agrees_with_the_careful_path)
{
    const char *wanted = getenv("PHOBOS_PROGRAMS");
    uint64_t programs = wanted ? strtoull(wanted, NULL, 10) : DEFAULT_PROGRAMS, steps = 0;
    for (uint64_t seed = 0; seed < programs; seed++)
        steps += compare_runs(seed);
    /* Programs that all ended at once, or never took the quick loop, would prove nothing. */
    ck_assert_uint_gt(steps, programs * STEPS / 3);
    ck_assert_uint_gt(quick_steps, steps / 3);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_set_timeout(tests, 0);
    tcase_add_test(tests, the_quick_loop_agrees_with_the_careful_path);
}
