#include "source/source.h"

#include "source/encoding.h"
#include "source/limits.h"
#include "source/path.h"
#include "source/token_fixes.h"

enum {
    BYTES_PER_TOKEN = 16, /* a longer token counts as several */
    LONGEST_PATH = 1024,
};

void source_drop_lines(struct source *source)
{
    VEC_FREE(&source->tokens);
    VEC_FREE(&source->lines);
}

void source_free(struct source *source)
{
    source_drop_lines(source);
    map_free(&source->files);
    arena_free(&source->arena);
}

void *source_alloc(struct source *source, size_t size)
{
    void *memory = arena_alloc(&source->arena, size);
    report_allocated(source->reporter, memory);
    return memory;
}

bool source_count_token(struct source *source, const struct token *token, struct span span)
{
    source->tokens_used += 1 + token->size / BYTES_PER_TOKEN;
    if (source->tokens_used > source->most_tokens)
        report_limit(source->reporter, span_outermost(span),
                     "tokens once macros and .eqv names are expanded", source->most_tokens);
    return !source->reporter->stopped;
}

bool source_count_name(struct source *source, struct span span)
{
    if (++source->names_used > MOST_NAMES)
        report_limit(source->reporter, span, "labels, macros and .eqv names", MOST_NAMES);
    return !source->reporter->stopped;
}

struct span source_path_span(struct source *source, const char *path)
{
    struct source_file *file = source_file_new(&source->program->arena, path, text_of(""));
    report_allocated(source->reporter, file);
    return (struct span){file};
}

static uint32_t line_at_offset(const struct source_file *file, size_t offset)
{
    uint32_t low = 1;
    uint32_t high = file->line_count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (file->line_starts[middle] <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

struct span source_written_span(const struct source *source, struct text text)
{
    VEC_EACH(const struct source_file *const, file, &source->program->files) {
        uintptr_t offset = (uintptr_t)text.data - (uintptr_t)(*file)->text.data;
        if (offset < (*file)->text.size)
            return span_of_part((struct span){*file, .line = line_at_offset(*file, offset)}, text);
    }
    return NOWHERE;
}

struct diagnostic *source_note_refusal(struct source *source, struct loaded_file *loaded,
                                       struct span span, const char *cause, const char *remedy)
{
    if (!source->forgiving || loaded->noted || !dialect_in(source_dialect(source), IN_MARS))
        return NULL;
    loaded->noted = true;
    return report_note(source->reporter, CODE_NOT_IN_MARS, span,
                       "MARS would refuse this file because of %s; %s", cause, remedy);
}

/* Why the bytes cannot be assembled, or NULL if they can. */
static const char *unusable_format(const struct source *source, struct text bytes,
                                   enum encoding encoding)
{
    const char *format = encoding_foreign_format(bytes);
    return !format && !source->forgiving && encoding_is_utf16(encoding) ? "UTF-16 text" : format;
}

static const struct source_file *add_file(struct source *source, const char *path,
                                          struct text bytes, enum encoding encoding)
{
    struct buffer decoded = {0};
    if (encoding != ENCODING_UTF8) {
        if (source->forgiving)
            encoding_decode(&decoded, bytes);
        else
            encoding_decode_as_mars(&decoded, bytes);
        bytes = buffer_text(&decoded);
    }
    struct program *program = source->program;
    const char *text = decoded.failed ? NULL : arena_copy(&program->arena, bytes);
    struct source_file *file =
        text ? source_file_new(&program->arena, path, (struct text){text, bytes.size}) : NULL;
    if (file)
        file->windows_1252 = encoding == ENCODING_WINDOWS_1252;
    buffer_free(&decoded);
    return report_allocated(source->reporter, file && VEC_PUSH(&program->files, file)) ? file
                                                                                       : NULL;
}

static struct loaded_file *decode(struct source *source, const char *path, struct text bytes)
{
    enum encoding encoding = encoding_detect(bytes);
    const char *format = unusable_format(source, bytes, encoding);
    if (format) {
        report_error(source->reporter, CODE_NOT_SOURCE, source_path_span(source, path),
                     "this is %s, not assembly source; save the program as plain UTF-8 text",
                     format);
        source->bytes_used += bytes.size;
        return NULL;
    }

    const struct source_file *file = add_file(source, path, bytes, encoding);
    struct loaded_file *loaded = file ? source_alloc(source, sizeof *loaded) : NULL;
    if (!loaded)
        return NULL;
    *loaded = (struct loaded_file){file, .legacy = encoding == ENCODING_WINDOWS_1252};
    if (encoding_is_utf16(encoding))
        source_note_refusal(source, loaded, (struct span){file}, "its UTF-16 encoding",
                            "save it as UTF-8");
    else if (encoding == ENCODING_UTF8_MARKED)
        source_note_refusal(source, loaded, (struct span){file}, "its byte-order mark",
                            "save it as UTF-8 without one");
    return loaded;
}

/* Finds or reads the file at `path`, which is known by its plainest spelling. `*loaded` may be NULL
 * even after READ_OK, with the cause reported. */
static enum read_status load(struct source *source, const char *path, struct loaded_file **loaded)
{
    struct buffer key = {0};
    struct buffer bytes = {0};
    enum read_status status = READ_OK;
    path_join(&key, text_of(""), text_of(path));
    *loaded = map_get(&source->files, buffer_text(&key));
    if (!*loaded) {
        size_t room =
            source->bytes_used < MOST_SOURCE_BYTES ? MOST_SOURCE_BYTES - source->bytes_used : 0;
        status = source->reader->read(source->reader->context, path, room, &bytes);
        if (report_allocated(source->reporter, !key.failed && !bytes.failed) && status == READ_OK)
            *loaded = decode(source, path, buffer_text(&bytes));
        if (*loaded) {
            struct text kept = {arena_copy(&source->arena, buffer_text(&key)), key.size};
            report_allocated(source->reporter, kept.data && map_put(&source->files, kept, *loaded));
        }
    }
    buffer_free(&key);
    buffer_free(&bytes);
    return status;
}

static void suggest_file(struct source *source, struct diagnostic *error, struct text path,
                         struct text written)
{
    struct buffer names = {0};
    struct suggestion suggestion = suggest_for(path_name(path));
    if (error && path_list(source->reader, path_folder(path), &names) == READ_OK) {
        for (struct text name = {0}; path_next_name(&names, &name);)
            report_consider(source->reporter, &suggestion, name);
        report_suggestion(source->reporter, error, &suggestion);
        if (written.data[written.size] == '"' && text_equal(path_name(written), suggestion.typed))
            report_choices(source->reporter, error, &suggestion,
                           source_written_span(source, path_name(written)));
    }
    buffer_free(&names);
}

static struct diagnostic *report_unread(struct source *source, const char *path,
                                        enum read_status status, struct span span)
{
    if (status == READ_TOO_LARGE) {
        report_limit(source->reporter, span, "bytes of source", MOST_SOURCE_BYTES);
        return NULL;
    }
    if (!span.line)
        return report_error(source->reporter, CODE_CANNOT_READ, span, "cannot read this file: %s",
                            read_status_text(status));
    return report_error(source->reporter, CODE_CANNOT_READ, span, "cannot include '%.*s': %s",
                        LONGEST_PATH, path, read_status_text(status));
}

/* Counts one more use of a file against the limits. */
static struct loaded_file *count_use(struct source *source, struct loaded_file *loaded,
                                     struct span site)
{
    if (loaded && !site.file)
        site.file = loaded->file;
    source->bytes_used += loaded ? loaded->file->text.size : 0;
    if (source->bytes_used > MOST_SOURCE_BYTES)
        report_limit(source->reporter, site, "bytes of source", MOST_SOURCE_BYTES);
    if (++source->files_used > MOST_FILES)
        report_limit(source->reporter, site, "files named or included", MOST_FILES);
    return source->reporter->stopped ? NULL : loaded;
}

struct loaded_file *source_load(struct source *source, const char *path)
{
    struct loaded_file *loaded;
    enum read_status status = load(source, path, &loaded);
    if (status != READ_OK)
        report_unread(source, path, status, source_path_span(source, path));
    return count_use(source, loaded, NOWHERE);
}

/* Looks for an included file as Windows would: with backslashes, and in any letter case. */
static enum read_status load_as_windows(struct source *source, struct text folder, struct text name,
                                        struct loaded_file **loaded)
{
    struct buffer slashed = {0};
    struct buffer path = {0};
    for (size_t i = 0; i < name.size; i++)
        buffer_add(&slashed, name.data[i] == '\\' ? "/" : &name.data[i], 1);
    path_join(&path, folder, buffer_text(&slashed));
    enum read_status status = READ_FAILED;
    if (report_allocated(source->reporter, !slashed.failed && !path.failed)) {
        path_match_case(source->reader, &path);
        status = load(source, buffer_string(&path), loaded);
    }
    buffer_free(&slashed);
    buffer_free(&path);
    return status;
}

struct loaded_file *source_load_included(struct source *source, struct loaded_file *from,
                                         struct text name, struct span site)
{
    struct text folder = path_folder(text_of(from->file->path));
    struct buffer path = {0};
    path_join(&path, folder, name);
    struct loaded_file *loaded = NULL;
    enum read_status status = READ_MISSING;
    if (report_allocated(source->reporter, !path.failed) && name.size <= LONGEST_PATH &&
        !memchr(name.data, '\0', name.size)) {
        status = load(source, buffer_string(&path), &loaded);
        if (status == READ_MISSING && source->forgiving &&
            (status = load_as_windows(source, folder, name, &loaded)) == READ_OK)
            source_note_refusal(source, from, site,
                                memchr(name.data, '\\', name.size)
                                    ? "the backslashes in this path, except on Windows"
                                    : "the letter case of this path, on Linux",
                                "spell it as the file is named, with '/' between folders");
    }
    if (status != READ_OK) {
        struct diagnostic *error = report_unread(source, buffer_string(&path), status, site);
        if (status == READ_MISSING)
            suggest_file(source, error, buffer_text(&path), name);
        if (name.data[name.size] != '"' && span_text(site).data + 1 == name.data)
            token_fix_open_string(source, error, span_text(site));
    }
    buffer_free(&path);
    return count_use(source, loaded, site);
}
