/* The debugger's engine as an editor would use it, with no text command. */
#include "assembly.h"
#include "debug/edits.h"
#include "debug/moves.h"
#include "debug/variables.h"
#include "unit.h"

static const char source[] = ".data\n"
                             "table: .half 1, 2, 3\n"
                             "other: .half 4\n"
                             ".text\n"
                             "main: jal ask\n" /* line 5 */
                             "sh $v0, table+4\n"
                             "li $a0, 250\n"
                             "li $v0, 32\n"
                             "syscall\n"
                             "lw $t0, 1($zero)\n" /* line 10 */
                             "ask: addi $sp, $sp, -8\n"
                             "sw $ra, 4($sp)\n"
                             "li $v0, 5\n"
                             "syscall\n"
                             "addi $sp, $sp, 8\n" /* line 15 */
                             "jr $ra\n";

/* It keeps the program waiting for input and for its sleep, until it is `ready`. */
struct fixture {
    struct host host;
    bool ready;
    struct assembly assembly;
    struct debugger *debugger;
    struct buffer error;
};

static enum stop serve(struct host *self, const struct request *request, struct reply *reply)
{
    if (request->kind != HOST_TICK && !((struct fixture *)self)->ready)
        return STOP_WAITING;
    if (request_reads_console(request))
        host_read_from(text_of("7\n"), request, reply);
    return STOP_NONE;
}

static void open_fixture(struct fixture *fixture)
{
    *fixture = (struct fixture){{serve}, false, assembly_of(source)};
    struct debug_target target = {{fixture->assembly.program, settings_default(), &fixture->host}};
    fixture->debugger = debugger_new(&target);
    ck_assert_ptr_nonnull(fixture->debugger);
}

static void close_fixture(struct fixture *fixture)
{
    ck_assert(!fixture->debugger->broken);
    debugger_free(fixture->debugger);
    assembly_free(&fixture->assembly);
    buffer_free(&fixture->error);
}

static struct session_status make_move(struct fixture *fixture, struct move move)
{
    ck_assert_int_eq(debugger_begin_move(fixture->debugger, move, &fixture->error), REFUSAL_NONE);
    return debugger_advance(fixture->debugger, NO_STEP_LIMIT);
}

static uint32_t present_line(const struct fixture *fixture)
{
    return frames_get(fixture->debugger, 0).span.line;
}

static struct breakpoint *add_breakpoint(struct fixture *fixture, struct breakpoint model,
                                         const struct text *condition)
{
    struct debugger *debugger = fixture->debugger;
    ck_assert(!debugger_add_breakpoint(debugger, model, condition, debugger_scope(debugger),
                                       &fixture->error));
    return *VEC_LAST(&debugger->breakpoints.all);
}

static struct breakpoint watch_of_v0(void)
{
    struct place v0 = {REG_V0, 0, 1, VALUE_WORD};
    return (struct breakpoint){BREAK_ON_ACCESS, .watch = watch_make(v0, false, true)};
}

START_TEST(a_move_says_what_it_waits_for_and_keeps_its_goal)
{
    struct fixture fixture;
    open_fixture(&fixture);
    ck_assert_int_eq(make_move(&fixture, (struct move){MOVE_LINE_OVER}).state, SESSION_NEEDS_INPUT);
    ck_assert_int_eq(debugger_advance(fixture.debugger, 1).state, SESSION_NEEDS_INPUT);
    ck_assert(debugger_begin_move(fixture.debugger, (struct move){MOVE_LINE}, &fixture.error));
    fixture.ready = true;
    ck_assert_int_eq(debugger_advance(fixture.debugger, 1).state, SESSION_RUNNING);
    ck_assert_int_eq(debugger_advance(fixture.debugger, 100).state, SESSION_STOPPED);
    ck_assert_uint_eq(present_line(&fixture), 6);

    fixture.ready = false;
    struct session_status status = make_move(&fixture, (struct move){MOVE_CONTINUE});
    ck_assert_int_eq(status.state, SESSION_SLEEPING);
    ck_assert_uint_eq(status.sleep_ms, 250);
    close_fixture(&fixture); /* in the middle of the move */
}
END_TEST

START_TEST(a_cancelled_move_leaves_its_syscall_to_be_watched)
{
    struct fixture fixture;
    open_fixture(&fixture);
    const struct outcome *outcome = &fixture.debugger->outcome;
    make_move(&fixture, (struct move){MOVE_LINE_OVER});
    debugger_cancel_move(fixture.debugger);
    ck_assert_int_eq(debugger_advance(fixture.debugger, 1).stop, STOP_INTERRUPTED);
    ck_assert_str_eq(outcome->service->name, "read_int");

    add_breakpoint(&fixture, watch_of_v0(), NULL);
    fixture.ready = true;
    make_move(&fixture, (struct move){MOVE_CONTINUE});
    ck_assert_int_eq(outcome->reason, REASON_BREAKPOINT);
    ck_assert_uint_eq(outcome->sighting.before.bits, 5);
    ck_assert_uint_eq(outcome->sighting.after.bits, 7);
    ck_assert_uint_eq(present_line(&fixture), 15);
    close_fixture(&fixture);
}
END_TEST

START_TEST(a_move_back_keeps_to_its_budget_and_can_be_cancelled)
{
    struct fixture fixture;
    open_fixture(&fixture);
    fixture.ready = true;
    make_move(&fixture, (struct move){MOVE_LINE_OVER});
    struct move origin = {MOVE_TO_ORIGIN, .place = {REG_RA, 0, 1, VALUE_WORD}};
    ck_assert(!debugger_begin_move(fixture.debugger, origin, &fixture.error));
    ck_assert_int_eq(debugger_advance(fixture.debugger, 3).state, SESSION_RUNNING);
    debugger_cancel_move(fixture.debugger);
    ck_assert_int_eq(fixture.debugger->outcome.stop, STOP_INTERRUPTED);
    ck_assert_uint_eq(present_line(&fixture), 6);
    make_move(&fixture, origin);
    ck_assert_uint_eq(present_line(&fixture), 5);
    close_fixture(&fixture);
}
END_TEST

START_TEST(breakpoints_may_change_while_a_move_waits)
{
    struct fixture fixture;
    open_fixture(&fixture);
    struct debugger *debugger = fixture.debugger;
    struct text never = text_of("0"), holds = text_of("$v0 == 7");
    struct breakpoint *watchpoint = add_breakpoint(&fixture, watch_of_v0(), &never);
    ck_assert_int_eq(make_move(&fixture, (struct move){MOVE_CONTINUE}).state, SESSION_NEEDS_INPUT);

    breakpoints_delete(&debugger->breakpoints, watchpoint);
    struct breakpoint model = {BREAK_AT_CODE, .temporary = true};
    struct span line = {.file = debugger_scope(debugger).file, .line = 16};
    ck_assert(location_of_line(&model.location, &debugger->index, line, &fixture.error));
    add_breakpoint(&fixture, model, &holds);
    fixture.ready = true;
    ck_assert_int_eq(debugger_advance(debugger, NO_STEP_LIMIT).state, SESSION_STOPPED);
    ck_assert_uint_eq(present_line(&fixture), 16);
    ck_assert(debugger->outcome.hit.number == 2 && debugger->outcome.hit.temporary);
    ck_assert_ptr_null(breakpoints_find(&debugger->breakpoints, 2));
    close_fixture(&fixture);
}
END_TEST

START_TEST(frames_and_variables_are_records)
{
    struct fixture fixture;
    open_fixture(&fixture);
    const struct debugger *debugger = fixture.debugger;
    const struct program *program = fixture.assembly.program;
    fixture.ready = true;
    make_move(&fixture, (struct move){MOVE_LINE, .count = 3});
    ck_assert_uint_eq(frames_count(debugger), 2);
    struct debug_frame inner = frames_get(debugger, 0), outer = frames_get(debugger, 1);
    ck_assert_uint_eq(inner.function, program_find_symbol(program, text_of("ask"))->address);
    ck_assert(inner.span.line == 13 && outer.span.line == 5 && outer.sp == inner.sp + 8);
    ck_assert_uint_eq(variables_stack_of(outer).count, 0);
    struct place words = variables_stack_of(inner);
    ck_assert(words.count == 2 && !variables_element(debugger, words, 0).changed);
    struct variable saved = variables_element(debugger, words, 1);
    ck_assert(saved.changed && saved.value.bits == outer.resume_pc);
    ck_assert(variables_of_registers(debugger).items[REG_SP].changed);

    make_move(&fixture, (struct move){MOVE_LINE, .count = 5});
    struct variable table =
        variables_of_label(debugger, program_find_symbol(program, text_of("table")));
    ck_assert(table.place.type == VALUE_HALF && table.place.count == 3 && table.changed);
    ck_assert_uint_eq(variables_element(debugger, table.place, 2).value.bits, 7);
    /* It shares a word with the element that changed. */
    ck_assert(
        !variables_of_label(debugger, program_find_symbol(program, text_of("other"))).changed);
    close_fixture(&fixture);
}
END_TEST

START_TEST(a_crash_comes_with_its_explanation_and_an_edit_undoes_it)
{
    struct fixture fixture;
    open_fixture(&fixture);
    struct debugger *debugger = fixture.debugger;
    fixture.ready = true;
    struct session_status status = make_move(&fixture, (struct move){MOVE_CONTINUE});
    ck_assert(status.state == SESSION_ENDED && status.stop == STOP_FAULT);
    ck_assert_uint_eq(debugger->outcome.explanation.list.count, 1);
    ck_assert_uint_eq(debugger->outcome.explanation.list.items[0]->span.line, 10);
    ck_assert_int_eq(debugger_begin_move(debugger, (struct move){MOVE_LINE}, &fixture.error),
                     REFUSAL_ENDED);

    struct place pc = {PLACE_PC, 0, 1, VALUE_WORD};
    struct value entry = {VALUE_WORD, fixture.assembly.program->entry};
    ck_assert_int_eq(debugger_set(debugger, pc, (struct value){VALUE_WORD, 4}, &fixture.error),
                     REFUSAL_NO_INSTRUCTION);
    ck_assert_int_eq(debugger_set(debugger, pc, entry, &fixture.error), REFUSAL_NONE);
    ck_assert(!debugger_ended(debugger) && present_line(&fixture) == 5);
    close_fixture(&fixture);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_move_says_what_it_waits_for_and_keeps_its_goal);
    tcase_add_test(tests, a_cancelled_move_leaves_its_syscall_to_be_watched);
    tcase_add_test(tests, a_move_back_keeps_to_its_budget_and_can_be_cancelled);
    tcase_add_test(tests, breakpoints_may_change_while_a_move_waits);
    tcase_add_test(tests, frames_and_variables_are_records);
    tcase_add_test(tests, a_crash_comes_with_its_explanation_and_an_edit_undoes_it);
}
