#include "grade/judging/evidence.h"

#include "analysis/explain/explain.h"
#include "diagnostics/render.h"
#include "grade/common/words.h"
#include "grade/judging/secrets.h"
#include "grade/judging/state.h"
#include "system/syscalls.h"

enum {
    LINES_BEFORE = 8,
    MOST_LINES = 12,
    MOST_LINE_BYTES = 200,
    MOST_WATCHED_STEPS = 200000,
    LONG_RUN_STEPS = 200000,
};

void evidence_excerpt(struct buffer *out, const char *heading, struct text text, size_t offset)
{
    size_t start = offset < text.size ? offset : text.size - (text.size > 0);
    for (size_t lines = 0; start > 0 && (text.data[start - 1] != '\n' || ++lines <= LINES_BEFORE);)
        start--;
    buffer_printf(out, "%s:%s\n", heading,
                  text.size == 0 ? " nothing"
                  : start > 0    ? "\n    ..."
                                 : "");
    struct text rest = text_from(text, start);
    for (size_t lines = 0; rest.size > 0 && lines < MOST_LINES; lines++) {
        struct text line = text_split(&rest, '\n');
        add_lines(out, "    ",
                  line.size > 0 ? text_slice(line, 0, MOST_LINE_BYTES) : text_of("\n"));
        if (line.size > MOST_LINE_BYTES) {
            buffer_truncate(out, out->size - 1);
            buffer_add_string(out, "...\n");
        }
    }
    buffer_add_string(out, rest.size > 0 ? "    ...\n" : "");
}

void evidence_of_test(struct buffer *out, const struct trial *trial)
{
    const struct test *test = trial->test;
    if (test->call) {
        buffer_printf(out, "Call: %s(", test->call);
        for (size_t i = 0; i < test->call_argument_count; i++) {
            buffer_add_string(out, i > 0 ? ", " : "");
            state_describe(out, &test->inputs.items[i].value);
        }
        buffer_add_string(out, ")\n");
    }
    for (size_t i = test->call_argument_count; i < test->inputs.count && i < MOST_LINES; i++) {
        buffer_printf(out, "Given: %s = ", test->inputs.items[i].place.name);
        state_describe(out, &test->inputs.items[i].value);
        buffer_add_char(out, '\n');
    }
    for (size_t i = 0; i < test->arguments.count; i++)
        buffer_printf(out, "%s%s%s", i == 0 ? "Arguments: " : "", test->arguments.items[i],
                      i + 1 < test->arguments.count ? " " : "\n");
    for (size_t i = 0; i < test->random_numbers.count && i < MOST_LINES; i++)
        buffer_printf(out, "%s%d%s", i == 0 ? "Random numbers: " : "",
                      test->random_numbers.items[i],
                      i + 1 == test->random_numbers.count ? "\n"
                      : i + 1 < MOST_LINES                ? ", "
                                                          : ", ...\n");
    if (test->keys.size > 0)
        evidence_excerpt(out, "Keys", test->keys, 0);
    if (test->input.size > 0)
        evidence_excerpt(out, "Input", test->input, 0);
    size_t shown = 0;
    VEC_EACH(const struct file, file, &test->files) {
        if (secrets_allow_file(test, trial->build->recipe, &trial->sandbox, file) &&
            shown++ < MOST_LINES)
            evidence_excerpt(out, file->name, file->bytes, 0);
    }
}

void evidence_at(struct buffer *out, const struct program *program, uint32_t pc, const char *remark)
{
    evidence_at_span(out, span_outermost(program_span_at(program, pc)), remark);
}

void evidence_at_span(struct buffer *out, struct span span, const char *remark)
{
    if (!span.file)
        return;
    buffer_printf(out, "%s %s:%u:\n", remark, span.file->path, span.line);
    add_lines(out, "    ",
              text_slice(text_trim(source_line(span.file, span.line)), 0, MOST_LINE_BYTES));
}

void evidence_of_printing(struct buffer *out, const struct trial *trial, size_t offset,
                          const char *remark)
{
    const struct sandbox *sandbox = &trial->sandbox;
    const struct printing *printing = sandbox_printer(sandbox, offset);
    if (!printing)
        return;
    evidence_at(out, trial->build->program, printing->pc,
                offset < sandbox->output.size ? remark : "The last output was printed by");
    evidence_at(out, trial->build->program, printing->caller, "in a function called from");
}

struct repetition {
    const struct trial *trial;
    struct trial again;
};

static struct process *begin_again(void *context, uint64_t step)
{
    (void)step;
    struct repetition *repetition = context;
    trial_free(&repetition->again);
    return trial_repeat(&repetition->again, repetition->trial) ? repetition->again.process : NULL;
}

static void end_again(void *context, struct process *process)
{
    (void)process;
    trial_free(&((struct repetition *)context)->again);
}

void evidence_of_stop(struct buffer *out, const struct trial *trial, bool *patient)
{
    struct repetition repetition = {trial};
    const struct rerun rerun = {&repetition, begin_again, end_again};
    struct diagnostics messages = {0};
    bool short_run = trial->process->machine->now.steps <= LONG_RUN_STEPS;
    bool repeated = short_run || (*patient && !trial->test->settings.hidden);
    *patient &= short_run || !repeated;
    explain_stop(&messages, trial->process, trial->stop, repeated ? &rerun : NULL);
    render_diagnostics(out, &messages, RENDER_PLAIN);
    diagnostics_free(&messages);
    trial_free(&repetition.again);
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
    watch->pc = watch->found ? watch->pc : machine->now.pc;
    watch->found = true;
    machine_request_stop(machine);
}

static bool search(struct watch *watch, const struct trial *trial)
{
    struct trial again;
    uint64_t steps = trial->process->machine->now.steps;
    if (trial_repeat(&again, trial)) {
        machine_attach(again.process->machine, &watch->observer);
        process_run(again.process, steps < MOST_WATCHED_STEPS ? steps : MOST_WATCHED_STEPS);
    }
    trial_free(&again);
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

void evidence_of_junk(struct buffer *out, const struct trial *trial)
{
    struct watch watch = {{.before = look_for_junk}};
    memcpy(watch.junk, trial->junk, sizeof watch.junk);
    if (!trial->test->call || !trial->test->settings.junk || !search(&watch, trial))
        return;
    buffer_printf(out,
                  "%s is used before it is set. A caller may leave anything in it, not just 0.\n",
                  reg_name(watch.reg));
    evidence_at(out, trial->build->program, watch.pc, "It is first used at");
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

void evidence_of_change(struct buffer *out, const struct trial *trial, enum reg reg)
{
    struct watch watch = {{.before = look_for_change}, .reg = reg};
    if (search(&watch, trial))
        evidence_at(out, trial->build->program, watch.pc, "It is first changed at");
}

static void look_for_store(struct observer *self, struct machine *machine,
                           const struct access *access)
{
    if (access->store)
        found_here((struct watch *)self, machine);
}

void evidence_of_store(struct buffer *out, const struct trial *trial, uint32_t address)
{
    struct watch watch = {{.access = look_for_store, .watched = {address, address}}};
    if (search(&watch, trial))
        evidence_at(out, trial->build->program, watch.pc, "It is written at");
}
