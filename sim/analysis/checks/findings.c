/* Puts findings into words: what went wrong, the line that caused it, and the likely fix. */
#include "analysis/checks/state.h"
#include "analysis/explain/causes.h"
#include "analysis/explain/explain.h"

#include <inttypes.h>

enum {
    MAX_FINDINGS = 100,
    MAX_DAMAGE_NOTES = 3,
};

static bool is_fatal(const struct checks *checks, enum check check)
{
    return checks->options.fatal >> check & 1;
}

/* Whether a finding at `pc` should be reported. From now on it is no longer news. */
static bool is_news(struct checks *checks, enum check check, uint32_t pc)
{
    if (!(checks->options.enabled >> check & 1) || shadow_mark(&checks->shadow, pc, 1U << check))
        return false;
    const struct statement *statement = program_statement_at(checks->program, pc);
    if (statement && checks->program->exception_file &&
        span_outermost(statement->span).file == checks->program->exception_file)
        return false; /* a course's runtime has its own conventions, and is not the user's to mend
                       */
    if (statement && statement->address != pc &&
        shadow_mark(&checks->shadow, statement->address, 1U << check))
        return false;
    return checks->known.finding_count < MAX_FINDINGS || is_fatal(checks, check);
}

static struct message open_finding(struct checks *checks, enum check check, uint32_t pc)
{
    if (is_fatal(checks, check) || checks->options.stop_at_warnings)
        machine_request_stop(checks->machine);
    return message_begin(checks->findings, checks->program,
                         is_fatal(checks, check) ? SEVERITY_ERROR : SEVERITY_WARNING,
                         check_code(check), pc);
}

static void close_finding(struct checks *checks, struct message *message)
{
    if (++checks->known.finding_count == MAX_FINDINGS)
        message_note(message, "that makes %d findings; no more warnings are given", MAX_FINDINGS);
    message_end(message);
}

bool checks_report_begin(struct checks *checks, enum check check, struct message *message)
{
    if (!is_news(checks, check, checks->known.pc))
        return false;
    *message = open_finding(checks, check, checks->known.pc);
    return true;
}

void checks_report_end(struct checks *checks, struct message *message)
{
    explain_calls(checks->findings, message->diagnostic, checks->program, &checks->machine->calls,
                  checks->known.pc);
    close_finding(checks, message);
}

/* Bad values */

static enum check check_for(uint32_t tag)
{
    return tag_kind(tag) == TAG_UNSET   ? CHECK_UNINIT_REGISTER
           : tag_kind(tag) == TAG_STALE ? CHECK_STALE_REGISTER
                                        : CHECK_UNINIT_MEMORY;
}

/* Names the service, if it is a syscall that uses the bad value of `reg`. */
static void note_service(struct checks *checks, struct message *message, unsigned reg)
{
    const struct syscall_info *service = running_service(checks);
    if (service && reg != REG_V0)
        message_note(message, "%s (syscall %" PRIu32 ") will %s", service->name,
                     checks->known.service.number, service->description);
}

static const char *memory_phrase(uint32_t tag)
{
    return tag_kind(tag) == TAG_HEAP ? "heap memory that was never written"
           : tag_kind(tag) == TAG_STACK
               ? "stack memory that was never written"
               : "stack memory left over from a function that has returned";
}

/* True if the argument is missing because nothing called the function that needs it. */
static bool advise_on_wrong_start(struct checks *checks, struct message *message)
{
    const struct symbol *start =
        origins_wrong_start(checks->program, &checks->machine->calls, message->pc);
    if (start)
        message_help(message,
                     "the program started in %s, because that comes before main: move main to the "
                     "top of .text",
                     start->name);
    return start != NULL;
}

static void describe_unset(struct checks *checks, struct message *message, unsigned reg)
{
    const struct syscall_info *service = running_service(checks);
    unsigned unset = tag_detail(checks->known.tag[reg]);
    const char *name = reg_name(unset);
    if (reg == REG_FLAGS)
        message_say(message, "this tests a condition flag, but no comparison has set one");
    else if (unset != reg)
        message_say(message, "%s holds a copy of %s, which was never set", reg_name(reg), name);
    else if (service)
        message_say(message, "%s needs %s, which was never set", service->name, name);
    else
        message_say(message, "%s is used here, but was never set", name);
    if (unset != reg) {
        message_note_at(message, checks->known.writer[reg], "%s got it here", reg_name(reg));
        stores_note(checks, message, reg);
        note_service(checks, message, reg);
    }

    bool argument = unset >= REG_A0 && unset <= REG_A3;
    if (argument && advise_on_wrong_start(checks, message))
        return;
    if (unset == REG_FLAGS)
        message_help(message, "compare first, with c.eq.s, c.lt.s, c.le.s or their .d forms");
    else if (unset == REG_FP)
        message_help(message, "nothing sets $fp for you: start a frame with move $fp, $sp");
    else if (unset >= REG_HI)
        message_help(message, "only mult, div and their kin set hi and lo");
    else if (unset >= REG_F0 && unset % 2 == 1 && !tag_is_bad(checks->known.tag[unset - 1]))
        message_help(message,
                     "a double fills both %s and %s: make one from a single with cvt.d.s, or from "
                     "an integer with cvt.d.w",
                     reg_name(unset - 1), name);
    else if (unset >= REG_F0)
        message_help(message, "load %s first; to copy a register, use mov.s or mov.d", name);
    else if (service && unset == reg)
        message_help(message, "%s (syscall %" PRIu32 ") will %s", service->name,
                     checks->known.service.number, service->description);
    else if (argument && checks->known.depth > 0)
        message_help(message, "%s is an argument, so the caller sets it before jal", name);
    else if ((unset == REG_V0 || unset == REG_V1) && checks->known.returned_to != 0)
        message_help(message, "a function must set %s on every way to its jr $ra", name);
    else
        message_help(message, "give it a value first, even if that is 0: li %s, 0", name);
}

static void describe_stale(struct checks *checks, struct message *message, unsigned reg)
{
    uint32_t site = address_of_place(checks, tag_detail(checks->known.tag[reg]));
    const char *name = reg_name(reg), *callee = message_callee(message, site);
    if (checks->options.strict)
        message_say(message, "%s is read after a call to %s, which is free to change it", name,
                    callee);
    else
        message_say(message, "%s is read after a call to %s, which overwrote it", name, callee);
    message_note_at(message, site, "the call is here");
    message_note_at(message, checks->known.writer[reg], "%s was last written here", name);
    note_service(checks, message, reg);
    if (reg >= REG_HI)
        message_help(message, "use mfhi and mflo before the call");
    else if (reg >= REG_F0)
        message_help(message, "keep the value in $f20-$f31 or on the stack; a result goes in $f0");
    else
        message_help(message, "keep the value in $s0-$s7 or on the stack; a result goes in $v0");
}

static void describe_unwritten(struct checks *checks, struct message *message, unsigned reg)
{
    uint32_t tag = checks->known.tag[reg];
    bool partly = (tag & BAD_BYTES) != BAD_BYTES;
    message_say(message, "%s is used here, but %scomes from %s", reg_name(reg),
                partly ? "part of it " : "", memory_phrase(tag));
    message_note_at(message, address_of_place(checks, tag_detail(tag)), "it was loaded here");
    stores_note(checks, message, reg);
    note_service(checks, message, reg);
    if (partly)
        message_help(message,
                     "load it with the size that it was stored with: lb after sb, lh after sh");
    else if (tag_kind(tag) == TAG_HEAP)
        message_help(message, "store to each part of a block from sbrk before loading it");
    else
        message_help(message, "check that the load has the same offset, and the same $sp, as the "
                              "store that it is meant to match");
}

void checks_report_bad_register(struct checks *checks, unsigned reg)
{
    enum check check = check_for(checks->known.tag[reg]);
    struct message message;
    if (!checks_report_begin(checks, check, &message))
        return;
    if (check == CHECK_UNINIT_REGISTER)
        describe_unset(checks, &message, reg);
    else if (check == CHECK_STALE_REGISTER)
        describe_stale(checks, &message, reg);
    else
        describe_unwritten(checks, &message, reg);
    checks_report_end(checks, &message);
}

void checks_report_bad_byte(struct checks *checks, uint32_t address, uint32_t tag)
{
    enum check check = check_for(tag);
    struct message message;
    if (!checks_report_begin(checks, check, &message))
        return;
    const char *service = running_service(checks)->name, *name = message_name(&message, address);
    if (check == CHECK_UNINIT_REGISTER) {
        message_say(&message, "%s reads the byte at %s, a copy of %s, which was never set", service,
                    name, reg_name(tag_detail(tag)));
    } else if (check == CHECK_STALE_REGISTER) {
        message_say(&message, "%s reads the byte at %s, saved from a register after a call",
                    service, name);
        message_note_at(&message, address_of_place(checks, tag_detail(tag)), "the call is here");
    } else {
        message_say(&message, "%s reads the byte at %s, from %s", service, name,
                    memory_phrase(tag));
        message_help(&message, "end a string that you build with a NUL: sb $zero, ...");
    }
    checks_report_end(checks, &message);
}

/* Overruns */

static void advise_on_overrun(struct checks *checks, struct message *message,
                              const struct object *object, const struct access *access)
{
    const struct syscall_info *service = running_service(checks);
    const struct datum *last =
        program_datum_at(checks->program, object->address + object->size - 1);
    uint32_t number = checks->known.service.number;
    uint32_t room = access->size > 0 ? object->size / access->size : 0;
    if (access->address < object->address)
        message_help(message,
                     "the first element is at offset 0; check the index or the loop's end");
    else if (service && (access->store || number == SYSCALL_write))
        message_help(message, "the length given to %s must not be more than the buffer's size",
                     service->name);
    else if (!access->store && access->size == 1 && last && last->type == DATUM_ASCII)
        message_help(message, ".ascii puts no NUL at the end of a string; use .asciiz");
    else if (number == SYSCALL_print_string && service && last && last->type != DATUM_SPACE &&
             last->type != DATUM_ASCIIZ)
        message_help(message, "print_string prints up to a NUL, so declare its text with .asciiz");
    else if (service)
        message_help(message, "a string must end with a NUL byte, and needs room for it");
    else if (room == 0)
        message_help(message, "use a load or store of the size that was declared");
    else
        message_help(message,
                     "it has room for %" PRIu32 " %s%s, the last at offset %" PRIu32
                     "; check the index, the loop's end and the size",
                     room, message_size_name(access->size), text_plural(room),
                     (room - 1) * access->size);
}

void checks_report_overrun(struct checks *checks, uint32_t tag, const struct access *access)
{
    /* Reading back what has overflowed is the same mistake. */
    if (access->store)
        checks->known.overwritten = tag;
    if ((!access->store && checks->known.overwritten == tag) ||
        !is_news(checks, CHECK_OVERRUN, checks->known.pc))
        return;
    const struct object *object = &checks->objects.all.items[tag_detail(tag)];
    const struct symbol *label = tag_detail(tag) < checks->objects.label_count
                                     ? checks->program->symbols.items[object->maker]
                                     : NULL;
    const struct syscall_info *service = running_service(checks);
    struct message message = open_finding(checks, CHECK_OVERRUN, checks->known.pc);
    message_say(&message, "%s %s %s of %s, at offset %" PRId32 " of its %" PRIu32 " byte%s",
                service ? service->name : "this", access->store ? "writes" : "reads",
                access->address < object->address ? "before the start" : "past the end",
                label ? message_name(&message, label->address) : "a heap block",
                (int32_t)(access->address - object->address), object->size,
                text_plural(object->size));
    if (label)
        message_note_on(&message, label->span, "%s is declared here", label->name);
    else
        message_note_at(&message, object->maker, "the block was made here, by sbrk");

    uint32_t end = access->address + (access->address < object->address ? 0 : access->size - 1);
    const struct symbol *victim = program_symbol_before(checks->program, end);
    if (victim && victim != label && program_datum_at(checks->program, end))
        message_note(&message, "that memory belongs to %s", victim->name);
    advise_on_overrun(checks, &message, object, access);
    checks_report_end(checks, &message);
}

/* Arithmetic and the end of the code */

void checks_report_zero_divisor(struct checks *checks, unsigned reg)
{
    struct message message;
    if (!checks_report_begin(checks, CHECK_DIVIDE_BY_ZERO, &message))
        return;
    message_say(&message, "division by zero, which leaves hi and lo as they were");
    if (reg > REG_AT) {
        message_note_at(&message, checks->known.writer[reg], "%s became 0 here", reg_name(reg));
        stores_note(checks, &message, reg);
    }
    message_help(&message, "test the divisor with beqz before dividing");
    checks_report_end(checks, &message);
}

/* The innermost call, or NULL. */
static const struct frame *current_call(const struct checks *checks)
{
    return checks->known.depth > 0 ? &VEC_LAST(&checks->activations)->call : NULL;
}

void checks_report_fall_through(struct checks *checks, uint32_t pc)
{
    if (!is_news(checks, CHECK_FALL_THROUGH, pc))
        return;
    struct message message = open_finding(checks, CHECK_FALL_THROUGH, pc);
    const struct frame *call = current_call(checks);
    if (machine_fetch(checks->machine, pc)->insn == INSN_JR) {
        message_say(&message, "this jumps to 0x%08" PRIx32 ", beyond the end of the code",
                    checks->machine->now.pc);
        message_help(&message, "the register must hold the address of an instruction, as from la");
    } else if (call) {
        message_say(&message, "%s runs off the end of the code, and never returns",
                    message_name(&message, call->callee));
        message_note_at(&message, call->site, "it was called here");
        if (call->return_address == checks->program->entry_link)
            message_help(&message, "end it with jr $ra, or with li $v0, 10 and syscall");
        else
            message_help(&message, "end a function with jr $ra");
    } else {
        message_say(&message, "the program runs off the end of its code");
        message_help(&message, "end it with li $v0, 10 and syscall");
    }
    close_finding(checks, &message);
}

/* Returns */

static void advise_on_overwritten_save(struct message *message)
{
    message_help(message, "each function needs room of its own: lower $sp by enough for all that "
                          "it stores, and keep every offset and buffer within that");
}

void checks_report_saved_registers(struct checks *checks, uint32_t pc,
                                   const struct change changes[], size_t count)
{
    if (!is_news(checks, CHECK_SAVED_REGISTER, pc))
        return;
    struct buffer names = {0};
    for (size_t i = 0; i < count; i++)
        buffer_printf(&names, "%s%s", list_separator(i, count), reg_name(changes[i].reg));
    struct message message = open_finding(checks, CHECK_SAVED_REGISTER, pc);
    message_say(&message, "%s returns with %s changed",
                message_name(&message, current_call(checks)->callee), buffer_string(&names));

    bool reloaded = false, overwritten = false;
    for (size_t i = 0; i < count && i < MAX_DAMAGE_NOTES; i++) {
        unsigned reg = changes[i].reg;
        uint32_t last = checks->known.writer[reg];
        const struct decoded *insn = machine_fetch(checks->machine, last);
        struct movement load = checks->known.loaded[reg];
        bool from_stack = last != changes[i].pc && insn && insn->operands.s == REG_SP;
        if (load.pc == last && (from_stack || load.address == changes[i].saved.address)) {
            overwritten |= stores_note_reload(checks, &message, reg, changes[i].saved);
            reloaded = true;
        } else {
            message_note_at(&message, changes[i].pc, "%s is overwritten here", reg_name(reg));
        }
    }
    if (overwritten)
        advise_on_overwritten_save(&message);
    else if (reloaded)
        message_help(&message, "restore each register from the offset that it was saved at");
    else if (current_call(checks)->return_address == checks->program->entry_link)
        message_help(&message,
                     "the start-up code calls it like any other function: save and restore %s, or "
                     "end with li $v0, 10 and syscall",
                     buffer_string(&names));
    else
        message_help(&message,
                     "the caller may rely on %s: save %s on the stack first, and restore %s before "
                     "returning",
                     buffer_string(&names), count > 1 ? "them" : "it", count > 1 ? "them" : "it");
    buffer_free(&names);
    close_finding(checks, &message);
}

void checks_report_stack_pointer(struct checks *checks, uint32_t pc, const struct change *change)
{
    if (!is_news(checks, CHECK_STACK_POINTER, pc))
        return;
    const struct frame *call = current_call(checks);
    uint32_t sp = checks->machine->reg[REG_SP], last = checks->known.writer[REG_SP];
    struct message message = open_finding(checks, CHECK_STACK_POINTER, pc);
    message_say(&message, "%s returns with $sp %" PRIu32 " bytes %s than when it was called",
                message_name(&message, call->callee), sp < call->sp ? call->sp - sp : sp - call->sp,
                sp < call->sp ? "lower" : "higher");
    message_note_at(&message, change->pc, "$sp is %smoved here",
                    last != change->pc ? "first " : "");
    if (last != change->pc)
        message_note_at(&message, last, "and last moved here");
    message_help(&message, "add back to $sp exactly what was subtracted, on every way to jr $ra");
    close_finding(checks, &message);
}

void checks_report_return_address(struct checks *checks, struct transfer jump)
{
    if (!is_news(checks, CHECK_RETURN_ADDRESS, jump.pc))
        return;
    const struct frame *call = current_call(checks);
    uint32_t writer = checks->known.writer[REG_RA];
    struct message message = open_finding(checks, CHECK_RETURN_ADDRESS, jump.pc);
    if (!call) {
        message_say(&message, "jr $ra has no call to return from");
        message_note_at(&message, writer, "$ra is left over from here");
        message_help(&message, "end the main program with li $v0, 10 and syscall, and enter a "
                               "function only with jal");
        close_finding(checks, &message);
        return;
    }
    const char *function = message_name(&message, call->callee);
    const struct decoded *insn = machine_fetch(checks->machine, writer);
    unsigned flags = insn ? insn->flags : 0;
    message_say(&message, "%s returns to %s, not to its caller", function,
                message_name(&message, jump.target));
    bool overwritten = false;
    if (flags & LOADS)
        overwritten = stores_note_reload(checks, &message, REG_RA, checks->known.saved[REG_RA]);
    else if (flags & LINKS)
        message_note_at(&message, writer, "this call overwrote $ra");
    else
        message_note_at(&message, writer, "$ra was overwritten here");
    message_note_at(&message, call->site, "%s was called here", function);
    if (overwritten)
        advise_on_overwritten_save(&message);
    else if (flags & LOADS && checks->known.drift != VEC_LAST(&checks->activations)->drift)
        message_help(&message, "a function that %s called left $sp wrong; mend that first",
                     function);
    else if (flags & LOADS)
        message_help(&message, "save $ra before any jal, and reload it from the same place: check "
                               "the offset, and that $sp is what it was");
    else
        message_help(&message,
                     "save $ra on the stack at the start of %s, and restore it before "
                     "jr $ra",
                     function);
    close_finding(checks, &message);
}
