#include "protocol/dap/sources.h"

#include "protocol/client_paths.h"
#include "protocol/utf16.h"
#include "source/path.h"

void dap_path(const struct adapter *adapter, struct buffer *out, const char *folder,
              struct text name)
{
    bool windows = adapter->server.surroundings->windows;
    struct buffer path = {0};
    if (!adapter->client.uses_uris || !path_from_uri(&path, name, windows))
        path_from_client(&path, name, windows);
    path_join(out, text_of(folder), buffer_text(&path));
    out->failed |= path.failed;
    buffer_free(&path);
}

const struct source_file *dap_find_file(const struct adapter *adapter, struct text path)
{
    bool windows = adapter->server.surroundings->windows;
    const struct source_file *found = NULL;
    struct buffer absolute = {0};
    VEC_EACH(const struct source_file *const, file, &adapter->launch.program->files) {
        path_join(&absolute, text_of(adapter->launch.folder), text_of((*file)->path));
        if (text_equal(path, buffer_text(&absolute)) ||
            (windows && text_equal_nocase(path, buffer_text(&absolute))))
            found = *file;
    }
    buffer_free(&absolute);
    return found;
}

static json_t *client_path(const struct adapter *adapter, const struct source_file *file)
{
    const struct surroundings *surroundings = adapter->server.surroundings;
    struct buffer absolute = {0}, path = {0};
    path_join(&absolute, text_of(adapter->launch.folder), text_of(file->path));
    if (adapter->client.uses_uris)
        path_to_uri(&path, buffer_text(&absolute), surroundings->windows);
    else
        path_to_client(&path, buffer_text(&absolute), surroundings->windows);
    buffer_free(&absolute);
    return json_of_buffer(&path);
}

static json_t *source_of(const struct adapter *adapter, const struct source_file *file)
{
    return json_pack("{so so}", "name", json_of_text(path_name(text_of(file->path))), "path",
                     client_path(adapter, file));
}

void dap_put_place(struct adapter *adapter, json_t *object, struct span span)
{
    if (!span.file || span.line == 0)
        return;
    struct text before = text_slice(source_line(span.file, span.line), 0, span.offset);
    json_int_t column = (json_int_t)utf16_length(before) + 1;
    dap_put(adapter, object, "place",
            json_pack("{so sI sI sI}", "path", client_path(adapter, span.file), "line",
                      (json_int_t)span.line, "column", column, "endColumn",
                      column + (json_int_t)utf16_length(span_text(span))));
}

void dap_put_line(struct adapter *adapter, json_t *object, const char *key, struct span span)
{
    if (!span.file)
        return;
    dap_put(adapter, object, key, source_of(adapter, span.file));
    if (span.line > 0)
        dap_put(adapter, object, "line",
                json_integer((json_int_t)span.line - 1 + adapter->client.first_line));
}
