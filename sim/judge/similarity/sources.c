#include "judge/similarity/sources.h"

#include "judge/similarity/marks.h"
#include "judge/submission/includes.h"
#include "source/encoding.h"
#include "source/path.h"
#include "support/search.h"

enum {
    MOST_NAMED_OTHERS = 4
};

static struct text as_utf8(struct pool *pool, struct text bytes)
{
    if (encoding_detect(bytes) == ENCODING_UTF8)
        return bytes;
    struct buffer text = {0};
    encoding_decode(&text, bytes);
    return pool_take(pool, &text);
}

/* The last part of a path from any system, in lower case. */
static struct text plain_name(struct pool *pool, struct text path)
{
    struct buffer name = {0};
    for (size_t i = 0; i < path.size; i++) {
        if (path.data[i] == '/' || path.data[i] == '\\')
            buffer_truncate(&name, 0);
        else
            buffer_add_char(&name, ascii_lower(path.data[i]));
    }
    return pool_take(pool, &name);
}

static void add_included_names(struct map *names, const struct named_file *file, struct pool *pool)
{
    struct text own = plain_name(pool, text_of(file->name));
    for (struct text rest = file->bytes; rest.size > 0;) {
        struct text path = includes_path_in(text_split(&rest, '\n'));
        if (path.size == 0)
            continue;
        struct text name = plain_name(pool, path);
        if (!text_equal(name, own))
            pool->failed |= !map_put(names, name, names);
    }
}

static void add_file(struct sources *sources, const struct named_file *file, bool included,
                     struct pool *pool)
{
    const struct source_file *source = source_file_new(&pool->arena, file->name, file->bytes);
    if (!source) {
        pool->failed = true;
        return;
    }
    struct own_file *own = &sources->files.items[sources->files.count++];
    *own = (struct own_file){source, sources->line_count, included};
    sources->line_count += source->line_count;
    pool->failed |= !map_put(&sources->by_path, text_of(source->path), own);
}

/* Each file keeps an equal share of the lines, so that a long one cannot push out the others. */
static void cut_long_files(struct sources *sources, struct pool *pool)
{
    uint32_t share = (uint32_t)(MOST_COMPARED_LINES / sources->files.count);
    VEC_EACH(struct named_file, file, &sources->visible) {
        struct own_file *own = map_get(&sources->by_path, text_of(file->name));
        if (!own || own->source->line_count <= share)
            continue;
        file->bytes = text_slice(own->source->text, 0, own->source->line_starts[share]);
        const struct source_file *start = source_file_new(&pool->arena, file->name, file->bytes);
        pool->failed |= !start;
        own->source = start ? start : own->source;
        own->cut = true;
    }
    sources->overflowed = true;
    sources->line_count = 0;
    VEC_EACH(struct own_file, own, &sources->files) {
        own->first_line = sources->line_count;
        sources->line_count += own->source->line_count;
    }
}

static void note_others(struct sources *sources, struct submission *submission)
{
    size_t count = 0;
    VEC_EACH(const struct handed_file, file, &submission->files) {
        if (map_get(&sources->by_path, text_of(file->path)) || count++ >= MOST_NAMED_OTHERS)
            continue;
        buffer_add_string(&submission->notes, count == 1 ? "Not compared: " : ", ");
        buffer_add_string(&submission->notes, file->path);
    }
    if (count > MOST_NAMED_OTHERS)
        buffer_printf(&submission->notes, " and %zu more", count - MOST_NAMED_OTHERS);
    if (count > 0)
        buffer_add_string(&submission->notes, ".\n");
    sources->has_others = count > 0;
}

static void add_supplied(struct sources *sources, struct file_list supplied,
                         const struct map *included_names, struct submission *submission)
{
    VEC_EACH(const struct named_file, file, &supplied) {
        bool has_own = false;
        VEC_EACH(const struct handed_file, own, &submission->files)
            has_own |= !own->problem && handed_file_is(own, file->name);
        if (has_own)
            continue;
        sources->visible.items[sources->visible.count++] = *file;
        struct text name = plain_name(&submission->pool, text_of(file->name));
        if (path_is_source(name) && !map_get(included_names, name))
            sources->libraries.items[sources->libraries.count++] = file->name;
    }
}

struct sources sources_gather(struct submission *submission, struct file_list supplied)
{
    struct pool *pool = &submission->pool;
    struct sources sources = {0};
    size_t count = submission->files.count;
    sources.files.items = pool_array(pool, count, sizeof(struct own_file));
    sources.visible.items = pool_array(pool, count + supplied.count, sizeof(struct named_file));
    sources.libraries.items = pool_array(pool, supplied.count, sizeof(const char *));
    if (pool->failed || submission->problem)
        return sources;

    struct map included_names = {0};
    VEC_EACH(const struct handed_file, file, &submission->files) {
        if (file->problem)
            continue;
        struct named_file *text = &sources.visible.items[sources.visible.count++];
        *text = (struct named_file){file->path, as_utf8(pool, file->bytes)};
        add_included_names(&included_names, text, pool);
    }
    const struct named_file *text = sources.visible.items;
    VEC_EACH(const struct handed_file, file, &submission->files) {
        if (file->problem)
            continue;
        bool included = map_get(&included_names, plain_name(pool, text_of(file->path))) != NULL;
        if ((file->source || included) && !map_get(&sources.by_path, text_of(file->path)))
            add_file(&sources, text, included, pool);
        text++;
    }
    if (sources.line_count > MOST_COMPARED_LINES)
        cut_long_files(&sources, pool);
    note_others(&sources, submission);
    add_supplied(&sources, supplied, &included_names, submission);
    if (included_names.count > 0)
        includes_mend(sources.visible, false, submission);
    map_free(&included_names);
    return sources;
}

void sources_free(struct sources *sources)
{
    map_free(&sources->by_path);
}

uint32_t sources_line_of(const struct sources *sources, struct span span)
{
    if (!span.file || span.line == 0)
        return NO_INDEX;
    const struct own_file *own = map_get(&sources->by_path, text_of(span.file->path));
    if (!own || span.line > own->source->line_count)
        return NO_INDEX;
    return own->first_line + span.line - 1;
}

const struct own_file *sources_file_at(const struct sources *sources, uint32_t line)
{
    size_t after;
    SEARCH_SORTED(after, sources->files.count, sources->files.items[probe].first_line <= line);
    return &sources->files.items[after - 1];
}
