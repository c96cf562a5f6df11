/* What a file is, for a client that holds nothing but its name and bytes. */
#include "protocol/dap/base64.h"
#include "protocol/lsp/analyses.h"
#include "protocol/lsp/documents.h"
#include "protocol/lsp/methods.h"
#include "source/encoding.h"

static json_t *decoded(struct text bytes)
{
    static const char *const names[] = {
        [ENCODING_UTF8] = "utf-8",
        [ENCODING_UTF8_MARKED] = "utf-8-bom",
        [ENCODING_UTF16_LITTLE] = "utf-16le",
        [ENCODING_UTF16_BIG] = "utf-16be",
        [ENCODING_WINDOWS_1252] = "windows-1252",
    };
    struct buffer text = {0};
    const char *format = encoding_add_as_text(&text, bytes);
    if (format)
        return json_pack("{ss}", "format", format);
    return json_pack("{so ss}", "text", json_of_buffer(&text), "encoding",
                     names[encoding_detect(bytes)]);
}

json_t *lsp_decode(struct lsp_call *call)
{
    json_t *data = json_object_get(call->params, "data");
    struct buffer bytes = {0};
    json_t *result = NULL;
    if (!json_is_string(data) || !base64_decode(&bytes, text_of_json(data)))
        lsp_fail(call, LSP_INVALID_PARAMS, "data must be in base64");
    else if (!bytes.failed)
        result = decoded(buffer_text(&bytes));
    buffer_free(&bytes);
    return result;
}

json_t *lsp_is_included(struct lsp_call *call)
{
    const char *path = lsp_document_path(call);
    if (!path)
        return NULL;
    VEC_EACH(struct lsp_document *const, document, &call->lsp->documents) {
        if (strcmp((*document)->path, path) == 0)
            continue;
        const struct lsp_analysis *analysis = lsp_analysis_of(call->lsp, (*document)->path);
        if (!analysis)
            return NULL;
        if (lsp_analysis_file(analysis, path))
            return json_true();
    }
    return json_false();
}
