/* Explains a load or store that is misaligned or outside the program's data. */
#include "analysis/explain/causes.h"
#include "diagnostics/fix.h"
#include "system/devices/devices.h"

#include <inttypes.h>

enum {
    NEAR = 1 << 16,      /* to the edge of a region, in bytes */
    MAX_FRAME = 1 << 28, /* a $sp that is further below the stack was not lowered, but lost */
};

/* The register in the source line that gave the address, or REG_ZERO. */
static unsigned address_register(const struct evidence *evidence)
{
    const struct syscall_info *service = current_service(evidence);
    uint32_t address = evidence->now.fault.address, number = evidence->reg[REG_V0];
    if (service) {
        bool second = number == SYSCALL_read || number == SYSCALL_write ||
                      (number == SYSCALL_string_dialog && evidence->now.fault.store) ||
                      (number == SYSCALL_show_string &&
                       address - evidence->reg[REG_A1] < address - evidence->reg[REG_A0]);
        return second ? REG_A1 : REG_A0;
    }
    /* label($t0) adds $t0 to $at just before the access. */
    const struct statement *statement = program_statement_at(evidence->program, evidence->now.pc);
    if (evidence->insn.operands.s != REG_AT || !statement || !statement->pseudo)
        return evidence->insn.operands.s;
    for (uint32_t pc = statement->address; pc < evidence->now.pc; pc += 4) {
        struct decoded insn = evidence_insn_at(evidence, pc);
        if (insn.insn == INSN_ADDU)
            return insn.operands.s == REG_AT ? insn.operands.t : insn.operands.s;
    }
    return REG_ZERO;
}

static const struct symbol *label_operand(const struct evidence *evidence, uint32_t pc)
{
    const struct statement *statement = program_statement_at(evidence->program, pc);
    return statement ? statement->label : NULL;
}

/* Says what was tried, and then `why` it cannot be. */
static void say_access(struct message *message, const struct evidence *evidence, const char *why)
{
    const struct fault *fault = &evidence->now.fault;
    const struct syscall_info *service = current_service(evidence);
    const char *name = message_name(message, fault->address);
    struct buffer place = {0};
    buffer_printf(&place, name[0] == '0' ? "0x%08" PRIx32 : "0x%08" PRIx32 " (%s)", fault->address,
                  name);
    if (service)
        message_say(message, "%s cannot %s %s, %s", service->name,
                    fault->store ? "write to" : "read from", buffer_string(&place), why);
    else
        message_say(message, "cannot %s a %s at %s, %s", fault->store ? "store" : "load",
                    message_size_name(fault->size), buffer_string(&place), why);
    buffer_free(&place);
}

static void suggest_alignment(struct message *message, const struct symbol *label, uint32_t size)
{
    int power = 0;
    while (1U << power < size)
        power++;
    message_help(message, "put .align %d on the line before %s", power, label->name);

    /* The symbols of an ELF file may have lines without their text. */
    if (span_text(label->span).size == 0)
        return;
    struct fix_draft draft = fix_begin(message->all, message->diagnostic);
    fix_replace(&draft, span_line_start(label->span), ".align %d\n", power);
    fix_offer(&draft, "Add '.align %d' above %s", power, label->name);
}

static void explain_misaligned(struct message *message, const struct evidence *evidence)
{
    const struct fault *fault = &evidence->now.fault;
    uint32_t size = fault->size;
    if (size == 8 && evidence->program->dialect->loose_doubles)
        size = 4;
    unsigned reg = address_register(evidence);
    message->code = CODE_MISALIGNED;
    say_access(message, evidence,
               size == 2   ? "which is not a multiple of 2"
               : size == 4 ? "which is not a multiple of 4"
                           : "which is not a multiple of 8");

    const char *device = devices_byte_register(&evidence->program->map, fault->address);
    if (device) {
        message_help(message, "%s of Digital Lab Sim is one byte: use %s", device,
                     fault->store ? "sb" : "lb or lbu");
        return;
    }
    const struct symbol *label = program_symbol_before(evidence->program, fault->address);
    const struct datum *datum = program_datum_at(evidence->program, fault->address);
    bool bytes = datum && (datum->type == DATUM_BYTE || datum->type == DATUM_ASCII ||
                           datum->type == DATUM_ASCIIZ);
    if (datum && label && !bytes && label->address % size != 0) {
        message_note_on(message, label->span,
                        "%s starts at 0x%08" PRIx32 ", straight after the "
                        "data before it",
                        label->name, label->address);
        suggest_alignment(message, label, size);
        return;
    }
    origins_note(message, evidence, reg);
    if (bytes && label)
        message_help(message, "%s holds bytes: use %s, or declare it with .word", label->name,
                     fault->store ? "sb" : "lb or lbu");
    else if (reg == REG_SP)
        message_help(message, "keep $sp, and every offset from it, a multiple of %" PRIu32, size);
    else if (reg == REG_ZERO ||
             (!label_operand(evidence, fault->pc) && evidence->reg[reg] % size == 0))
        message_help(message, "an offset counts bytes, so the next %s is at offset %" PRIu32,
                     message_size_name(size), size);
    else
        message_help(message,
                     "a %s takes %" PRIu32 " bytes: step an address by %" PRIu32
                     ", and multiply an index by %" PRIu32,
                     message_size_name(size), size, size, size);
}

static bool overflows_stack(const struct evidence *evidence)
{
    const struct memory_map *map = &evidence->program->map;
    uint32_t floor = map->regions[REGION_STACK].first, address = evidence->now.fault.address;
    uint32_t sp = evidence->reg[REG_SP];
    return floor - address - 1 < MAX_FRAME && address - sp + NEAR < 2 * NEAR &&
           (!map->compact || address_register(evidence) == REG_SP);
}

static void explain_stack_overflow(struct message *message, const struct evidence *evidence)
{
    struct range stack = evidence->program->map.regions[REGION_STACK];
    uint64_t depth = calls_depth(&evidence->calls);
    uint32_t kib = (stack.last - stack.first + 1) / 1024;
    message->code = CODE_STACK_OVERFLOW;
    if (depth >= DEEP_RECURSION) {
        message_say(message,
                    "the stack is full (%" PRIu32 " KiB), with %" PRIu64
                    " calls that have not returned",
                    kib, depth);
        message_help(message,
                     "check that %s has a base case, and that every call gets closer to it",
                     message_name(message, middle_call(evidence)->callee));
        return;
    }
    message_say(message, "the stack is full (%" PRIu32 " KiB)", kib);
    message_note_at(message, evidence->origins[REG_SP].writer, "$sp was last moved here");
    if (!evidence->calls.kept)
        message_help(message, "look for a recursion with no base case, or a push with no pop");
    else
        message_help(message, "add back to $sp all that is subtracted from it, on every pass of a "
                              "loop and before every return");
}

/* Says that a value was taken for an address, if so, with the fix. */
static bool advise_on_value(struct message *message, const struct evidence *evidence, unsigned reg)
{
    struct origin origin = evidence->origins[reg];
    const struct symbol *label = label_operand(evidence, origin.source);
    const struct syscall_info *service = current_service(evidence);
    bool printing = service && evidence->reg[REG_V0] == SYSCALL_print_string;
    if (origins_never_set(evidence, reg) && reg == REG_A1 && !service &&
        evidence->calls.frames.count == 0)
        message_help(message,
                     "if $a1 is meant to list the program's arguments, give some after --");
    else if (origins_never_set(evidence, reg))
        message_help(message, "put an address in %s first, as with la %s, label", reg_name(reg),
                     reg_name(reg));
    else if (origin.address != NO_PC && label && evidence->reg[reg] != 0)
        message_help(message, "%s loads what is stored at %s; for its address, use la",
                     isa_insns[evidence_insn_at(evidence, origin.source).insn].mnemonic,
                     label->name);
    else if (printing)
        message_help(message,
                     "print_string needs the address of a string, from la; for a number use "
                     "print_int (syscall 1), or for a character print_char (syscall 11)");
    else if (origin.address != NO_PC && evidence->reg[reg] == 0)
        message_help(message, "0 is a null pointer: test for it with beqz before following it");
    else if (service)
        message_help(message, "%s (syscall %" PRIu32 ") will %s", service->name,
                     evidence->reg[REG_V0], service->description);
    else
        return false;
    return true;
}

static void advise_on_bad_address(struct message *message, const struct evidence *evidence,
                                  unsigned reg)
{
    const struct memory_map *map = &evidence->program->map;
    struct range data = map->regions[REGION_DATA];
    uint32_t address = evidence->now.fault.address;
    const struct symbol *label = label_operand(evidence, evidence->now.pc);
    const struct symbol *pointee = label_operand(evidence, evidence->origins[reg].source);
    if (!label && pointee && evidence->origins[reg].address == NO_PC)
        label = pointee;

    if (label && label->code) {
        message_note_on(message, label->span, "%s is declared in .text", label->name);
        message_help(message, "data belongs after a .data line");
    } else if (address - map->regions[REGION_STACK].last - 1 < NEAR) {
        message_help(message, "this is above the top of the stack: more was popped than pushed");
    } else if (address - data.last - 1 < NEAR || data.first - address - 1 < NEAR) {
        message_help(message, "a loop has run far past the %s of %s; check its test",
                     address > data.last ? "end" : "start", label ? label->name : "its array");
    } else if (range_has(data, address) && evidence->program->dialect->data_ends_at_heap) {
        message_help(message,
                     "in %s, memory beyond the data can be used only once sbrk has given it; "
                     "check the loop's end, and the size that sbrk was asked for",
                     evidence->program->dialect->title);
    } else if (label_operand(evidence, evidence->now.pc) && reg != REG_ZERO) {
        message_help(message, "in %s(%s), the register must hold an offset within %s",
                     label_operand(evidence, evidence->now.pc)->name, reg_name(reg),
                     label_operand(evidence, evidence->now.pc)->name);
    } else if (reg == REG_ZERO && !map->compact && !evidence->program->dialect->one_memory_map &&
               range_has(memory_maps[MAP_COMPACT_DATA_AT_ZERO].regions[REGION_DATA], address)) {
        message_help(message, "a number here is an address, not a value: use li for a constant, or "
                              "--memory CompactDataAtZero for data at 0");
    } else if (!advise_on_value(message, evidence, reg)) {
        message_help(message, "an address must start from a label (la), from $sp or from sbrk");
    }
}

void explain_access(struct message *message, const struct evidence *evidence)
{
    const struct fault *fault = &evidence->now.fault;
    enum region region = memory_map_region(&evidence->program->map, fault->address);
    bool in_code = region_is_text(region);
    bool in_statement = program_statement_at(evidence->program, fault->address);
    if (fault->trap == TRAP_MISALIGNED && region != REGION_NONE && !in_code) {
        explain_misaligned(message, evidence);
        return;
    }
    if (fault->trap == TRAP_BAD_ADDRESS && overflows_stack(evidence)) {
        explain_stack_overflow(message, evidence);
        return;
    }
    /* An address that is both misaligned and nowhere would be no better for being aligned. */
    unsigned reg = address_register(evidence);
    message->code = CODE_BAD_ADDRESS;
    say_access(message, evidence,
               in_statement ? "which is in the program's code"
                            : "which is outside the program's memory");
    origins_note(message, evidence, reg);
    const struct syscall_info *service = current_service(evidence);
    if (service && evidence->last_syscall != evidence->now.pc)
        message_note_at(message, evidence->last_syscall, "$v0 still holds %" PRIu32 " from this %s",
                        evidence->reg[REG_V0], service->name);
    advise_on_bad_address(message, evidence, reg);
}
