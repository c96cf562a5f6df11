#include "protocol/dap/trouble.h"

#include "protocol/dap/sources.h"

const struct diagnostic *dap_trouble_of(const struct outcome *outcome)
{
    const struct diagnostics *all = &outcome->explanation;
    if (outcome->reason == REASON_FINDING)
        all = &outcome->findings;
    if (all->list.count == 0)
        return NULL;
    return all->list.items[0];
}

/* The explanation in full. The client shows the line and the call stack itself. */

static void add_remark(struct buffer *out, const struct remark *remark)
{
    buffer_add_char(out, '\n');
    if (remark->kind == REMARK_HELP)
        buffer_add_string(out, "help: ");
    else if (remark->kind == REMARK_ITEM)
        buffer_add_string(out, "    ");
    if (remark->span.line > 0) {
        format_line_name(out, remark->span);
        buffer_add_string(out, ": ");
    }
    buffer_add_string(out, remark->text);
}

/* Whether a remark is a frame, or the heading of the frames. */
static bool is_of_call_stack(const struct remark *remark)
{
    return remark->kind == REMARK_FRAME || (remark->next && remark->next->kind == REMARK_FRAME);
}

bool dap_exception_info(struct adapter *adapter, json_t *arguments)
{
    (void)arguments;
    const struct diagnostic *trouble = dap_trouble_of(&adapter->debugger->outcome);
    if (!trouble)
        return dap_fail(adapter, "the program did not stop at a fault or a finding");
    struct buffer description = {0};
    buffer_add_string(&description, trouble->text);
    for (const struct remark *remark = trouble->remarks; remark; remark = remark->next) {
        if (!is_of_call_stack(remark))
            add_remark(&description, remark);
    }
    if (trouble->severity != SEVERITY_ERROR)
        buffer_add_string(&description, "\nThis is only a warning, so the program can continue.");
    const char *code = code_infos[trouble->code].name;
    return dap_respond(adapter, json_pack("{ss so ss s{so ss}}", "exceptionId", code, "description",
                                          json_of_buffer(&description), "breakMode", "always",
                                          "details", "message",
                                          json_of_text(text_of(trouble->text)), "typeName", code));
}

/* The same as records, for a client that shows them at their lines. */

json_t *dap_other_dialect(const struct diagnostic *error)
{
    const struct dialect *dialect = dialect_find(text_of(error->dialect));
    return json_pack("{ss ss}", "dialect", dialect->name, "title", dialect->title);
}

static json_t *json_of_remark(struct adapter *adapter, const struct remark *remark)
{
    static const char *const kinds[] = {
        [REMARK_NOTE] = "note",
        [REMARK_HELP] = "help",
        [REMARK_ITEM] = "item",
        [REMARK_FRAME] = "frame",
    };
    json_t *json = json_pack("{ss so}", "kind", kinds[remark->kind], "text",
                             json_of_text(text_of(remark->text)));
    dap_put_place(adapter, json, remark->span);
    return json;
}

static json_t *json_of_diagnostic(struct adapter *adapter, const struct diagnostic *diagnostic)
{
    static const char *const severities[] = {
        [SEVERITY_NOTE] = "note",
        [SEVERITY_WARNING] = "warning",
        [SEVERITY_ERROR] = "error",
    };
    json_t *remarks = json_array();
    for (const struct remark *remark = diagnostic->remarks; remark; remark = remark->next)
        dap_append(adapter, remarks, json_of_remark(adapter, remark));
    json_t *json = json_pack("{ss ss so so}", "severity", severities[diagnostic->severity], "code",
                             code_infos[diagnostic->code].name, "text",
                             json_of_text(text_of(diagnostic->text)), "remarks", remarks);
    dap_put_place(adapter, json, diagnostic->span);
    if (diagnostic->dialect)
        dap_put(adapter, json, "otherDialect", dap_other_dialect(diagnostic));
    return json;
}

static void append_diagnostics(struct adapter *adapter, json_t *list, const struct diagnostics *all)
{
    VEC_EACH(struct diagnostic *const, diagnostic, &all->list)
        dap_append(adapter, list, json_of_diagnostic(adapter, *diagnostic));
}

bool dap_trouble(struct adapter *adapter, json_t *arguments)
{
    (void)arguments;
    const struct outcome *outcome = &adapter->debugger->outcome;
    json_t *list = json_array();
    append_diagnostics(adapter, list, &outcome->explanation);
    append_diagnostics(adapter, list, &outcome->findings);
    return dap_respond(adapter, json_pack("{so}", "diagnostics", list));
}
