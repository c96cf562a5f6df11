/* The promises of machine.h. That the loops agree with each other is for test_loops.c. */
#include "assembly.h"
#include "machine/machine.h"
#include "unit.h"

enum {
    TEXT = 0x00400000,
    DATA = 0x10010000,
    ADD_TWO_TO_T0 = 0x25080002,
};

/* Counts in $t0 and at DATA, three steps a turn after the first. */
static const char counter[] = "lui $s0, 0x1001\n"
                              "loop: addiu $t0, $t0, 1\n"
                              "sw $t0, 0($s0)\n"
                              "j loop\n";

static struct assembly assembly;
static struct machine *machine;
static bool interrupted;

static enum stop poll_user(void *context)
{
    (void)context;
    return interrupted ? STOP_INTERRUPTED : STOP_NONE;
}

static void start(const char *source)
{
    assembly = assembly_of(source);
    ck_assert_str_eq(assembly_summary(&assembly), "");
    interrupted = false;
    machine = machine_new(assembly.program, (struct environment){.poll = poll_user});
    ck_assert(machine);
}

static void finish(void)
{
    machine_free(machine);
    assembly_free(&assembly);
}

static void run_to(uint64_t step)
{
    ck_assert_int_eq(machine_run(machine, step), STOP_STEP_LIMIT);
    ck_assert_uint_eq(machine->now.steps, step);
}

static uint32_t word_at(uint32_t address)
{
    uint32_t word;
    ck_assert(machine_peek(machine, address, &word, sizeof word));
    return word;
}

START_TEST(a_step_limit_is_exact_in_long_straight_code)
{
    struct buffer source = {0};
    buffer_add_string(&source, "loop:\n");
    for (int i = 0; i < 1999; i++)
        buffer_add_string(&source, "addiu $t0, $t0, 1\n");
    buffer_add_string(&source, "j loop\n");
    start(buffer_string(&source));
    for (uint64_t step = 0, stride = 0; stride < 1600; step += ++stride) {
        run_to(step);
        ck_assert_uint_eq(machine->reg[REG_T0], step - step / 2000);
    }
    buffer_free(&source);
}
END_TEST

START_TEST(a_snapshot_undoes_stores_to_data_and_to_code)
{
    start(counter);
    run_to(3001);
    size_t bytes = machine_bytes(machine);
    struct snapshot *snapshot = machine_save(machine);
    for (int round = 0; round < 2; round++) {
        ck_assert(machine_poke(machine, TEXT + 4, &(uint32_t){ADD_TWO_TO_T0}, 4));
        run_to(6001);
        ck_assert_uint_eq(word_at(DATA), 3000);
        ck_assert(machine_restore(machine, snapshot));
        ck_assert_uint_eq(word_at(DATA), 1000);
        run_to(6001);
        ck_assert_uint_eq(word_at(DATA), 2000);
        ck_assert(machine_restore(machine, snapshot));
    }
    machine_discard(machine, snapshot);
    ck_assert_uint_eq(machine_bytes(machine), bytes);
}
END_TEST

START_TEST(a_snapshot_knows_the_jump_that_went_astray)
{
    start("nop\njr $zero\nnop\nnop\n");
    run_to(2);
    struct snapshot *snapshot = machine_save(machine);
    machine_jump(machine, TEXT + 8);
    run_to(3);
    ck_assert(machine_restore(machine, snapshot));
    ck_assert_int_eq(machine_run(machine, NO_STEP_LIMIT), STOP_FAULT);
    ck_assert_int_eq(machine->now.fault.trap, TRAP_BAD_JUMP);
    ck_assert_uint_eq(machine->departure, TEXT + 4);
    machine_discard(machine, snapshot);
}
END_TEST

START_TEST(a_breakpoint_in_hot_code_stops_every_arrival_until_it_is_cleared)
{
    start(counter);
    run_to(3001);
    ck_assert(machine_set_breakpoint(machine, TEXT + 8, true));
    for (uint64_t step = 3002; step < 3010; step += 3) {
        ck_assert_int_eq(machine_run(machine, NO_STEP_LIMIT), STOP_BREAKPOINT);
        ck_assert_uint_eq(machine->now.steps, step);
    }
    ck_assert(machine_set_breakpoint(machine, TEXT + 8, false));
    run_to(6001);
}
END_TEST

static void interrupt_at_100(struct observer *self, struct machine *owner,
                             const struct access *access)
{
    (void)self;
    interrupted = access->value == 100;
    if (interrupted)
        machine_poll_now(owner);
}

static void ignore(struct observer *self, struct machine *owner, const struct decoded *insn)
{
    (void)self, (void)owner, (void)insn;
}

START_TEST(a_poll_that_is_asked_for_comes_at_once_in_either_loop)
{
    start(counter);
    run_to(31);
    struct observer observer = {
        .before = _i ? ignore : NULL, .access = interrupt_at_100, .watched = {DATA, DATA}};
    machine_attach(machine, &observer);
    ck_assert_int_eq(machine_run(machine, 3001), STOP_INTERRUPTED);
    ck_assert_uint_eq(machine->now.steps, 300);
}
END_TEST

START_TEST(a_poke_that_leaves_the_map_does_nothing)
{
    start(counter);
    uint32_t last_word = assembly.program->map.regions[REGION_DATA].last - 3;
    ck_assert(!machine_poke(machine, last_word, "12345678", 8));
    ck_assert_uint_eq(word_at(last_word), 0);
    ck_assert(!machine_peek(machine, UINT32_MAX, &(uint16_t){0}, 2));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, NULL, finish);
    tcase_add_test(tests, a_step_limit_is_exact_in_long_straight_code);
    tcase_add_test(tests, a_snapshot_undoes_stores_to_data_and_to_code);
    tcase_add_test(tests, a_snapshot_knows_the_jump_that_went_astray);
    tcase_add_test(tests, a_breakpoint_in_hot_code_stops_every_arrival_until_it_is_cleared);
    tcase_add_loop_test(tests, a_poll_that_is_asked_for_comes_at_once_in_either_loop, 0, 2);
    tcase_add_test(tests, a_poke_that_leaves_the_map_does_nothing);
}
