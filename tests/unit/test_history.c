/* Any mix of moves must land where a straight run says it should, in exactly that run's state,
 * whatever the budgets and however often the Host is not ready. */
#include "assembly.h"
#include "debug/edits.h"
#include "debug/moves.h"
#include "debug/search.h"
#include "dice.h"
#include "platform/disk.h"
#include "support/bytes.h"
#include "unit.h"

#include <inttypes.h>

enum {
    SEEDS = 12,
    ROUNDS = 400,
    MOVES = 400,
    MOST_EDITS = 6,
    HEAP_BYTES = 65536,
};

/* Its replies follow from the serial number, and it must never hear of one twice. */
struct world {
    struct host host;
    uint64_t seed, next_serial;
    unsigned rounds;
    struct dice *refusals; /* if set, it refuses one request in four */
};

static enum stop serve(struct host *self, const struct request *request, struct reply *reply)
{
    struct world *world = (struct world *)self;
    if (world->refusals && dice_below(world->refusals, 4) == 0)
        return STOP_WAITING;
    if (request->kind == HOST_TICK)
        return STOP_NONE;
    if (request->serial != world->next_serial++)
        ck_abort_msg("request %" PRIu64 " came out of turn", request->serial);
    uint32_t chance = dice_word(&(struct dice){world->seed << 32 | request->serial});
    if (request->kind == HOST_READ_LINE)
        buffer_printf(&reply->bytes, "%u\n", request->serial == 0 ? world->rounds : chance);
    else if (request->kind == HOST_READ_FILE)
        buffer_add(&reply->bytes, &chance, chance % 5);
    else if (request->kind == HOST_CLOCK || request->kind == HOST_ENTROPY)
        reply->number = chance;
    return STOP_NONE;
}

static uint64_t mix(uint64_t digest, const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i += 4)
        digest = (digest ^ bytes_get((const uint8_t *)bytes + i, 4)) * UINT64_C(0x100000001b3);
    return digest;
}

static uint64_t mix_memory(uint64_t digest, const struct machine *machine, uint32_t address,
                           size_t size)
{
    uint32_t words[HEAP_BYTES / 4];
    return machine_peek(machine, address, words, size) ? mix(digest, words, size) : 0;
}

static uint64_t digest_of(const struct process *process)
{
    const struct machine *machine = process->machine;
    const struct memory_map *map = &machine->program->map;
    const struct system_state *state = &process->state;
    uint64_t facts[] = {machine->now.pc,    machine->now.steps,     machine->now.in_delay_slot,
                        machine->now.ended, state->talk.requests,   state->talk.input_offset,
                        state->heap_end,    state->files[0].offset, state->work};
    uint64_t digest =
        mix(mix(1, facts, sizeof facts), machine->reg, REG_COUNT * sizeof *machine->reg);
    digest = mix(digest, machine->calls.frames.items,
                 machine->calls.frames.count * sizeof(struct frame));
    digest = mix_memory(digest, machine, map->data_base, 128);
    digest = mix_memory(digest, machine, map->heap_base, HEAP_BYTES);
    return mix_memory(digest, machine, map->sp - 128, 128);
}

struct user_edit {
    uint64_t step;
    struct place place;
    struct value value;
};

/* What a straight run, one step at a time, is like before each step. */
struct sample {
    uint32_t pc, depth;
    bool in_delay_slot, writes_total, writes_t0;
};

struct trial {
    struct dice dice, pace; /* the second is for budgets and refusals */
    struct assembly assembly;
    struct debug_target target;
    struct world world;
    struct debugger *debugger;
    uint32_t total, stop_at; /* the addresses of a variable, and of the breakpoint or 0 */
    VEC(struct user_edit) changes;
    VEC(struct sample) samples;
};

static void open_trial(struct trial *trial, unsigned seed, unsigned rounds)
{
    struct assemble_options options = assemble_options_native();
    options.delay_slots = seed % 2;
    *trial = (struct trial){.dice = {seed}, .world = {{serve}, seed, .rounds = rounds}};
    struct program *program = assemble((const char *[]){"tests/debug/everything.asm"}, 1, &options,
                                       &disk_reader, &trial->assembly.messages);
    trial->assembly.program = program;
    ck_assert_int_eq(trial->assembly.messages.errors, 0);
    trial->pace = (struct dice){seed + SEEDS};
    if (seed % 4 >= 2)
        trial->world.refusals = &trial->pace;
    trial->total = program_find_symbol(program, text_of("total"))->address;
    trial->target = (struct debug_target){{program, settings_default(), &trial->world.host}};
    trial->target.setup.settings.check_only = seed % 3 == 0 ? 1 << CHECK_DIVIDE_BY_ZERO : 0;
    trial->debugger = debugger_new(&trial->target);
    ck_assert_ptr_nonnull(trial->debugger);
}

static void close_trial(struct trial *trial)
{
    debugger_free(trial->debugger);
    assembly_free(&trial->assembly);
    VEC_FREE(&trial->changes);
    VEC_FREE(&trial->samples);
}

/* Carries a move out with budgets of every size, and returns why it stopped. */
static const struct outcome *make_move(struct trial *trial, struct move move)
{
    struct debugger *debugger = trial->debugger;
    struct buffer error = {0};
    ck_assert_int_eq(debugger_begin_move(debugger, move, &error), REFUSAL_NONE);
    uint32_t most = 1U << dice_below(&trial->pace, 16);
    bool unlimited = dice_below(&trial->pace, 4) == 0;
    for (enum session_state state = SESSION_RUNNING; state < SESSION_STOPPED;) {
        uint64_t budget = unlimited ? NO_STEP_LIMIT : 1 + dice_below(&trial->pace, most);
        uint64_t before = timeline_now(debugger->timeline);
        state = debugger_advance(debugger, budget).state;
        if (move.kind <= MOVE_OUT && !move.backward &&
            timeline_now(debugger->timeline) - before > budget)
            ck_abort_msg("a move ran past its budget");
    }
    return &debugger->outcome;
}

static void take_sample(struct trial *trial, struct machine *machine)
{
    const struct decoded *insn = machine_fetch(machine, machine->now.pc);
    uint32_t address = machine->reg[insn->operands.s] + insn->operands.imm;
    struct sample sample = {
        .pc = machine->now.pc,
        .depth = (uint32_t)search_depth(machine),
        .in_delay_slot = machine->now.in_delay_slot,
        .writes_total = insn->insn == INSN_SW && address == trial->total,
        .writes_t0 = insn->operands.d == REG_T0 && !(insn->flags & LOADS && address % 4 != 0),
    };
    if (!VEC_PUSH(&trial->samples, sample))
        abort();
}

/* The digest of a plain process after `end` steps, with the user's changes made on the way. */
static uint64_t run_straight(struct trial *trial, uint64_t end, bool sampling)
{
    struct world world = trial->world;
    world.next_serial = 0;
    world.refusals = NULL;
    struct process_options options = process_options_native();
    struct process *process = process_new(trial->target.setup.program, &options, &world.host);
    struct machine *machine = process->machine;
    machine->calls.kept = true;
    for (size_t next = 0;;) {
        const struct user_edit *changes = trial->changes.items;
        for (; next < trial->changes.count && changes[next].step == machine->now.steps; next++)
            place_write(machine, changes[next].place, changes[next].value);
        if (sampling)
            take_sample(trial, machine);
        if (machine->now.steps == end || machine->now.ended)
            break;
        uint64_t limit =
            next < trial->changes.count && changes[next].step < end ? changes[next].step : end;
        process_run(process, sampling ? machine->now.steps + 1 : limit);
    }
    uint64_t digest = digest_of(process);
    process_free(process);
    return digest;
}

static void sample_run(struct trial *trial)
{
    trial->samples.count = 0;
    run_straight(trial, NO_STEP_LIMIT, true);
}

static void check_state(struct trial *trial)
{
    const struct timeline *timeline = trial->debugger->timeline;
    ck_assert(!trial->debugger->broken);
    ck_assert_uint_eq(digest_of(timeline->process),
                      run_straight(trial, timeline_now(timeline), false));
}

/* Where a move should end, by looking at every step on the way. */
static uint64_t expected_stop(const struct trial *trial, uint64_t from, enum move_kind kind,
                              bool backward)
{
    const struct program *program = trial->target.setup.program;
    uint32_t depth = trial->samples.items[from].depth;
    bool handling = trial->samples.items[from].pc >= program->map.handler;
    uint64_t step = from, last = backward ? 0 : trial->samples.count - 1;
    for (bool arrived = false; !arrived && step != last;) {
        step = backward ? step - 1 : step + 1;
        struct sample sample = trial->samples.items[step];
        const bool arrivals[] = {
            [MOVE_INSTRUCTION] = true,
            [MOVE_INSTRUCTION_OVER] = sample.depth <= depth,
            [MOVE_LINE] = debug_index_starts_line(program, sample.pc, false),
            [MOVE_LINE_OVER] =
                sample.depth <= depth && debug_index_starts_line(program, sample.pc, true),
            [MOVE_OUT] = handling ? sample.pc < program->map.handler
                                  : sample.depth < depth && (!backward || !sample.in_delay_slot),
            [MOVE_CONTINUE] = false,
        };
        arrived = arrivals[kind] || sample.pc == trial->stop_at;
    }
    return step;
}

/* A move `onward` is forward and short. */
static void try_move(struct trial *trial, bool onward)
{
    struct timeline *timeline = trial->debugger->timeline;
    uint64_t from = timeline_now(timeline);
    enum move_kind kind = dice_below(&trial->dice, MOVE_OUT + 1);
    bool backward = timeline->machine->now.ended || dice_below(&trial->dice, 2);
    if (onward) {
        backward = false;
        if (kind == MOVE_CONTINUE)
            kind = MOVE_LINE_OVER;
    }
    if (kind == MOVE_OUT && trial->samples.items[from].depth == 0)
        return;
    uint64_t count = kind != MOVE_OUT && dice_below(&trial->dice, 4) == 0 ? 3 : 1;
    make_move(trial, (struct move){kind, backward, count});
    uint64_t expected = expected_stop(trial, from, kind, backward);
    for (uint64_t i = 1; i < count; i++) {
        if (kind == MOVE_CONTINUE || trial->samples.items[expected].pc != trial->stop_at)
            expected = expected_stop(trial, expected, kind, backward);
    }
    ck_assert_msg(
        timeline_now(timeline) == expected,
        "move %d (backward %d) from %" PRIu64 " (pc %x) reached %" PRIu64 ", not %" PRIu64, kind,
        backward, from, trial->samples.items[from].pc, timeline_now(timeline), expected);
}

static void try_origin(struct trial *trial)
{
    struct timeline *timeline = trial->debugger->timeline;
    bool of_total = dice_below(&trial->dice, 2);
    struct place place = of_total ? place_in_memory(trial->total, VALUE_WORD)
                                  : (struct place){REG_T0, 0, 1, VALUE_WORD};
    uint64_t from = timeline_now(timeline), expected = from;
    for (uint64_t step = 0; step <= from; step++) {
        VEC_EACH(const struct user_edit, change, &trial->changes)
            expected =
                change->step == step && place_overlaps(change->place, place) ? step : expected;
        struct sample sample = trial->samples.items[step];
        expected =
            step < from && (of_total ? sample.writes_total : sample.writes_t0) ? step : expected;
    }
    make_move(trial, (struct move){MOVE_TO_ORIGIN, .place = place});
    ck_assert_uint_eq(timeline_now(timeline), expected);
}

static void move_breakpoint(struct trial *trial)
{
    struct breakpoints *breakpoints = &trial->debugger->breakpoints;
    if (trial->stop_at)
        breakpoints_delete(breakpoints, *VEC_LAST(&breakpoints->all));
    trial->stop_at = 0;
    if (dice_below(&trial->dice, 3) == 0)
        return;
    trial->stop_at = trial->samples.items[dice_below(&trial->dice, trial->samples.count)].pc;
    struct breakpoint model = {BREAK_AT_CODE};
    ck_assert(VEC_PUSH(&model.location.addresses, trial->stop_at));
    ck_assert_ptr_nonnull(breakpoints_add(breakpoints, model));
}

static void try_edit(struct trial *trial)
{
    struct timeline *timeline = trial->debugger->timeline;
    struct user_edit change = {timeline_now(timeline),
                               place_in_memory(trial->total, VALUE_WORD),
                               {VALUE_WORD, dice_word(&trial->dice)}};
    if (timeline->machine->now.ended || trial->changes.count == MOST_EDITS)
        return;
    if (dice_below(&trial->dice, 2))
        change.place = (struct place){REG_S1, 0, 1, VALUE_WORD};
    while (trial->changes.count > 0 && VEC_LAST(&trial->changes)->step > change.step)
        trial->changes.count--;
    ck_assert(VEC_PUSH(&trial->changes, change));
    struct buffer error = {0};
    ck_assert(!debugger_set(trial->debugger, change.place, change.value, &error));
    trial->world.next_serial = timeline->process->state.talk.requests;
    sample_run(trial);
}

START_TEST(moves_agree_with_a_straight_run)
{
    struct trial trial;
    open_trial(&trial, _i, ROUNDS);
    sample_run(&trial);
    ck_assert_uint_gt(trial.samples.count, 50000);
    /* Only a step that is run for the first time asks the Host, and so can be refused. */
    for (int i = 0; i < MOVES; i++)
        try_move(&trial, true);
    for (int i = 0; i < MOVES; i++) {
        uint32_t choice = dice_below(&trial.dice, 100);
        if (choice < 2)
            try_edit(&trial);
        else if (choice < 8)
            move_breakpoint(&trial);
        else if (choice < 16)
            try_origin(&trial);
        else if (choice < 28)
            make_move(&trial,
                      (struct move){MOVE_TO_STEP,
                                    .step = dice_below(&trial.dice, trial.samples.count - 1)});
        else
            try_move(&trial, false);
        check_state(&trial);
    }
    close_trial(&trial);
}
END_TEST

START_TEST(history_thins_out_to_fit_its_memory)
{
    struct trial trial;
    open_trial(&trial, 1 + _i, 50000);
    struct timeline *timeline = trial.debugger->timeline;
    timeline->most_snapshot_bytes = 1000000; /* above the few that are always kept */
    ck_assert_int_eq(make_move(&trial, (struct move){MOVE_CONTINUE})->stop, STOP_EXIT);
    uint64_t end = timeline_now(timeline);
    for (int i = 0; i < 6; i++) {
        make_move(&trial, (struct move){MOVE_TO_STEP, .step = dice_below(&trial.dice, end)});
        make_move(&trial, (struct move){MOVE_LINE, .backward = true});
        check_state(&trial);
        /* The run's own pages may have been copied since the last snapshot. */
        ck_assert_uint_le(machine_bytes(timeline->machine),
                          timeline->most_snapshot_bytes + (size_t)2 * HEAP_BYTES);
    }
    make_move(&trial, (struct move){MOVE_CONTINUE, .backward = true});
    ck_assert_uint_eq(timeline_now(timeline), 0);
    check_state(&trial);
    close_trial(&trial);
}
END_TEST

START_TEST(too_much_input_costs_the_oldest_history)
{
    struct trial trial;
    open_trial(&trial, 1, 4000);
    struct timeline *timeline = trial.debugger->timeline;
    timeline->most_journal_bytes = 10000;
    ck_assert_int_eq(make_move(&trial, (struct move){MOVE_CONTINUE})->stop, STOP_EXIT);
    uint64_t end = timeline_now(timeline);
    ck_assert_uint_le(journal_bytes(&timeline->journal), timeline->most_journal_bytes);

    ck_assert_int_eq(make_move(&trial, (struct move){MOVE_CONTINUE, .backward = true})->reason,
                     REASON_NO_HISTORY);
    ck_assert(timeline_now(timeline) > 0 && timeline_now(timeline) < end - 1000);
    check_state(&trial);
    make_move(&trial, (struct move){MOVE_CONTINUE});
    check_state(&trial);
    close_trial(&trial);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, moves_agree_with_a_straight_run, 0, SEEDS);
    tcase_add_loop_test(tests, history_thins_out_to_fit_its_memory, 0, 3);
    tcase_add_test(tests, too_much_input_costs_the_oldest_history);
}
