/* Where things came from: a register's value, and the program's own start. */
#include "analysis/explain/causes.h"

bool origins_never_set(const struct evidence *evidence, unsigned reg)
{
    return evidence->from_start && evidence->origins[reg].writer == NO_PC &&
           evidence->reg[reg] == 0 && reg != REG_ZERO;
}

static bool same_statement(const struct program *program, uint32_t a, uint32_t b)
{
    return program_statement_at(program, a) == program_statement_at(program, b);
}

static void note_source(struct message *message, const struct evidence *evidence, unsigned reg)
{
    struct origin origin = evidence->origins[reg];
    const char *name = reg_name(reg);
    const struct syscall_info *service = syscall_find(origin.service);
    bool adjusted = origin.adjuster != NO_PC &&
                    !same_statement(evidence->program, origin.source, origin.adjuster);
    if (adjusted && service)
        message_note_at(message, origin.source, "it started from the result of this %s",
                        service->name);
    else if (service)
        message_note_at(message, origin.source, "%s holds %s, which is the result of this %s", name,
                        message_value(message, evidence->reg[reg]), service->name);
    else if (adjusted)
        message_note_at(message, origin.source, "it started from the value %s here",
                        origin.address != NO_PC ? "loaded" : "set");
    else if (origin.address != NO_PC)
        message_note_at(message, origin.source, "%s holds %s, which was loaded here from %s", name,
                        message_value(message, evidence->reg[reg]),
                        message_name(message, origin.address));
    else
        message_note_at(message, origin.source, "%s holds %s, which came from here", name,
                        message_value(message, evidence->reg[reg]));
}

void origins_note_store(struct message *message, const struct evidence *evidence, unsigned reg)
{
    struct origin origin = evidence->origins[reg];
    if (origin.store.pc != NO_PC && origin.store.pc != origin.source)
        message_note_store(message, origin.store, origin.stored_at);
}

/* Notes a function that changed `reg` under its caller, other than to give a result. */
static void note_callee(struct message *message, const struct evidence *evidence, unsigned reg)
{
    struct origin origin = evidence->origins[reg];
    bool restored = evidence_insn_at(evidence, origin.writer).flags & LOADS &&
                    origin.store.pc != NO_PC && origin.source != origin.writer;
    if (reg < REG_A0 || reg > REG_T9 || origin.writer == NO_PC || restored ||
        origin.depth <= calls_depth(&evidence->calls))
        return;
    const char *name = reg_name(reg), *function = message_name(message, origin.function);
    if (origin.writer == origin.source || origin.writer == origin.adjuster)
        message_note(message, "so a call to %s changed %s", function, name);
    else
        message_note_at(message, origin.writer, "a call to %s changed %s here", function, name);
}

void origins_note(struct message *message, const struct evidence *evidence, unsigned reg)
{
    struct origin origin = evidence->origins[reg];
    const struct program *program = evidence->program;
    const char *name = reg_name(reg), *value = message_value(message, evidence->reg[reg]);
    if (reg == REG_ZERO || (reg == REG_AT && same_statement(program, origin.writer, message->pc)))
        return;
    if (origins_never_set(evidence, reg)) {
        if (!evidence->has_finding)
            message_note(message, "%s was never set, so it holds 0", name);
        return;
    }
    if (origin.adjuster != NO_PC && !same_statement(program, origin.source, origin.adjuster))
        message_note_at(message, origin.adjuster, "%s holds %s, which was computed here", name,
                        value);
    else if (origin.source == NO_PC && origin.writer != NO_PC)
        message_note_at(message, origin.writer, "%s holds %s, which was copied here", name, value);
    else if (origin.source == NO_PC)
        message_note(message, "%s holds %s", name, value);
    if (origin.source != NO_PC)
        note_source(message, evidence, reg);
    origins_note_store(message, evidence, reg);
    if (origin.source != NO_PC && origin.writer != origin.source &&
        evidence_insn_at(evidence, origin.writer).flags & LOADS)
        message_note_at(message, origin.writer, "this loaded it into %s", name);
    if (!evidence->has_finding)
        note_callee(message, evidence, reg);
}

const struct symbol *origins_wrong_start(const struct program *program,
                                         const struct call_stack *calls, uint32_t pc)
{
    if (program->dialect->start_up.address)
        return NULL; /* it started at a label that it chose */
    const struct symbol *start = program_symbol_before(program, program->entry);
    const struct symbol *main_label = program_find_symbol(program, text_of("main"));
    if (!start || start->address != program->entry || !main_label || !main_label->code ||
        main_label->address <= start->address)
        return NULL;
    if (calls->frames.count > 0)
        pc = calls->frames.items[0].site;
    if (pc < start->address || pc >= main_label->address)
        return NULL;
    VEC_EACH(const struct statement, statement, &program->statements) {
        if (statement->address < main_label->address && statement->label == main_label)
            return NULL;
    }
    return start;
}
