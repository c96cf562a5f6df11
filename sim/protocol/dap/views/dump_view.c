/* MARS's dumps of the memory, as it is at the present step. */
#include "protocol/dap/views/cells.h"

#include "protocol/dap/base64.h"
#include "session/dumps.h"

/* As on the command line, a range leaves out its upper bound. */
static bool read_range(const struct dap_view *view, const json_t *arguments, uint32_t *first,
                       uint64_t *end)
{
    struct adapter *adapter = view->adapter;
    if (dap_has(arguments, "segment")) {
        const char *segment = dap_string(adapter, arguments, "segment").data;
        return dump_find_segment(segment, &view->machine->program->map, first, end) ||
               dap_fail(adapter, "'%.80s' is not .text, .data or a range of words", segment);
    }
    if (!dap_view_read_address(view, arguments, "from", first))
        return false;
    struct expression *bound = dap_view_parse(view, arguments, "to");
    struct value value;
    bool known = bound && expression_value(bound, view->machine, &value, &adapter->error);
    expression_free(bound);
    if (!known)
        return false;
    *end = (uint32_t)value_integer(value);
    if (*first % 4 != 0 || *end % 4 != 0)
        return dap_fail(adapter, "both ends of a range must be multiples of 4");
    return *first < *end || dap_fail(adapter, "the range must end after it starts");
}

static uint64_t count_words(struct word_source source, uint32_t first, uint64_t end)
{
    uint32_t word;
    uint64_t at = first;
    while (at < end && source.read(source.context, (uint32_t)at, &word))
        at += 4;
    return (at - first) / 4;
}

bool dap_view_dump(struct adapter *adapter, json_t *arguments)
{
    struct dap_view view = dap_view_begin(adapter, arguments);
    const char *name = dap_string(adapter, arguments, "format").data;
    uint64_t most = (uint64_t)dap_integer(adapter, arguments, "count", 1, UINT32_MAX), end;
    uint32_t first;
    enum dump_format format = dump_format_find(name);
    if (format == DUMP_FORMAT_COUNT)
        return dap_fail(adapter, "there is no format '%.80s'", name);
    if (dap_failed(adapter) || !read_range(&view, arguments, &first, &end))
        return false;

    struct word_source source = machine_words(view.machine);
    uint64_t total = count_words(source, first, end);
    if (total == 0)
        return dap_fail(adapter, "that part of the memory holds nothing to dump");
    if (most > 0 && most < total)
        end = first + 4 * most;
    struct buffer bytes = {0}, data = {0};
    dump_words(&bytes, format, view.machine->program, source, first, end);
    base64_add(&data, buffer_text(&bytes));
    dap_require(adapter, !bytes.failed);
    buffer_free(&bytes);
    return dap_respond(adapter, json_pack("{so sI sI}", "data", json_of_buffer(&data), "address",
                                          (json_int_t)first, "total", (json_int_t)total));
}
