#include "protocol/lsp/diagnostics.h"

#include "protocol/lsp/documents.h"
#include "protocol/lsp/positions.h"
#include "support/utf8.h"

enum shown_severity {
    SHOWN_ERROR = 1,
    SHOWN_WARNING = 2,
    SHOWN_INFORMATION = 3,
};

/* One message */

/* What is said of a whole line or file needs something to underline. */
static struct span visible(struct span span)
{
    if (span.line == 0)
        return lsp_line_span(span.file, 1);
    if (span.offset == 0 && span.size == 0)
        return lsp_line_span(span.file, span.line);
    return span;
}

static bool is_parameter(const struct lsp_analysis *analysis, struct span span)
{
    const struct name_occurrence *name =
        name_index_at(&analysis->names, span.file, span.line, span.offset);
    return name && name->definition && name->definition->kind == NAME_PARAMETER;
}

/* A bad argument is the caller's mistake. Anything else in a macro is shown in its body, and at the
 * call too if that is in another file, which would otherwise look sound. */
size_t lsp_message_places(const struct lsp_analysis *analysis, const struct diagnostic *message,
                          struct span places[LSP_MAX_PLACES])
{
    struct span span = message->span;
    if (message->code == CODE_EMPTY_FILE)
        return 0; /* every program starts so */
    if (!span.file && analysis->program->modules.count == 0)
        return 0;
    if (!span.file)
        span.file = analysis->program->modules.items[0];

    struct span call = span_outermost(span);
    bool in_argument = span.expansion && is_parameter(analysis, span);
    size_t count = 0;
    if (!in_argument)
        places[count++] = visible(span);
    if (in_argument || call.file != span.file)
        places[count++] = visible(call);
    return count;
}

static enum shown_severity severity_of(const struct lsp *lsp, const struct diagnostic *message)
{
    if (message->severity == SEVERITY_NOTE)
        return SHOWN_INFORMATION;
    if (message->severity == SEVERITY_ERROR || (lsp->settings.werror && !message->tolerated))
        return SHOWN_ERROR;
    return SHOWN_WARNING;
}

struct rendering {
    const struct lsp *lsp;
    struct buffer text;
    json_t *related;
};

/* A remark that has a place becomes a link, if the client has those, and any other a line. */
static void add_remark(struct rendering *out, const char *lead, struct span span, const char *text)
{
    bool placed = span.file && span.line > 0;
    if (placed && out->lsp->client.related_information) {
        struct buffer safe = {0};
        utf8_add_printable(&safe, text_of(text));
        lsp_append(&out->related,
                   json_pack("{so so}", "location", lsp_location(out->lsp, NULL, span), "message",
                             json_of_buffer(&safe)));
        return;
    }
    buffer_printf(&out->text, "\n%s", lead);
    utf8_add_printable(&out->text, text_of(text));
    if (placed) {
        buffer_add_string(&out->text, " (");
        utf8_add_printable(&out->text, lsp_file_name(span.file->path));
        buffer_printf(&out->text, ":%u)", (unsigned)span.line);
    }
}

static void add_remarks(struct rendering *out, const struct diagnostic *message, struct span place)
{
    static const char *const leads[] = {
        [REMARK_NOTE] = "note: ",
        [REMARK_HELP] = "help: ",
        [REMARK_ITEM] = "  ",
        [REMARK_FRAME] = "  ",
    };
    for (const struct remark *remark = message->remarks; remark; remark = remark->next)
        add_remark(out, leads[remark->kind], remark->span, remark->text);
    if (message->span.expansion && place.expansion)
        add_remark(out, leads[REMARK_NOTE], span_outermost(place), "the macro is used here");
    else if (message->span.expansion)
        add_remark(out, leads[REMARK_NOTE], message->span, "it is here in the macro");
}

json_t *lsp_diagnostic(const struct lsp *lsp, const struct diagnostic *message, struct span place)
{
    struct rendering out = {lsp, .related = json_array()};
    utf8_add_printable(&out.text, text_of(message->text));
    add_remarks(&out, message, place);
    json_t *diagnostic =
        json_pack("{so si ss ss so}", "range", lsp_range(NULL, place), "severity",
                  (int)severity_of(lsp, message), "code", code_infos[message->code].name, "source",
                  "phobos", "message", json_of_buffer(&out.text));
    if (!out.related || json_array_size(out.related) > 0)
        lsp_set(&diagnostic, "relatedInformation", out.related);
    else
        json_decref(out.related);
    return diagnostic;
}

/* Publishing */

/* The list for a file among `all`, which maps URIs to parameters. NULL when out of memory. */
static json_t *list_for(const struct lsp *lsp, json_t *all, const char *path)
{
    json_t *uri = lsp_uri(lsp, path);
    const char *key = json_string_value(uri);
    if (key && !json_object_get(all, key)) {
        const struct lsp_document *document = lsp_document_at(lsp, path);
        json_t *params = json_pack("{sO s[]}", "uri", uri, "diagnostics");
        if (document)
            lsp_set(&params, "version", json_integer(document->version));
        json_object_set_new(all, key, params);
    }
    json_t *list = json_object_get(json_object_get(all, key), "diagnostics");
    json_decref(uri);
    return list;
}

/* Takes `diagnostic`. A file that several programs share has the same mistakes in each. */
static bool add_once(json_t *list, json_t *diagnostic)
{
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (json_equal(json_array_get(list, i), diagnostic)) {
            json_decref(diagnostic);
            return true;
        }
    }
    return json_array_append_new(list, diagnostic) == 0;
}

static bool add_analysis(const struct lsp *lsp, json_t *all, const struct lsp_analysis *analysis)
{
    VEC_EACH(struct diagnostic *const, message, &analysis->messages.list) {
        struct span places[LSP_MAX_PLACES];
        size_t count = lsp_message_places(analysis, *message, places);
        for (size_t i = 0; i < count; i++) {
            if (!add_once(list_for(lsp, all, places[i].file->path),
                          lsp_diagnostic(lsp, *message, places[i])))
                return false;
        }
    }
    return true;
}

/* What may be wrong with the choice of modules, or NULL. That programs share a file is usual. */
static const char *doubt_of(const struct lsp_document *document)
{
    const struct project *project = &document->project;
    if (project->incomplete && document->analysis->messages.errors > 0)
        return "this folder has too much source to be searched, so the program may lack a file";
    if (project->doubt.size > 0 && project->other_mains.count == 0)
        return buffer_string(&project->doubt);
    return NULL;
}

static bool add_document(const struct lsp *lsp, json_t *all, const struct lsp_document *document)
{
    json_t *list = list_for(lsp, all, document->path);
    const struct source_file *file = lsp_analysis_file(document->analysis, document->path);
    struct diagnostic doubt = {SEVERITY_NOTE, CODE_NO_MAIN_FILE, .text = doubt_of(document)};
    if (!doubt.text || !file)
        return list != NULL;
    return add_once(list, lsp_diagnostic(lsp, &doubt, lsp_line_span(file, 1)));
}

static void send_changes(struct lsp *lsp, json_t *all)
{
    const char *uri;
    json_t *params;
    json_object_foreach(lsp->published, uri, params)
    {
        if (!json_object_get(all, uri))
            lsp_notify(lsp, "textDocument/publishDiagnostics",
                       json_pack("{ss s[]}", "uri", uri, "diagnostics"));
    }
    json_object_foreach(all, uri, params)
    {
        if (!json_equal(params, json_object_get(lsp->published, uri)))
            lsp_notify(lsp, "textDocument/publishDiagnostics", json_incref(params));
    }
}

void lsp_publish_diagnostics(struct lsp *lsp)
{
    json_t *all = json_object();
    bool whole = all != NULL;
    VEC_EACH(struct lsp_document *const, document, &lsp->documents)
        whole = whole && add_document(lsp, all, *document);
    VEC_EACH(struct lsp_analysis *const, analysis, &lsp->analyses)
        whole = whole && add_analysis(lsp, all, *analysis);
    if (whole)
        send_changes(lsp, all);
    else
        lsp_out_of_memory(lsp);
    json_decref(lsp->published);
    lsp->published = all;
}
