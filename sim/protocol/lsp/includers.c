#include "protocol/lsp/includers.h"

#include "assemble/survey.h"
#include "source/encoding.h"
#include "source/path.h"

typedef VEC(const char *) folder_queue;

static const char *keep(struct lsp_includers *all, struct text text)
{
    const char *copy = arena_copy(&all->arena, text);
    all->failed |= !copy;
    return copy ? copy : "";
}

static bool goes_on(const struct lsp_includers *all)
{
    return !all->incomplete && !all->failed;
}

/* This is far cheaper than a survey, and spares most files one. */
static bool may_include(struct text bytes)
{
    struct text word = text_of(".include");
    for (size_t at = 0; at < bytes.size; at++) {
        if (bytes.data[at] == '.' && text_equal_nocase(text_slice(bytes, at, at + word.size), word))
            return true;
    }
    return encoding_is_utf16(encoding_detect(bytes));
}

static void add_inclusion(struct lsp_includers *all, struct text includer, struct text included)
{
    struct lsp_includer *first = arena_alloc(&all->arena, sizeof *first);
    if (first)
        *first = (struct lsp_includer){keep(all, includer), map_get(&all->by_file, included)};
    all->failed |= !first || !map_put(&all->by_file, text_of(keep(all, included)), first);
}

static void search_file(struct lsp_includers *all, const char *path)
{
    struct buffer bytes = {0};
    struct survey survey = {0};
    if (all->reader->read(all->reader->context, path, LSP_MAX_SEARCH_WORK, &bytes) == READ_OK &&
        may_include(buffer_text(&bytes)))
        all->failed |= !survey_module(&survey, path, &dialects[DIALECT_MARS], all->reader);
    VEC_EACH(const char *const, included, &survey.includes) {
        if (!text_equal(path_folder(text_of(*included)), path_folder(text_of(path))))
            add_inclusion(all, text_of(path), text_of(*included));
    }
    all->work += survey.work > bytes.size ? survey.work : bytes.size;
    all->incomplete |= ++all->files > LSP_MAX_SEARCHED_FILES || all->work > LSP_MAX_SEARCH_WORK;
    all->failed |= bytes.failed;
    survey_free(&survey);
    buffer_free(&bytes);
}

static void add_folder(struct lsp_includers *all, folder_queue *queue, struct text folder)
{
    if (map_get(&all->folders, folder))
        return;
    const char *kept = keep(all, folder);
    all->failed |= !map_put(&all->folders, text_of(kept), all) || !VEC_PUSH(queue, kept);
    all->incomplete |= all->folders.count > LSP_MAX_SEARCHED_FOLDERS;
}

static bool is_searched_folder(struct text name)
{
    return text_ends_with_nocase(name, "/") && !text_starts_with(name, ".") &&
           !text_is(name, "node_modules/");
}

static void search_folder(struct lsp_includers *all, folder_queue *queue, const char *folder)
{
    struct buffer names = {0};
    struct buffer path = {0};
    bool listed = path_list(all->reader, text_of(folder), &names) == READ_OK;
    for (struct text name = {0}; listed && goes_on(all) && path_next_name(&names, &name);) {
        buffer_truncate(&path, 0);
        buffer_printf(&path, "%s%.*s", folder, TEXT_ARG(name));
        if (is_searched_folder(name))
            add_folder(all, queue, buffer_text(&path));
        else if (path_is_source(name))
            search_file(all, buffer_string(&path));
    }
    all->failed |= names.failed || path.failed;
    buffer_free(&names);
    buffer_free(&path);
}

const struct lsp_includer *lsp_includers_of(struct lsp_includers *all, json_t *roots,
                                            const char *path)
{
    folder_queue queue = {0};
    add_folder(all, &queue, path_folder(text_of(path)));
    for (void *root = json_object_iter(roots); root; root = json_object_iter_next(roots, root))
        add_folder(all, &queue, text_of(json_object_iter_key(root)));
    for (size_t i = 0; i < queue.count && goes_on(all); i++)
        search_folder(all, &queue, queue.items[i]);
    VEC_FREE(&queue);
    return map_get(&all->by_file, text_of(path));
}

void lsp_includers_clear(struct lsp_includers *all)
{
    map_free(&all->by_file);
    map_free(&all->folders);
    arena_free(&all->arena);
    *all = (struct lsp_includers){all->reader};
}
