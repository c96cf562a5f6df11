#include "debug/frames.h"

#include "debug/search.h"
#include "support/search.h"
#include "support/utf8.h"

#include <inttypes.h>

uint64_t frames_count(const struct debugger *debugger)
{
    const struct machine *machine = debugger_machine(debugger);
    uint64_t known = search_depth(machine) - machine->calls.forgotten;
    /* Nothing can be said of the caller of a forgotten call, or of one that was set up. */
    bool rootless =
        machine->calls.forgotten > 0 || debugger->target.setup.preparation.return_address;
    return rootless && known > 0 ? known : known + 1;
}

/* In the delay slot of a return the call has left the machine's stack, so it is made out again. */
static struct frame returning_call(const struct machine *machine)
{
    uint32_t back = machine->now.delayed_target, site = back - 8, word = 0;
    struct frame call = {site, machine->now.pc, back, machine->reg[REG_SP]};
    if (machine_peek(machine, site, &word, sizeof word) && isa_decode(word) == INSN_JAL)
        call.callee = decode(machine->program, word, site).operands.imm;
    return call;
}

/* Finds the call that led to `depth`. False if there is none or it has been forgotten. */
static bool find_call_into(const struct machine *machine, uint64_t depth, struct frame *call)
{
    const struct call_stack *calls = &machine->calls;
    if (depth <= calls->forgotten || depth > search_depth(machine))
        return false;
    if (depth > calls_depth(calls))
        *call = returning_call(machine);
    else
        *call = calls->frames.items[depth - 1 - calls->forgotten];
    return true;
}

static struct debug_frame frame_at_depth(const struct debugger *debugger, uint64_t depth)
{
    const struct machine *machine = debugger_machine(debugger);
    const struct program *program = machine->program;
    struct debug_frame frame = {
        .number = search_depth(machine) - depth,
        .depth = depth,
        .function = program->entry,
        .pc = debugger_pc(debugger),
        .resume_pc = debugger_pc(debugger),
        .sp = machine->reg[REG_SP],
        .entry_sp = program->map.sp,
    };
    struct frame incoming, outgoing;
    if (find_call_into(machine, depth, &incoming)) {
        frame.function = incoming.callee;
        frame.entry_sp = incoming.sp;
        frame.has_caller = true;
        frame.return_address = incoming.return_address;
    }
    if (find_call_into(machine, depth + 1, &outgoing)) {
        frame.pc = outgoing.site;
        frame.resume_pc = outgoing.return_address;
        frame.sp = outgoing.sp;
    }
    frame.span = program_span_at(program, frame.pc);
    frame.in_handler = memory_map_region(&program->map, frame.pc) == REGION_KERNEL_TEXT &&
                       memory_map_region(&program->map, frame.function) != REGION_KERNEL_TEXT;
    frame.exception_pc = machine->now.fault.pc;
    frame.has_exception_pc =
        frame.in_handler && memory_map_region(&program->map, frame.exception_pc) == REGION_TEXT;
    return frame;
}

struct debug_frame frames_get(const struct debugger *debugger, uint64_t number)
{
    return frame_at_depth(debugger, search_depth(debugger_machine(debugger)) - number);
}

struct debug_frame frames_owning(const struct debugger *debugger, uint32_t address)
{
    const struct call_stack *calls = &debugger_machine(debugger)->calls;
    size_t calls_above;
    SEARCH_SORTED(calls_above, calls->frames.count, calls->frames.items[probe].sp > address);
    return frame_at_depth(debugger, calls->forgotten + calls_above);
}

struct debug_frame frames_selected(const struct debugger *debugger)
{
    return frames_get(debugger, debugger->selected_frame);
}

bool frames_select(struct debugger *debugger, uint64_t number)
{
    if (number >= frames_count(debugger) || debugger->move)
        return false;
    debugger->selected_frame = number;
    return true;
}

bool frames_in_handler(const struct debugger *debugger, uint64_t depth)
{
    return frame_at_depth(debugger, depth).in_handler;
}

void frames_add_function(struct buffer *out, const struct program *program, uint32_t address)
{
    const struct symbol *label = debug_index_function_at(program, address);
    if (label)
        utf8_add_printable(out, text_of(label->name));
    else if (address == program->entry)
        buffer_add_string(out, "the main program");
    else if (!format_label(out, program, address))
        buffer_printf(out, "0x%08" PRIx32, address);
}

void frames_add_name(struct buffer *out, const struct program *program, struct debug_frame frame)
{
    if (frame.in_handler)
        buffer_add_string(out, "the exception handler");
    else
        frames_add_function(out, program, frame.function);
}
