#include "analysis/explain/message.h"

#include "system/syscalls.h"

#include <inttypes.h>

enum {
    LARGEST_PLAIN_NUMBER = 1 << 20
};

struct message message_begin(struct diagnostics *all, const struct program *program,
                             enum severity severity, enum code code, uint32_t pc)
{
    return (struct message){all, program, severity, code, pc};
}

void message_end(struct message *message)
{
    arena_free(&message->phrases);
}

/* Moves the text of `buffer` into the message's keeping. */
static const char *keep(struct message *message, struct buffer *buffer)
{
    const char *copy = buffer->failed ? NULL : arena_copy(&message->phrases, buffer_text(buffer));
    message->all->out_of_memory |= !copy;
    buffer_free(buffer);
    return copy ? copy : "";
}

void message_say(struct message *message, const char *format, ...)
{
    struct span span = program_span_at(message->program, message->pc);
    va_list args;
    va_start(args, format);
    message->diagnostic =
        diagnostics_vadd(message->all, message->severity, message->code, span, format, args);
    va_end(args);
    if (!span.file && program_symbol_before(message->program, message->pc))
        message_note(message, "the instruction is at %s", message_name(message, message->pc));
}

PRINTF_LIKE(4, 0)
static void remark(struct message *message, enum remark_kind kind, struct span span,
                   const char *format, va_list args)
{
    struct buffer text = {0};
    buffer_vprintf(&text, format, args);
    diagnostics_remark(message->all, message->diagnostic, kind, span, "%s", keep(message, &text));
}

void message_note(struct message *message, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    remark(message, REMARK_NOTE, NOWHERE, format, args);
    va_end(args);
}

void message_note_at(struct message *message, uint32_t pc, const char *format, ...)
{
    struct span span = span_outermost(program_span_at(message->program, pc));
    va_list args;
    va_start(args, format);
    if (span.file)
        remark(message, REMARK_NOTE, span, format, args);
    va_end(args);
}

void message_note_on(struct message *message, struct span span, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    if (span.file)
        remark(message, REMARK_NOTE, span, format, args);
    va_end(args);
}

void message_help(struct message *message, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    remark(message, REMARK_HELP, NOWHERE, format, args);
    va_end(args);
}

void message_note_store(struct message *message, struct store store, uint32_t address)
{
    const struct syscall_info *service = syscall_find(store.service);
    const char *place = message_name(message, address);
    if (service)
        message_note_at(message, store.pc, "%s put that value at %s here", service->name, place);
    else
        message_note_at(message, store.pc, "this store put that value at %s", place);
}

const char *message_name(struct message *message, uint32_t address)
{
    struct buffer name = {0};
    program_name_address(&name, message->program, address);
    return keep(message, &name);
}

const char *message_callee(struct message *message, uint32_t site)
{
    const struct statement *call = program_statement_at(message->program, site);
    return call && call->label ? call->label->name : "a function";
}

const char *message_value(struct message *message, uint32_t value)
{
    struct buffer text = {0};
    if (value + LARGEST_PLAIN_NUMBER <= 2 * LARGEST_PLAIN_NUMBER)
        buffer_printf(&text, "%" PRId32, (int32_t)value);
    else
        buffer_printf(&text, "0x%08" PRIx32, value);
    return keep(message, &text);
}

const char *message_size_name(uint32_t size)
{
    return size == 1 ? "byte" : size == 2 ? "halfword" : size == 4 ? "word" : "double";
}
