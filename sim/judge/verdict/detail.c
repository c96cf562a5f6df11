#include "judge/verdict/detail.h"

#include "diagnostics/render.h"
#include "judge/verdict/secrets.h"
#include "judge/verdict/test_state.h"
#include "support/utf8.h"
#include "system/syscalls.h"

enum {
    LINES_BEFORE = 8,
    MOST_LINES = 12,
    MOST_LINE_BYTES = 200,
    MOST_WATCHED_STEPS = 200000,
    LONG_RUN_STEPS = 200000,
};

void detail_excerpt(struct buffer *out, const char *heading, struct text text, size_t offset)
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
        utf8_add_lines(out, "    ",
                       line.size > 0 ? text_slice(line, 0, MOST_LINE_BYTES) : text_of("\n"));
        if (line.size > MOST_LINE_BYTES) {
            buffer_truncate(out, out->size - 1);
            buffer_add_string(out, "...\n");
        }
    }
    buffer_add_string(out, rest.size > 0 ? "    ...\n" : "");
}

void detail_of_test(struct buffer *out, const struct test_run *run)
{
    const struct test *test = run->test;
    if (test->call) {
        buffer_printf(out, "Call: %s(", test->call);
        for (size_t i = 0; i < test->call_argument_count; i++) {
            buffer_add_string(out, i > 0 ? ", " : "");
            test_state_describe(out, &test->inputs.items[i].value);
        }
        buffer_add_string(out, ")\n");
    }
    for (size_t i = test->call_argument_count; i < test->inputs.count && i < MOST_LINES; i++) {
        buffer_printf(out, "Given: %s = ", test->inputs.items[i].place.name);
        test_state_describe(out, &test->inputs.items[i].value);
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
        detail_excerpt(out, "Keys", test->keys, 0);
    if (test->input.size > 0)
        detail_excerpt(out, "Input", test->input, 0);
    size_t shown = 0;
    VEC_EACH(const struct named_file, file, &test->files) {
        if (secrets_allow_file(test, run->build->recipe, &run->sandbox, file) &&
            shown++ < MOST_LINES)
            detail_excerpt(out, file->name, file->bytes, 0);
    }
}

void detail_at(struct buffer *out, const struct program *program, uint32_t pc, const char *remark)
{
    detail_at_span(out, span_outermost(program_span_at(program, pc)), remark);
}

void detail_at_span(struct buffer *out, struct span span, const char *remark)
{
    if (!span.file)
        return;
    buffer_printf(out, "%s %s:%u:\n", remark, span.file->path, span.line);
    utf8_add_lines(out, "    ",
                   text_slice(text_trim(source_line(span.file, span.line)), 0, MOST_LINE_BYTES));
}

void detail_of_printing(struct buffer *out, const struct test_run *run, size_t offset,
                        const char *remark)
{
    const struct sandbox *sandbox = &run->sandbox;
    const struct output_origin *printing = sandbox_printer(sandbox, offset);
    if (!printing)
        return;
    detail_at(out, run->build->program, printing->pc,
              offset < sandbox->output.size ? remark : "The last output was printed by");
    detail_at(out, run->build->program, printing->caller, "in a function called from");
}

void detail_of_stop(struct buffer *out, const struct test_run *run, bool *patient)
{
    struct diagnostics messages = {0};
    bool short_run = run->process->machine->now.steps <= LONG_RUN_STEPS;
    bool repeated = short_run || (*patient && !run->test->settings.hidden);
    *patient &= short_run || !repeated;
    session_explain(run->session, run->stop, repeated, &messages);
    render_diagnostics(out, &messages, RENDER_PLAIN);
    diagnostics_free(&messages);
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

void detail_of_junk(struct buffer *out, const struct test_run *run)
{
    struct watch watch = {{.before = look_for_junk}};
    memcpy(watch.junk, run->junk, sizeof watch.junk);
    if (!run->test->call || !run->test->settings.junk || !search(&watch, run))
        return;
    buffer_printf(out,
                  "%s is used before it is set. A caller may leave anything in it, not just 0.\n",
                  reg_name(watch.reg));
    detail_at(out, run->build->program, watch.pc, "It is first used at");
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

void detail_of_change(struct buffer *out, const struct test_run *run, enum reg reg)
{
    struct watch watch = {{.before = look_for_change}, .reg = reg};
    if (search(&watch, run))
        detail_at(out, run->build->program, watch.pc, "It is first changed at");
}

static void look_for_store(struct observer *self, struct machine *machine,
                           const struct access *access)
{
    if (access->store)
        found_here((struct watch *)self, machine);
}

void detail_of_store(struct buffer *out, const struct test_run *run, uint32_t address)
{
    struct watch watch = {{.access = look_for_store, .watched = {address, address}}};
    if (search(&watch, run))
        detail_at(out, run->build->program, watch.pc, "It is written at");
}
