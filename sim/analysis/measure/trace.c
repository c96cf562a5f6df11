#include "analysis/measure/trace.h"

#include "analysis/measure/condition.h"
#include "support/utf8.h"
#include "system/syscalls.h"

#include <inttypes.h>

enum {
    CHUNK_BYTES = 1 << 16,
    MOST_REGISTERS = 8, /* written by one step */
    TEXT_WIDTH = 28,
    PLACE_WIDTH = 18,
};

struct stored_word {
    uint32_t address, value;
};

/* An instruction that has begun. Its line waits until its effects are known. */
struct step {
    bool begun;
    uint64_t number;
    uint32_t address, word;
    uint8_t registers[MOST_REGISTERS]; /* that it writes if it completes */
    size_t register_count;
};

struct trace {
    struct observer observer;
    struct machine *machine;
    enum trace_style style;
    struct trace_sink sink;
    bool refused; /* by the sink */
    struct step step;
    VEC(struct stored_word) stores; /* by that step, as the whole words that they left */
    struct buffer out;
};

/* printf would take most of the time that a trace does. */
static void add_hex(struct buffer *out, const char *prefix, uint32_t value)
{
    char digits[8];
    for (size_t i = sizeof digits; i-- > 0; value >>= 4)
        digits[i] = "0123456789abcdef"[value % 16];
    buffer_add_string(out, prefix);
    buffer_add(out, digits, sizeof digits);
}

static void add_writes(struct trace *trace)
{
    const struct step *step = &trace->step;
    struct buffer *out = &trace->out;
    VEC_EACH(const struct stored_word, store, &trace->stores) {
        add_hex(out, "@", step->address);
        add_hex(out, ": *", store->address);
        add_hex(out, " <= ", store->value);
        buffer_add_char(out, '\n');
    }
    for (size_t i = 0; i < step->register_count; i++) {
        uint8_t reg = step->registers[i];
        if (reg > REG_RA)
            continue;
        add_hex(out, "@", step->address);
        buffer_add(out, (char[]){':', ' ', '$', " 123"[reg / 10], (char)('0' + reg % 10)}, 5);
        add_hex(out, " <= ", trace->machine->reg[reg]);
        buffer_add_char(out, '\n');
    }
}

/* Fills the column that began at `start` to `width`, and opens the next. */
static void end_column(struct buffer *out, size_t start, size_t width)
{
    size_t used = utf8_width((struct text){buffer_string(out) + start, out->size - start});
    buffer_repeat(out, ' ', 2 + (used < width ? width - used : 0));
}

static void add_table_row(struct trace *trace, struct span span)
{
    const struct step *step = &trace->step;
    struct buffer *out = &trace->out;
    buffer_printf(out, "%8" PRIu64, step->number);
    add_hex(out, "  ", step->address);
    buffer_add_string(out, "  ");
    size_t start = out->size;
    if (span.file) {
        const char *slash = strrchr(span.file->path, '/');
        utf8_add_printable(out, text_of(slash ? slash + 1 : span.file->path));
        buffer_printf(out, ":%" PRIu32, span.line);
    }
    end_column(out, start, PLACE_WIDTH);
    start = out->size;
    program_disassemble(out, trace->machine->program, step->word, step->address);
    if (step->register_count > 0 || trace->stores.count > 0)
        end_column(out, start, TEXT_WIDTH);

    start = out->size;
    for (size_t i = 0; i < step->register_count; i++) {
        buffer_add_string(out, out->size > start ? "  " : "");
        buffer_add_string(out, reg_name(step->registers[i]));
        add_hex(out, " = ", trace->machine->reg[step->registers[i]]);
    }
    VEC_EACH(const struct stored_word, store, &trace->stores) {
        add_hex(out, out->size > start ? "  *" : "*", store->address);
        add_hex(out, " = ", store->value);
    }
    buffer_add_char(out, '\n');
}

static void add_object(struct trace *trace, struct span span)
{
    const struct step *step = &trace->step;
    struct buffer *out = &trace->out;
    buffer_printf(out, "{\"step\":%" PRIu64, step->number);
    add_hex(out, ",\"address\":\"0x", step->address);
    add_hex(out, "\",\"word\":\"0x", step->word);
    buffer_add_string(out, "\",\"instruction\":\"");
    program_disassemble(out, trace->machine->program, step->word, step->address);
    buffer_add_char(out, '"');
    if (span.file) {
        buffer_add_string(out, ",\"file\":");
        utf8_add_json(out, text_of(span.file->path));
        buffer_printf(out, ",\"line\":%" PRIu32, span.line);
    }
    buffer_add_string(out, ",\"registers\":{");
    for (size_t i = 0; i < step->register_count; i++) {
        buffer_printf(out, "%s\"%s\":", i > 0 ? "," : "", reg_name(step->registers[i]));
        add_hex(out, "\"0x", trace->machine->reg[step->registers[i]]);
        buffer_add_char(out, '"');
    }
    buffer_add_string(out, "},\"memory\":{");
    VEC_EACH(const struct stored_word, store, &trace->stores) {
        add_hex(out, store > trace->stores.items ? ",\"0x" : "\"0x", store->address);
        add_hex(out, "\":\"0x", store->value);
        buffer_add_char(out, '"');
    }
    buffer_add_string(out, "}}\n");
}

static void send(struct trace *trace)
{
    struct buffer *out = &trace->out;
    if (!trace->refused && !out->failed && out->size > 0)
        trace->refused = !trace->sink.write(trace->sink.context, buffer_text(out));
    buffer_truncate(out, 0);
    if (trace->refused || out->failed)
        machine_request_stop(trace->machine);
}

static void end_step(struct trace *trace, bool completed)
{
    struct step *step = &trace->step;
    if (!step->begun)
        return;
    if (!completed)
        step->register_count = 0;
    if (trace->style == TRACE_WRITES) {
        add_writes(trace);
    } else {
        struct span span = span_outermost(program_span_at(trace->machine->program, step->address));
        (trace->style == TRACE_JSON ? add_object : add_table_row)(trace, span);
    }
    step->begun = false;
    trace->stores.count = 0;
    if (trace->out.size >= CHUNK_BYTES || trace->out.failed)
        send(trace);
}

static void expect_registers(struct step *step, const uint8_t registers[], size_t most)
{
    for (size_t i = 0; i < most && registers[i] != REG_ZERO; i++)
        step->registers[step->register_count++] = registers[i];
}

static void before(struct observer *self, struct machine *machine, const struct decoded *insn)
{
    struct trace *trace = (struct trace *)self;
    struct step *step = &trace->step;
    end_step(trace, false);
    *step = (struct step){true, machine->now.steps + 1, insn->address, insn->word};
    /* In compiled code a branch links even if it is not taken. */
    if (condition_holds(machine, insn) || (insn->flags & LINKS && machine->program->compiled))
        expect_registers(step, insn->use.writes, insn->use.write_count);
    if (insn->insn != INSN_SYSCALL)
        return;
    const struct syscall_info *service = syscall_find(machine->reg[REG_V0]);
    if (service)
        expect_registers(step, service->writes, MAX_SYSCALL_REGS);
    if (trace->sink.prompt)
        send(trace);
}

static void after(struct observer *self, struct machine *machine, const struct decoded *insn)
{
    (void)machine, (void)insn;
    end_step((struct trace *)self, true);
}

static void on_access(struct observer *self, struct machine *machine, const struct access *access)
{
    struct trace *trace = (struct trace *)self;
    if (!access->store)
        return;
    struct stored_word word = {access->address & ~3U};
    machine_peek(machine, word.address, &word.value, sizeof word.value);
    if (trace->stores.count > 0 && VEC_LAST(&trace->stores)->address == word.address)
        *VEC_LAST(&trace->stores) = word;
    else
        trace->out.failed |= !VEC_PUSH(&trace->stores, word);
}

struct trace *trace_new(struct machine *machine, enum trace_style style, struct trace_sink sink)
{
    struct trace *trace = malloc(sizeof *trace);
    if (!trace)
        return NULL;
    *trace = (struct trace){
        {.before = before, .after = after, .access = on_access, .watched = EVERY_ADDRESS},
        machine,
        style,
        sink,
    };
    machine_attach(machine, &trace->observer);
    return trace;
}

bool trace_finish(struct trace *trace)
{
    end_step(trace, false);
    send(trace);
    machine_detach(trace->machine, &trace->observer);
    bool enough_memory = !trace->out.failed;
    VEC_FREE(&trace->stores);
    buffer_free(&trace->out);
    free(trace);
    return enough_memory;
}
