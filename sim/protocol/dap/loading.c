#include "protocol/dap/loading.h"

#include "session/load.h"
#include "session/project.h"
#include "source/path.h"

/* A reader for which the program's folder is the current one. */
struct rooted_reader {
    const struct file_reader *real;
    const char *folder;
    struct buffer path;
};

static const char *whole_path(struct rooted_reader *rooted, const char *path)
{
    path_join(&rooted->path, text_of(rooted->folder), text_of(path));
    return rooted->path.failed ? "" : buffer_string(&rooted->path);
}

static enum read_status read_rooted(void *context, const char *path, size_t most,
                                    struct buffer *out)
{
    struct rooted_reader *rooted = context;
    return rooted->real->read(rooted->real->context, whole_path(rooted, path), most, out);
}

static enum read_status list_rooted(void *context, const char *folder, struct buffer *names)
{
    struct rooted_reader *rooted = context;
    return rooted->real->list(rooted->real->context, whole_path(rooted, folder), names);
}

static enum read_status peek_rooted(void *context, const char *path, size_t size,
                                    struct buffer *out)
{
    struct rooted_reader *rooted = context;
    return rooted->real->peek(rooted->real->context, whole_path(rooted, path), size, out);
}

bool dap_is_folder(const struct adapter *adapter, const char *path)
{
    const struct file_reader *reader = adapter->server.surroundings->reader;
    struct buffer start = {0};
    bool folder = reader->peek(reader->context, path, 1, &start) == READ_FOLDER;
    buffer_free(&start);
    return folder;
}

static void fail_with_first_error(struct adapter *adapter, const struct diagnostics *messages)
{
    const struct diagnostic *first = messages->list.items[0];
    for (size_t i = messages->list.count; i-- > 0;) {
        if (messages->list.items[i]->severity == SEVERITY_ERROR)
            first = messages->list.items[i];
    }
    struct buffer *error = &adapter->error;
    if (first->span.line > 0)
        format_line_name(error, first->span);
    else if (first->span.file)
        path_join(error, text_of(adapter->launch.folder), text_of(first->span.file->path));
    buffer_separate(error, ": ");
    buffer_add_string(error, first->text);
    if (messages->errors > 1)
        buffer_printf(error, " (and %zu more error%s)", messages->errors - 1,
                      text_plural(messages->errors - 1));
    const struct remark *note = first->dialect ? first->remarks : NULL;
    while (note && note->next && note->next->next)
        note = note->next;
    if (note && note->next)
        buffer_printf(error, "\nnote: %s\nhelp: %s", note->text, note->next->text);
}

bool dap_refuse_program(struct adapter *adapter, const struct diagnostics *messages)
{
    dap_say_diagnostics(adapter, "stderr", messages);
    fail_with_first_error(adapter, messages);
    adapter->error_id = DAP_ERROR_NOT_ASSEMBLED;
    return false;
}

static bool load_and_report(struct adapter *adapter, const struct load_request *request)
{
    if (!load_check_request(request, &adapter->error))
        return false;
    struct diagnostics messages = {0};
    enum load_result result = load_program(request, &adapter->launch.loaded, &messages);
    if (result == LOAD_REFUSED) {
        dap_refuse_program(adapter, &messages);
    } else if (dap_require(adapter, result != LOAD_NO_MEMORY)) {
        dap_say_diagnostics(adapter, "stderr", &messages);
        if (result != LOAD_DONE)
            fail_with_first_error(adapter, &messages);
    }
    diagnostics_free(&messages);
    return result == LOAD_DONE;
}

/* The names are as seen from `folder`, which becomes the launch's. */
static bool load_in(struct adapter *adapter, struct text folder, struct load_request request)
{
    struct buffer path = {0};
    path_join(&path, folder, text_of(""));
    adapter->launch.folder = arena_copy(&adapter->launch.arena, buffer_text(&path));
    struct rooted_reader rooted = {request.reader, adapter->launch.folder, path};
    struct file_reader reader = {&rooted, read_rooted, list_rooted, peek_rooted};
    request.reader = &reader;
    bool loaded =
        dap_require(adapter, rooted.folder && !path.failed) && load_and_report(adapter, &request);
    buffer_free(&rooted.path);
    return loaded;
}

/* A source file stands for the whole program that it belongs to, whose modules share a folder. */
static bool load_project(struct adapter *adapter, const char *path, struct settings settings)
{
    const struct file_reader *reader = adapter->server.surroundings->reader;
    struct project project = {0};
    bool loaded = dap_require(adapter, project_find(&project, path, &settings, reader));
    if (loaded && project.doubt.size > 0)
        loaded = dap_fail(adapter, "%s", buffer_string(&project.doubt));
    if (loaded) {
        struct text folder = path_folder(text_of(project.modules.items[0]));
        VEC_EACH(const char *, module, &project.modules)
            *module = path_name(text_of(*module)).data;
        settings.main = NULL; /* it has had its say */
        loaded = load_in(
            adapter, folder,
            (struct load_request){project.modules.items, project.modules.count, &settings, reader});
    }
    project_free(&project);
    return loaded;
}

bool dap_load(struct adapter *adapter, const char *path, struct settings settings)
{
    const char *name = path;
    struct load_request request = {&name, 1, &settings, adapter->server.surroundings->reader};
    if (dap_is_folder(adapter, path)) {
        name = ".";
        return load_in(adapter, text_of(path), request);
    }
    if (!load_is_executable(&request))
        return load_project(adapter, path, settings);
    name = path_name(text_of(path)).data;
    return load_in(adapter, path_folder(text_of(path)), request);
}
