/* Finds arguments that do not suit their syscall: a string for a service that prints numbers, a
 * number of the wrong type, and the -1 of an open that failed. */
#include "analysis/checks/state.h"
#include "analysis/explain/files.h"

#include <inttypes.h>

enum {
    LEAST_TEXT_BYTES = 2 /* one printable byte in a buffer is as likely to be a small number */
};

static bool lists(const uint8_t regs[MAX_SYSCALL_REGS], unsigned reg)
{
    return memchr(regs, (int)reg, MAX_SYSCALL_REGS);
}

/* The syscall that left the value of `reg` in $v0, or 0. */
static uint32_t syscall_behind(const struct checks *checks, unsigned reg)
{
    uint32_t tag = checks->known.tag[reg];
    if (tag_kind(tag) != TAG_NUMBER || tag_detail(tag) == 0)
        return 0;
    return address_of_place(checks, tag_detail(tag));
}

/* The wrong service */

/* The object that $a0 points into, or NULL. */
static const struct object *argument_object(const struct checks *checks)
{
    uint32_t tag = checks->known.tag[REG_A0];
    if (tag_kind(tag) != TAG_POINTER ||
        objects_overrun(&checks->objects, tag, checks->machine->reg[REG_A0], 1))
        return NULL;
    return &checks->objects.all.items[tag_detail(tag)];
}

static bool is_declared_string(const struct checks *checks, uint32_t address)
{
    const struct datum *datum = program_datum_at(checks->program, address);
    return datum && (datum->type == DATUM_ASCII || datum->type == DATUM_ASCIIZ);
}

/* Whether `address` is in a buffer, and text has been put there. */
static bool is_filled_with_text(const struct checks *checks, uint32_t address)
{
    const struct datum *datum = program_datum_at(checks->program, address);
    uint8_t bytes[LEAST_TEXT_BYTES];
    if ((datum && datum->type != DATUM_SPACE) ||
        !machine_peek(checks->machine, address, bytes, sizeof bytes))
        return false;
    for (size_t i = 0; i < sizeof bytes; i++) {
        if (bytes[i] != '\n' && (bytes[i] < ' ' || bytes[i] > '~'))
            return false;
    }
    return true;
}

/* Whether the line that set $a0 names the label at `address`, and no other line does. */
static bool is_named_only_for_a0(const struct checks *checks, uint32_t address)
{
    const struct statement *setter =
        program_statement_at(checks->program, checks->known.writer[REG_A0]);
    if (!setter || !setter->label || setter->label->address != address)
        return false;
    size_t uses = 0;
    VEC_EACH(const struct statement, statement, &checks->program->statements)
        uses += statement->label && statement->label->address == address;
    return uses == 1;
}

/* A program may print an address on purpose. It does not if $v0 is only left over, or if the string
 * is declared for this one line. */
static bool is_meant_for_print_string(const struct checks *checks, struct service_call before,
                                      bool left_over)
{
    struct service_call call = checks->known.service;
    bool declared = is_declared_string(checks, call.a0);
    if (!declared && !is_filled_with_text(checks, call.a0))
        return false;
    switch (call.number) {
    case SYSCALL_print_char:
        return true;
    case SYSCALL_print_int:
        return left_over || (declared && is_named_only_for_a0(checks, call.a0));
    case SYSCALL_print_hex:
    case SYSCALL_print_binary:
    case SYSCALL_print_unsigned:
        return left_over && declared;
    case SYSCALL_print_float:
    case SYSCALL_print_double:
        return left_over && call.a0 != before.a0 && call.f12 == before.f12;
    default:
        return false;
    }
}

static void check_service(struct checks *checks, struct service_call before)
{
    struct service_call call = checks->known.service;
    if (!argument_object(checks))
        return;
    bool left_over = before.number == call.number && syscall_behind(checks, REG_V0) == before.pc;
    bool string = is_meant_for_print_string(checks, before, left_over);
    struct message message;
    if ((!string && call.number != SYSCALL_print_char) ||
        !checks_report_begin(checks, CHECK_WRONG_SERVICE, &message))
        return;
    const char *service = running_service(checks)->name, *name = message_name(&message, call.a0);
    if (string)
        message_say(&message, "this is %s, but $a0 holds the address of the string at %s", service,
                    name);
    else
        message_say(&message, "%s needs a character, but $a0 holds the address of %s", service,
                    name);
    if (left_over)
        message_note_at(&message, before.pc, "$v0 still holds %" PRIu32 " from this %s",
                        call.number, service);
    else if (checks->known.writer[REG_V0] == before.pc && syscall_find(before.number))
        message_note_at(&message, before.pc, "$v0 holds %" PRIu32 ", the result of this %s",
                        call.number, syscall_find(before.number)->name);
    else
        message_note_at(&message, checks->known.writer[REG_V0], "$v0 was set to %" PRIu32 " here",
                        call.number);
    if (string)
        message_help(&message, "print_string needs li $v0, 4 before its syscall");
    if (call.number == SYSCALL_print_char)
        message_help(&message, "to print one character, load it with lb");
    checks_report_end(checks, &message);
}

/* A failed open */

static void check_descriptor(struct checks *checks)
{
    uint32_t open = syscall_behind(checks, REG_A0);
    if (checks->machine->reg[REG_A0] != UINT32_MAX || open == 0)
        return;
    for (size_t i = 0; i < MAX_FAILED_OPENS; i++) {
        const struct failed_open *failed = &checks->known.failed_opens[i];
        if (failed->pc != open)
            continue;
        checks->known.tag[REG_A0] = PLAIN_TAG;
        struct message message;
        if (!checks_report_begin(checks, CHECK_FAILED_OPEN, &message))
            return;
        message_say(&message, "%s does nothing: its descriptor is the -1 of an open that failed",
                    running_service(checks)->name);
        explain_failed_open(&message, failed);
        message_help(&message, "after an open, test $v0 with bltz");
        checks_report_end(checks, &message);
        return;
    }
}

static void remember_failed_open(struct checks *checks)
{
    struct failed_open *all = checks->known.failed_opens;
    memmove(all + 1, all, (MAX_FAILED_OPENS - 1) * sizeof *all);
    all[0] = checks->process->state.failed_open;
}

void services_check(struct checks *checks, const struct syscall_info *info,
                    struct service_call before)
{
    uint32_t number = checks->known.service.number;
    if (lists(info->reads, REG_F12 + 1))
        formats_check_float(checks, REG_F12, NUMBER_DOUBLE);
    else if (lists(info->reads, REG_F12))
        formats_check_float(checks, REG_F12, NUMBER_SINGLE);
    else if (number == SYSCALL_print_int)
        formats_check_integer(checks, REG_A0);
    else if (number == SYSCALL_show_int)
        formats_check_integer(checks, REG_A1);
    else if (number == SYSCALL_read || number == SYSCALL_write)
        check_descriptor(checks);
    check_service(checks, before);
}

void services_finish(struct checks *checks, const struct syscall_info *info)
{
    struct service_call call = checks->known.service;
    uint32_t *tag = checks->known.tag;
    if (lists(info->writes, REG_F0 + 1)) {
        tag[REG_F0] = DOUBLE_LOW_TAG;
        tag[REG_F0 + 1] = DOUBLE_HIGH_TAG;
    } else if (lists(info->writes, REG_F0)) {
        tag[REG_F0] = SINGLE_TAG;
    }
    bool failed = call.number == SYSCALL_open && checks->machine->reg[REG_V0] == UINT32_MAX;
    if (failed)
        remember_failed_open(checks);
    if (failed || !lists(info->writes, REG_V0))
        tag[REG_V0] = tag_make(TAG_NUMBER, place_of(checks, call.pc));
}
