/* The checks as tools use them: going backwards, and calling a function. */
#include "analysis/checks/checks.h"
#include "assembly.h"
#include "unit.h"

struct run {
    struct assembly assembly;
    struct host host;
    struct process *process;
    struct checks *checks;
    struct diagnostics findings;
    struct buffer summary;
};

static enum stop serve_nothing(struct host *self, const struct request *request,
                               struct reply *reply)
{
    (void)self, (void)request, (void)reply;
    return STOP_NONE;
}

static void load(struct run *run, const char *source, bool delay_slots)
{
    struct assemble_options options = assemble_options_native();
    struct process_options process_options = process_options_native();
    options.delay_slots = delay_slots;
    *run = (struct run){assembly_of_files(TEST_FILES({"main.asm", source}), 1, options),
                        {serve_nothing}};
    ck_assert_str_eq(assembly_summary(&run->assembly), "");
    run->process = process_new(run->assembly.program, &process_options, &run->host);
    ck_assert_ptr_nonnull(run->process);
}

static void attach(struct run *run, struct check_options options)
{
    run->checks = checks_new(run->process, &options, &run->findings);
    ck_assert_ptr_nonnull(run->checks);
}

/* Empties the findings, and gives the code and line of each. */
static const char *take_findings(struct run *run)
{
    buffer_truncate(&run->summary, 0);
    VEC_EACH(struct diagnostic *const, finding, &run->findings.list)
        buffer_printf(&run->summary, "%s %u;", code_infos[(*finding)->code].name,
                      (*finding)->span.line);
    diagnostics_free(&run->findings);
    return buffer_string(&run->summary);
}

static void unload(struct run *run)
{
    checks_free(run->checks);
    process_free(run->process);
    diagnostics_free(&run->findings);
    buffer_free(&run->summary);
    assembly_free(&run->assembly);
}

static const char mistakes[] = "main: li $a0, 4\n"
                               "li $v0, 9\n"
                               "syscall\n"
                               "lw $t1, ($v0)\n"
                               "sw $t1, 4($v0)\n"
                               "jal work\n"
                               "nop\n"
                               "addi $t2, $t1, 1\n"
                               "addi $t2, $a0, 1\n"
                               "li $v0, 10\n"
                               "syscall\n"
                               "work: addi $sp, $sp, -8\n"
                               "sw $t7, ($sp)\n"
                               "li $s0, 1\n"
                               "lw $a0, ($sp)\n"
                               "bnez $a0, work\n"
                               "nop\n"
                               "jr $ra\n"
                               "nop\n";

static const char all_findings[] =
    "overrun 5;uninit-register 16;stack-pointer 18;saved-register 18;"
    "uninit-memory 8;stale-register 9;";

START_TEST(going_back_to_any_step_gives_the_later_findings_again)
{
    enum stop stop = STOP_STEP_LIMIT;
    for (uint64_t step = 0; stop == STOP_STEP_LIMIT; step++) {
        struct run run;
        load(&run, mistakes, _i);
        attach(&run, (struct check_options){.enabled = EVERY_CHECK});
        struct machine *machine = run.process->machine;
        stop = machine_run(machine, step);
        const char *later = all_findings + strlen(take_findings(&run));
        struct snapshot *snapshot = machine_save(machine);
        for (int pass = 0; pass < 2; pass++) {
            ck_assert_int_eq(machine_run(machine, NO_STEP_LIMIT), STOP_EXIT);
            ck_assert_str_eq(take_findings(&run), later);
            ck_assert(machine_restore(machine, snapshot));
        }
        machine_discard(machine, snapshot);
        unload(&run);
    }
}
END_TEST

START_TEST(going_back_forgets_later_stores)
{
    struct run run;
    load(&run, "li $t1, 3\nsw $zero, -4($sp)\nlw $t0, -4($sp)\ndiv $t1, $t0\nsw $zero, -4($sp)\n",
         false);
    attach(&run, (struct check_options){.enabled = 1U << CHECK_DIVIDE_BY_ZERO});
    struct machine *machine = run.process->machine;
    machine_run(machine, 2);
    struct snapshot *snapshot = machine_save(machine);
    for (int pass = 0; pass < 2; pass++) {
        machine_run(machine, NO_STEP_LIMIT);
        const struct remark *store = run.findings.list.items[0]->remarks->next;
        ck_assert_uint_eq(store->span.line, 2);
        diagnostics_free(&run.findings);
        ck_assert(machine_restore(machine, snapshot));
    }
    machine_discard(machine, snapshot);
    unload(&run);
}
END_TEST

START_TEST(a_warning_can_stop_the_run)
{
    struct run run;
    load(&run, mistakes, false);
    attach(&run, (struct check_options){.enabled = 1U << CHECK_OVERRUN, .stop_at_warnings = true});
    ck_assert_int_eq(machine_run(run.process->machine, NO_STEP_LIMIT), STOP_REQUESTED);
    ck_assert_uint_eq(run.process->machine->now.steps, 5);
    ck_assert_str_eq(take_findings(&run), "overrun 5;");
    ck_assert_int_eq(machine_run(run.process->machine, NO_STEP_LIMIT), STOP_EXIT);
    unload(&run);
}
END_TEST

START_TEST(a_tool_can_call_a_function)
{
    struct run run;
    load(&run, "f: lw $t0, ($sp)\nadd $s0, $a1, $t0\naddi $s0, $s0, 1\njr $ra\nback: nop\n", false);
    struct machine *machine = run.process->machine;
    machine->reg[REG_RA] = machine->now.pc + 16;
    attach(&run, (struct check_options){.enabled = EVERY_CHECK});
    checks_assume_set(run.checks, REG_A1);
    checks_assume_written(run.checks, machine->reg[REG_SP], 4);
    checks_assume_call(run.checks);
    machine_run(machine, 4);
    ck_assert_str_eq(take_findings(&run), "saved-register 4;");
    unload(&run);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, going_back_to_any_step_gives_the_later_findings_again, 0, 2);
    tcase_add_test(tests, going_back_forgets_later_stores);
    tcase_add_test(tests, a_warning_can_stop_the_run);
    tcase_add_test(tests, a_tool_can_call_a_function);
}
