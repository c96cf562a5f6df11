/* The JIT's dealings with the system, and its limits. test_loops.c tests what it computes. */
#include "assembly.h"
#include "comparing.h"
#include "machine/jit/jit.h"
#include "platform/pages.h"
#include "unit.h"

#include <stdio.h>

#define SUM                                     \
    "main: jal add; addiu $t0, $t0, 1; j main;" \
    "add: lw $t1, 0($gp); addu $t1, $t1, $t0; sw $t1, 0($gp); jr $ra"

enum {
    STEPS = 2000000
};

/* The system's pages, with a count of the requests, which it refuses from a certain one on. */
static unsigned requests, first_refused;
static size_t most_executable;
static char *reserved;

static void *reserve(size_t size)
{
    reserved = ++requests < first_refused ? pages_of_system->reserve(size) : NULL;
    return reserved;
}

static void release(void *pages, size_t size)
{
    pages_of_system->release(pages, size);
}

static bool any_page_is_writable_and_executable(void)
{
    FILE *maps = fopen("/proc/self/maps", "r");
    char line[1024];
    bool found = false;
    while (maps && fgets(line, sizeof line, maps))
        found |= strstr(line, " rwx") != NULL;
    if (maps)
        fclose(maps);
    return found;
}

static bool protect(void *bytes, size_t size, bool executable)
{
    if (++requests >= first_refused || !pages_of_system->protect(bytes, size, executable))
        return false;
    size_t end = (size_t)((char *)bytes - reserved) + size;
    most_executable = end > most_executable ? end : most_executable;
    ck_assert(!any_page_is_writable_and_executable());
    return true;
}

static const struct system_pages counted_pages = {reserve, release, protect};

static void watch_nothing(struct observer *self, struct machine *machine,
                          const struct decoded *insn)
{
    (void)self, (void)machine, (void)insn;
}

/* Runs `source`, in which a semicolon starts a line, with the JIT and in the observed loop. Returns
 * the steps that compiled code ran. */
static uint64_t run_both_ways(const char *source, uint64_t steps, struct jit_options options)
{
    struct buffer text = {0};
    for (struct text rest = text_of(source); rest.size > 0;) {
        buffer_add_text(&text, text_split(&rest, ';'));
        buffer_add_char(&text, '\n');
    }
    struct assembly assembly = assembly_of(buffer_string(&text));
    ck_assert_str_eq(assembly_summary(&assembly), "");
    assembly.program->writable_text = true;
    struct machine *compiled = machine_new(assembly.program, (struct environment){0});
    struct machine *observed = machine_new(assembly.program, (struct environment){0});
    options.pages = &counted_pages;
    ck_assert(compiled && observed && machine_use_jit(compiled, options));
    struct observer observer = {.before = watch_nothing};
    machine_attach(observed, &observer);

    ck_assert_int_eq(machine_run(compiled, steps), machine_run(observed, steps));
    ck_assert_pstr_eq(difference(compiled, observed), NULL);
    uint64_t compiled_steps = jit_steps(compiled->jit);
    machine_free(compiled);
    machine_free(observed);
    assembly_free(&assembly);
    buffer_free(&text);
    return compiled_steps;
}

static void allow_everything(void)
{
    requests = 0;
    first_refused = UINT32_MAX;
    most_executable = 0;
}

START_TEST(a_long_run_is_compiled)
{
    ck_assert_uint_gt(run_both_ways(SUM, STEPS, (struct jit_options){0}), STEPS * 3 / 4);
}
END_TEST

START_TEST(a_short_run_asks_nothing_of_the_system)
{
    run_both_ways(SUM, 50000, (struct jit_options){0});
    ck_assert_uint_eq(requests, 0);
}
END_TEST

START_TEST(the_interpreter_runs_once_the_system_refuses)
{
    first_refused = (unsigned)_i;
    ck_assert_uint_lt(run_both_ways(SUM, STEPS, (struct jit_options){0}), STEPS / 10);
    ck_assert_uint_eq(requests, first_refused);
}
END_TEST

static enum stop end_the_run(void *context)
{
    return ++*(unsigned *)context < 2 ? STOP_NONE : STOP_LIMIT;
}

/* That is how a graded test meets its limit on memory. */
START_TEST(a_poll_comes_at_the_same_step_either_way)
{
    struct assembly assembly = assembly_of("main: nop\nnop\nnop\nnop\nnop\nnop\nj main\n");
    uint64_t steps[2];
    for (size_t i = 0; i < 2; i++) {
        unsigned polls = 0;
        struct machine *machine =
            machine_new(assembly.program, (struct environment){&polls, .poll = end_the_run});
        ck_assert(machine &&
                  machine_use_jit(machine, (struct jit_options){i ? &counted_pages : NULL}));
        ck_assert_int_eq(machine_run(machine, NO_STEP_LIMIT), STOP_LIMIT);
        steps[i] = machine->now.steps;
        machine_free(machine);
    }
    ck_assert_uint_eq(steps[0], steps[1]);
    assembly_free(&assembly);
}
END_TEST

START_TEST(code_that_keeps_giving_up_is_mostly_interpreted)
{
    uint64_t compiled =
        run_both_ways("main: li $t1, -1; again: addiu $t0, $t0, 1; div $t0, $t1; j again", STEPS,
                      (struct jit_options){0});
    ck_assert_uint_gt(compiled, 0);
    ck_assert_uint_lt(compiled, STEPS / 20);
}
END_TEST

START_TEST(the_code_stays_within_its_limit)
{
    enum {
        LIMIT = 8192
    };
    struct buffer source = {0};
    buffer_add_string(&source, "main:");
    for (int i = 0; i < 100; i++)
        buffer_printf(&source, "jal f%d;j next%d;f%d: sw $ra, %d($gp);jr $ra;next%d:", i, i, i,
                      4 * i, i);
    buffer_add_string(&source, "j main");
    run_both_ways(buffer_string(&source), STEPS / 100, (struct jit_options){.eager = true});
    ck_assert_uint_gt(most_executable, 2 * (size_t)LIMIT);
    most_executable = 0;
    run_both_ways(buffer_string(&source), STEPS / 1000,
                  (struct jit_options){.eager = true, .most_code_bytes = LIMIT});
    ck_assert_uint_le(most_executable, LIMIT);
    buffer_free(&source);
}
END_TEST

/* At 8 bytes each, these calls would take 16 MB of the host's stack. */
START_TEST(calls_that_never_return_leave_the_stack_alone)
{
    ck_assert_uint_gt(run_both_ways("main: jal main", STEPS + 400000, (struct jit_options){0}),
                      STEPS);
}
END_TEST

START_TEST(code_that_keeps_changing_is_seldom_compiled)
{
    run_both_ways("main: la $s0, word; again: li $t2, 500;"
                  "word: ori $t1, $zero, 0; addu $t3, $t3, $t1; addi $t2, $t2, -1; bgtz $t2, word;"
                  "lbu $t0, 0($s0); addiu $t0, $t0, 1; sb $t0, 0($s0); j again",
                  STEPS, (struct jit_options){0});
    ck_assert_uint_lt(requests, 100); /* although it changes a thousand times */
}
END_TEST

static const char *const hot_loops[] = {
    /* Each runs off the end of a region, or of the addresses. */
    "main: li $t0, 0x10300000; again: lw $t1, 0($t0); addiu $t0, $t0, 4; j again",
    "main: li $t0, 0x10300000; again: sw $t0, 0($t0); sw $t0, 8($t0); addiu $t0, $t0, 4; j again",
    "main: li $sp, 0x7fd00000; again: lw $t1, -8($sp); lw $t1, 0($sp); addiu $sp, $sp, -4; j again",
    "main: li $t0, -30000; again: sb $t0, 0x100($t0); addiu $t0, $t0, 1; j again",
    "main: li $t0, 0x4000; again: sb $t0, -0x7000($t0); addiu $t0, $t0, 1; j again",
    /* Each goes round and changes nothing, or seems to. */
    "main: lw $t0, 1($zero); .ktext 0x80000180; nop; eret",
    "main: la $t0, again; lw $t1, 0($t0); again: sw $t1, 0($t0); nop; j again",
    "main: break; .ktext 0x80000180; lw $8, ($gp); addi $8, $8, 1; sw $8, ($gp); li $8, 0; eret",
};

START_TEST(a_hot_loop_ends_as_it_does_step_by_step)
{
    run_both_ways(hot_loops[_i], STEPS + 1, (struct jit_options){.eager = true});
}
END_TEST

void add_tests(TCase *tests)
{
    if (!HAVE_JIT)
        return;
    tcase_add_checked_fixture(tests, allow_everything, NULL);
    tcase_add_test(tests, a_long_run_is_compiled);
    tcase_add_test(tests, a_short_run_asks_nothing_of_the_system);
    tcase_add_loop_test(tests, the_interpreter_runs_once_the_system_refuses, 1, 6);
    tcase_add_test(tests, a_poll_comes_at_the_same_step_either_way);
    tcase_add_test(tests, code_that_keeps_giving_up_is_mostly_interpreted);
    tcase_add_test(tests, the_code_stays_within_its_limit);
    tcase_add_test(tests, calls_that_never_return_leave_the_stack_alone);
    tcase_add_test(tests, code_that_keeps_changing_is_seldom_compiled);
    tcase_add_loop_test(tests, a_hot_loop_ends_as_it_does_step_by_step, 0, COUNT_OF(hot_loops));
}
