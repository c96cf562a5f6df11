/* The requests that set breakpoints. Each replaces a whole set: those of one file, or of one kind.
 */
#include "protocol/dap/arguments.h"

#include "protocol/dap/sources.h"

enum {
    MAX_MARKS = 2000
};

static void free_mark(struct dap_mark *mark)
{
    json_decref(mark->wish);
    buffer_free(&mark->path);
    buffer_free(&mark->problem);
}

void dap_marks_free(struct dap_marks *marks)
{
    VEC_EACH(struct dap_mark, mark, &marks->all)
        free_mark(mark);
    VEC_FREE(&marks->all);
}

const struct dap_mark *dap_marks_find(const struct dap_marks *marks, size_t number)
{
    VEC_EACH(const struct dap_mark, mark, &marks->all) {
        if (mark->number == number)
            return mark;
    }
    return NULL;
}

const char *dap_marks_reason(const struct dap_mark *mark)
{
    static const char *const reasons[] = {
        [MARK_LINE] = "breakpoint",
        [MARK_FUNCTION] = "function breakpoint",
        [MARK_INSTRUCTION] = "instruction breakpoint",
        [MARK_DATA] = "data breakpoint",
    };
    return reasons[mark ? mark->kind : MARK_LINE];
}

static struct breakpoint *breakpoint_of(const struct adapter *adapter, const struct dap_mark *mark)
{
    return mark->number ? breakpoints_find(&adapter->debugger->breakpoints, mark->number) : NULL;
}

/* The protocol's Breakpoint. */
static json_t *describe(struct adapter *adapter, const struct dap_mark *mark)
{
    const struct breakpoint *breakpoint = breakpoint_of(adapter, mark);
    json_t *json = json_pack("{si sb}", "id", mark->id, "verified", breakpoint != NULL);
    if (!adapter->debugger) {
        dap_put(adapter, json, "reason", json_string("pending"));
    } else if (!breakpoint) {
        dap_put(adapter, json, "reason", json_string("failed"));
        dap_put(adapter, json, "message", json_of_text(buffer_text(&mark->problem)));
    } else if (mark->kind != MARK_DATA) {
        dap_put_line(adapter, json, "source", breakpoint->location.line);
        dap_put(adapter, json, "instructionReference",
                dap_reference_to(breakpoint->location.addresses.items[0]));
    }
    return json;
}

void dap_marks_place_pending(struct adapter *adapter)
{
    VEC_EACH(struct dap_mark, mark, &adapter->marks.all) {
        dap_mark_place(adapter, mark);
        dap_event(adapter, "breakpoint",
                  json_pack("{ss so}", "reason", "changed", "breakpoint", describe(adapter, mark)));
    }
}

/* Which marks a request replaces. */
struct mark_set {
    enum dap_mark_kind kind;
    struct text path;
};

static bool is_in_set(const struct dap_mark *mark, struct mark_set set)
{
    return mark->kind == set.kind && text_equal(buffer_text(&mark->path), set.path);
}

static bool check_wishes(struct adapter *adapter, struct mark_set set, const json_t *wishes)
{
    static const char *const needed[] = {
        [MARK_LINE] = "line",
        [MARK_FUNCTION] = "name",
        [MARK_INSTRUCTION] = "instructionReference",
        [MARK_DATA] = "dataId",
    };
    size_t count = json_array_size(wishes);
    VEC_EACH(const struct dap_mark, mark, &adapter->marks.all)
        count += !is_in_set(mark, set);
    if (count > MAX_MARKS)
        return dap_fail(adapter, "there can be %d breakpoints at most", MAX_MARKS);
    for (size_t i = 0; i < json_array_size(wishes); i++)
        dap_insist(adapter, json_array_get(wishes, i), needed[set.kind]);
    return !dap_failed(adapter);
}

static bool is_wished_for(const struct dap_mark *mark, const json_t *wishes)
{
    for (size_t i = 0; i < json_array_size(wishes); i++) {
        if (json_equal(mark->wish, json_array_get(wishes, i)))
            return true;
    }
    return false;
}

/* A mark that is asked for again stays, and so keeps its count of hits. */
static void drop_unwanted(struct adapter *adapter, struct mark_set set, const json_t *wishes)
{
    size_t kept = 0;
    VEC_EACH(struct dap_mark, mark, &adapter->marks.all) {
        if (!is_in_set(mark, set) || is_wished_for(mark, wishes)) {
            adapter->marks.all.items[kept++] = *mark;
            continue;
        }
        struct breakpoint *breakpoint = breakpoint_of(adapter, mark);
        if (breakpoint)
            breakpoints_delete(&adapter->debugger->breakpoints, breakpoint);
        free_mark(mark);
    }
    adapter->marks.all.count = kept;
}

/* There is room for one more. */
static struct dap_mark *find_or_add(struct dap_marks *marks, struct mark_set set, json_t *wish)
{
    VEC_EACH(struct dap_mark, mark, &marks->all) {
        if (is_in_set(mark, set) && json_equal(mark->wish, wish))
            return mark;
    }
    struct dap_mark *mark = &marks->all.items[marks->all.count++];
    *mark =
        (struct dap_mark){set.kind, marks->made = marks->made % INT32_MAX + 1, json_incref(wish)};
    buffer_add_text(&mark->path, set.path);
    return mark;
}

static bool replace_set(struct adapter *adapter, struct mark_set set, const json_t *wishes)
{
    struct dap_marks *marks = &adapter->marks;
    if (!check_wishes(adapter, set, wishes) ||
        !dap_require(adapter, VEC_RESERVE(&marks->all, json_array_size(wishes))))
        return false;
    drop_unwanted(adapter, set, wishes);
    json_t *answers = json_array();
    for (size_t i = 0; i < json_array_size(wishes); i++) {
        struct dap_mark *mark = find_or_add(marks, set, json_array_get(wishes, i));
        if (adapter->debugger && !mark->number)
            dap_mark_place(adapter, mark);
        dap_append(adapter, answers, describe(adapter, mark));
    }
    return dap_respond(adapter, json_pack("{so}", "breakpoints", answers));
}

/* The wishes that an older client means by a bare list of `lines`. */
static json_t *wishes_for_lines(struct adapter *adapter, const json_t *lines)
{
    json_t *wishes = json_array();
    for (size_t i = 0; i < json_array_size(lines) && i <= MAX_MARKS; i++)
        dap_append(adapter, wishes, json_pack("{sO}", "line", json_array_get(lines, i)));
    return wishes;
}

bool dap_set_breakpoints(struct adapter *adapter, json_t *arguments)
{
    const json_t *source = dap_object(adapter, arguments, "source");
    if (!dap_insist(adapter, arguments, "source") || !dap_insist(adapter, source, "path"))
        return false;
    struct buffer path = {0};
    dap_path(adapter, &path, adapter->server.surroundings->folder,
             dap_string(adapter, source, "path"));
    json_t *wishes = json_incref(dap_array(adapter, arguments, "breakpoints"));
    if (!wishes)
        wishes = wishes_for_lines(adapter, dap_array(adapter, arguments, "lines"));
    bool done = replace_set(adapter, (struct mark_set){MARK_LINE, buffer_text(&path)}, wishes);
    json_decref(wishes);
    buffer_free(&path);
    return done;
}

static bool replace_kind(struct adapter *adapter, enum dap_mark_kind kind, const json_t *arguments)
{
    return dap_insist(adapter, arguments, "breakpoints") &&
           replace_set(adapter, (struct mark_set){kind},
                       dap_array(adapter, arguments, "breakpoints"));
}

bool dap_set_function_breakpoints(struct adapter *adapter, json_t *arguments)
{
    return replace_kind(adapter, MARK_FUNCTION, arguments);
}

bool dap_set_instruction_breakpoints(struct adapter *adapter, json_t *arguments)
{
    return replace_kind(adapter, MARK_INSTRUCTION, arguments);
}

bool dap_set_data_breakpoints(struct adapter *adapter, json_t *arguments)
{
    return replace_kind(adapter, MARK_DATA, arguments);
}

/* Faults and findings always stop the run, so the only filter is for its end. */
bool dap_set_exception_breakpoints(struct adapter *adapter, json_t *arguments)
{
    const json_t *filters = dap_array(adapter, arguments, "filters");
    if (!dap_insist(adapter, arguments, "filters") || dap_failed(adapter))
        return false;
    json_t *answers = json_array();
    adapter->marks.stops_at_end = false;
    for (size_t i = 0; i < json_array_size(filters); i++) {
        bool known = text_is(text_of_json(json_array_get(filters, i)), DAP_END_FILTER);
        adapter->marks.stops_at_end |= known;
        dap_append(adapter, answers, json_pack("{sb}", "verified", known));
    }
    return dap_respond(adapter, json_pack("{so}", "breakpoints", answers));
}
