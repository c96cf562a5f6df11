#include "judge/verdict/detail.h"

#include "judge/verdict/secrets.h"
#include "judge/verdict/test_state.h"
#include "system/syscalls.h"

enum {
    MOST_GIVEN = 12, /* values, random numbers or files that are shown */
    MOST_WATCHED_STEPS = 200000,
    LONG_RUN_STEPS = 200000,
};

/* Moves `text` into a note. */
static void add_given(struct test_notes *notes, const char *heading, struct buffer *text)
{
    test_notes_add(notes, (struct test_note){NOTE_GIVEN, heading, pool_take(&notes->pool, text)});
}

static void add_values(struct test_notes *notes, const struct test *test)
{
    struct buffer text = {0};
    if (test->call) {
        buffer_printf(&text, "%s(", test->call);
        for (size_t i = 0; i < test->call_argument_count; i++) {
            if (i > 0)
                buffer_add_string(&text, ", ");
            test_state_describe(&text, &test->inputs.items[i].value);
        }
        buffer_add_char(&text, ')');
        add_given(notes, "Call", &text);
    }
    for (size_t i = test->call_argument_count; i < test->inputs.count && i < MOST_GIVEN; i++) {
        buffer_printf(&text, "%s = ", test->inputs.items[i].place.name);
        test_state_describe(&text, &test->inputs.items[i].value);
        add_given(notes, "Given", &text);
    }
    for (size_t i = 0; i < test->arguments.count; i++) {
        if (i > 0)
            buffer_add_char(&text, ' ');
        buffer_add_string(&text, test->arguments.items[i]);
    }
    if (test->arguments.count > 0)
        add_given(notes, "Arguments", &text);
    for (size_t i = 0; i < test->random_numbers.count && i < MOST_GIVEN; i++) {
        buffer_separate(&text, ", ");
        buffer_printf(&text, "%d", test->random_numbers.items[i]);
    }
    if (test->random_numbers.count > MOST_GIVEN)
        buffer_add_string(&text, ", ...");
    if (test->random_numbers.count > 0)
        add_given(notes, "Random numbers", &text);
}

void detail_of_test(struct test_notes *notes, const struct test_run *run)
{
    const struct test *test = run->test;
    add_values(notes, test);
    if (test->keys.size > 0)
        test_notes_add(notes, (struct test_note){NOTE_INPUT, "Keys", test->keys});
    if (test->input.size > 0)
        test_notes_add(notes, (struct test_note){NOTE_INPUT, "Input", test->input});
    size_t shown = 0;
    VEC_EACH(const struct named_file, file, &test->files) {
        if (secrets_allow_file(test, run->build->recipe, &run->sandbox, file) &&
            shown++ < MOST_GIVEN)
            test_notes_add(notes, (struct test_note){NOTE_INPUT, file->name, file->bytes});
    }
}

void detail_of_measures(struct test_notes *notes, const struct test_run *run)
{
    struct sheet sheet = {0};
    if (!session_write_measures(run->session, &sheet))
        return;
    sheet_finish(&sheet);
    struct text tables = text_trim(pool_take(&notes->pool, &sheet.out));
    test_notes_add(notes, (struct test_note){NOTE_MEASURES, .text = tables});
}

void detail_at(struct test_notes *notes, const struct test_run *run, uint32_t pc,
               const char *remark)
{
    struct span span = span_outermost(program_span_at(run->build->program, pc));
    if (span.file)
        test_notes_add(notes, (struct test_note){NOTE_SOURCE, remark, .span = span});
}

void detail_of_printing(struct test_notes *notes, const struct test_run *run, size_t offset,
                        const char *remark)
{
    const struct sandbox *sandbox = &run->sandbox;
    const struct output_origin *printing = sandbox_printer(sandbox, offset);
    if (!printing)
        return;
    detail_at(notes, run, printing->pc,
              offset < sandbox->output.size ? remark : "The last output was printed by");
    detail_at(notes, run, printing->caller, "in a function called from");
}

void detail_of_stop(struct test_notes *notes, const struct test_run *run, bool *patient)
{
    bool short_run = run->process->machine->now.steps <= LONG_RUN_STEPS;
    bool repeated = short_run || (*patient && !run->test->settings.hidden);
    if (repeated && !short_run)
        *patient = false;
    session_explain(run->session, run->stop, repeated, &notes->explanations);
    test_notes_add_diagnostics(notes, &notes->explanations);
}

/* Looks for one instruction in a repeated run. */
struct watch {
    struct observer observer;
    bool junk[REG_COUNT];
    enum reg reg;
    bool found;
    uint32_t pc;
};

static void found_here(struct watch *watch, struct machine *machine)
{
    if (!watch->found)
        watch->pc = machine->now.pc;
    watch->found = true;
    machine_request_stop(machine);
}

static bool search(struct watch *watch, const struct test_run *run)
{
    uint64_t steps = run->process->machine->now.steps;
    session_replay(run->session, &watch->observer,
                   steps < MOST_WATCHED_STEPS ? steps : MOST_WATCHED_STEPS);
    return watch->found;
}

/* Saving a register is no use of it. */
static void look_for_junk(struct observer *self, struct machine *machine,
                          const struct decoded *insn)
{
    struct watch *watch = (struct watch *)self;
    const struct syscall_info *service =
        insn->insn == INSN_SYSCALL ? syscall_find(machine->reg[REG_V0]) : NULL;
    for (size_t i = 0; i < insn->use.read_count && !(insn->flags & CONDITIONAL); i++) {
        enum reg reg = insn->use.reads[i];
        if (watch->junk[reg] && !(insn->flags & STORES && reg != insn->operands.s)) {
            watch->reg = reg;
            found_here(watch, machine);
        }
    }
    for (size_t i = 0; i < insn->use.write_count; i++)
        watch->junk[insn->use.writes[i]] = false;
    for (size_t i = 0; service && i < MAX_SYSCALL_REGS; i++)
        watch->junk[service->writes[i]] = false;
}

void detail_of_junk(struct test_notes *notes, const struct test_run *run)
{
    struct watch watch = {{.before = look_for_junk}};
    memcpy(watch.junk, run->junk, sizeof watch.junk);
    if (!run->test->call || !run->test->settings.junk || !search(&watch, run))
        return;
    test_notes_say(notes,
                   "%s is used before it is set. A caller may leave anything in it, not just 0.",
                   reg_name(watch.reg));
    detail_at(notes, run, watch.pc, "It is first used at");
}

static void look_for_change(struct observer *self, struct machine *machine,
                            const struct decoded *insn)
{
    struct watch *watch = (struct watch *)self;
    for (size_t i = 0; i < insn->use.write_count; i++) {
        if (insn->use.writes[i] == watch->reg)
            found_here(watch, machine);
    }
}

void detail_of_change(struct test_notes *notes, const struct test_run *run, enum reg reg)
{
    struct watch watch = {{.before = look_for_change}, .reg = reg};
    if (search(&watch, run))
        detail_at(notes, run, watch.pc, "It is first changed at");
}

static void look_for_store(struct observer *self, struct machine *machine,
                           const struct access *access)
{
    if (access->store)
        found_here((struct watch *)self, machine);
}

void detail_of_store(struct test_notes *notes, const struct test_run *run, uint32_t address)
{
    struct watch watch = {{.access = look_for_store, .watched = {address, address}}};
    if (search(&watch, run))
        detail_at(notes, run, watch.pc, "It is written at");
}

static void look_for_last_store(struct observer *self, struct machine *machine,
                                const struct access *access)
{
    struct watch *watch = (struct watch *)self;
    if (access->store) {
        watch->found = true;
        watch->pc = machine->now.pc;
    }
}

void detail_of_drawing(struct test_notes *notes, const struct test_run *run, uint32_t address)
{
    struct watch watch = {{.access = look_for_last_store, .watched = {address, address + 3}}};
    if (!session_replay(run->session, &watch.observer, run->process->machine->now.steps))
        return;
    if (watch.found)
        detail_at(notes, run, watch.pc, "It was last drawn at");
    else
        test_notes_say(notes, "Nothing was stored at its address, 0x%08x.", address);
}
