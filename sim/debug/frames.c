#include "debug/frames.h"

#include "support/search.h"
#include "support/utf8.h"

#include <inttypes.h>

uint64_t frames_count(const struct debugger *debugger)
{
    const struct call_stack *calls = &debugger_machine(debugger)->calls;
    /* Nothing can be said of the caller of a forgotten call, or of one that was set up. */
    bool rootless = calls->forgotten > 0 || debugger->target.setup.preparation.calls_function;
    if (rootless && calls->frames.count > 0)
        return calls->frames.count;
    return calls->frames.count + 1;
}

/* The call that led to `depth`, or NULL if there is none or it has been forgotten. */
static const struct frame *call_into(const struct call_stack *calls, uint64_t depth)
{
    if (depth <= calls->forgotten || depth > calls_depth(calls))
        return NULL;
    return &calls->frames.items[depth - 1 - calls->forgotten];
}

static struct debug_frame frame_at_depth(const struct debugger *debugger, uint64_t depth)
{
    const struct machine *machine = debugger_machine(debugger);
    const struct program *program = machine->program;
    struct debug_frame frame = {
        .number = calls_depth(&machine->calls) - depth,
        .depth = depth,
        .function = program->entry,
        .pc = debugger_pc(debugger),
        .resume_pc = debugger_pc(debugger),
        .sp = machine->reg[REG_SP],
        .entry_sp = program->map.sp,
    };
    const struct frame *incoming = call_into(&machine->calls, depth);
    if (incoming) {
        frame.function = incoming->callee;
        frame.entry_sp = incoming->sp;
        frame.has_caller = true;
        frame.return_address = incoming->return_address;
    }
    const struct frame *outgoing = call_into(&machine->calls, depth + 1);
    if (outgoing) {
        frame.pc = outgoing->site;
        frame.resume_pc = outgoing->return_address;
        frame.sp = outgoing->sp;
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
    return frame_at_depth(debugger, calls_depth(&debugger_machine(debugger)->calls) - number);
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
