/* A frame's id is its place in the trace, from 1. The macros that the run is inside come first, as
 * if they were calls, and stand for the innermost real frame. */
#include "protocol/dap/stack.h"

#include "debug/frames.h"
#include "protocol/dap/arguments.h"
#include "protocol/dap/sources.h"
#include "support/utf8.h"

enum {
    MAX_FRAMES_AT_ONCE = 10000
};

bool dap_threads(struct adapter *adapter, json_t *arguments)
{
    (void)arguments;
    return dap_respond(adapter,
                       json_pack("{s[{si ss}]}", "threads", "id", DAP_THREAD, "name", "MIPS"));
}

size_t dap_macro_depth(struct span span)
{
    size_t depth = 0;
    for (; span.expansion; span = span.expansion->site)
        depth++;
    return depth;
}

/* An edit of $pc may have taken the run out of the macros that it stopped in. */
static uint64_t macro_count(const struct adapter *adapter)
{
    size_t most = dap_macro_depth(frames_get(adapter->debugger, 0).span);
    return adapter->run.macro_depth < most ? adapter->run.macro_depth : most;
}

bool dap_select_frame(struct adapter *adapter, const json_t *arguments)
{
    uint64_t id = (uint64_t)dap_integer(adapter, arguments, "frameId", 1, INT32_MAX);
    uint64_t macros = macro_count(adapter);
    if (dap_failed(adapter))
        return false;
    return adapter->run.moving ||
           frames_select(adapter->debugger, id > macros ? id - macros - 1 : 0) ||
           dap_fail(adapter, "there is no such frame");
}

static json_t *stack_frame(struct adapter *adapter, uint64_t index, uint64_t macros)
{
    struct debug_frame frame = frames_get(adapter->debugger, index < macros ? 0 : index - macros);
    struct buffer name = {0};
    struct span line = span_outermost(frame.span);
    if (index < macros) {
        line = frame.span;
        for (uint64_t depth = dap_macro_depth(line); depth > macros - index; depth--)
            line = line.expansion->site;
        buffer_add_string(&name, "macro ");
        utf8_add_printable(&name, line.expansion->name);
    } else {
        frames_add_name(&name, adapter->launch.program, frame);
    }
    json_t *json =
        json_pack("{sI so si si so}", "id", (json_int_t)index + 1, "name", json_of_buffer(&name),
                  "line", 0, "column", line.file ? adapter->client.first_column : 0,
                  "instructionPointerReference", dap_reference_to(frame.pc));
    dap_put_line(adapter, json, "source", line);
    return json;
}

bool dap_stack_trace(struct adapter *adapter, json_t *arguments)
{
    dap_integer(adapter, arguments, "threadId", DAP_THREAD, DAP_THREAD);
    uint64_t start = (uint64_t)dap_integer(adapter, arguments, "startFrame", 0, UINT32_MAX);
    uint64_t levels = (uint64_t)dap_integer(adapter, arguments, "levels", 0, UINT32_MAX);
    if (dap_failed(adapter))
        return false;
    if (levels == 0 || levels > MAX_FRAMES_AT_ONCE)
        levels = MAX_FRAMES_AT_ONCE;
    uint64_t macros = macro_count(adapter), total = macros + frames_count(adapter->debugger);
    json_t *frames = json_array();
    for (uint64_t index = start; index < total && index < start + levels; index++)
        dap_append(adapter, frames, stack_frame(adapter, index, macros));
    return dap_respond(
        adapter, json_pack("{so sI}", "stackFrames", frames, "totalFrames", (json_int_t)total));
}

/* A client asks for this if it cannot open a file itself, as when that has been moved. */
bool dap_source(struct adapter *adapter, json_t *arguments)
{
    struct buffer path = {0};
    dap_path(adapter, &path, adapter->server.surroundings->folder,
             dap_string(adapter, dap_object(adapter, arguments, "source"), "path"));
    const struct source_file *file = dap_find_file(adapter, buffer_text(&path));
    buffer_free(&path);
    if (!file || file->text.size == 0)
        return dap_fail(adapter, "the program has no source there");
    return dap_respond(adapter, json_pack("{so}", "content", json_of_text(file->text)));
}
