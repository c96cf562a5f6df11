#include "source/path.h"

struct text path_folder(struct text path)
{
    while (path.size > 0 && path.data[path.size - 1] != '/')
        path.size--;
    return path;
}

struct text path_name(struct text path)
{
    size_t skipped = path_folder(path).size;
    return skipped ? (struct text){path.data + skipped, path.size - skipped} : path;
}

/* The part of `path` from `at` to the next slash. */
static struct text part_at(struct text path, size_t at)
{
    const char *slash = memchr(path.data + at, '/', path.size - at);
    return (struct text){path.data + at, slash ? (size_t)(slash - path.data) - at : path.size - at};
}

static bool has_drive(struct text path)
{
    return path.size >= 3 && ascii_lower(path.data[0]) >= 'a' && ascii_lower(path.data[0]) <= 'z' &&
           path.data[1] == ':' && path.data[2] == '/';
}

/* The size of "//server/share" at the start of `path`, or 0. */
static size_t share_size(struct text path)
{
    if (!text_starts_with(path, "//"))
        return 0;
    struct text rest = text_from(path, 2);
    struct text server = text_split(&rest, '/');
    struct text share = text_split(&rest, '/');
    if (server.size == 0 || share.size == 0)
        return 0;
    return 2 + server.size + 1 + share.size;
}

struct text path_root(struct text path)
{
    size_t size = 0;
    if (has_drive(path))
        size = strlen("c:/");
    else if (text_starts_with(path, "/"))
        size = share_size(path) + 1;
    return text_slice(path, 0, size);
}

/* Appends the parts of `path`, each with a slash after it. `*kept` is the size of the root. */
static void add_parts(struct buffer *out, struct text path, size_t *kept)
{
    struct text root = path_root(path);
    if (root.size > 0) {
        buffer_truncate(out, 0);
        buffer_add_text(out, root);
        if (root.data[root.size - 1] != '/')
            buffer_add_char(out, '/');
        *kept = out->size;
    }
    for (size_t at = root.size; at < path.size; at += part_at(path, at).size + 1) {
        struct text part = part_at(path, at);
        struct text before = {buffer_string(out), out->size ? out->size - 1 : 0};
        if (text_is(part, "..") && out->size > *kept && !text_is(path_name(before), "..")) {
            buffer_truncate(out, path_folder(before).size);
        } else if (part.size > 0 && !text_is(part, ".")) {
            buffer_add_text(out, part);
            buffer_add_char(out, '/');
        }
    }
}

void path_join(struct buffer *out, struct text folder, struct text name)
{
    size_t root_size = 0;
    buffer_truncate(out, 0);
    add_parts(out, folder, &root_size);
    add_parts(out, name, &root_size);
    if (out->size == 0)
        buffer_add_char(out, '.');
    else if (out->size > root_size || share_size(buffer_text(out)) > 0)
        buffer_truncate(out, out->size - 1);
}

bool path_is_source(struct text name)
{
    return !text_starts_with(name, ".") &&
           (text_ends_with_nocase(name, ".asm") || text_ends_with_nocase(name, ".s") ||
            text_ends_with_nocase(name, ".mips"));
}

enum read_status path_list(const struct file_reader *reader, struct text folder,
                           struct buffer *names)
{
    struct buffer path = {0};
    path_join(&path, folder, text_of(""));
    enum read_status status =
        path.failed ? READ_FAILED : reader->list(reader->context, buffer_string(&path), names);
    buffer_free(&path);
    return names->failed ? READ_FAILED : status;
}

bool path_next_name(const struct buffer *names, struct text *name)
{
    size_t at = name->data ? (size_t)(name->data - names->data) + name->size + 1 : 0;
    if (at >= names->size)
        return false;
    *name = text_of(names->data + at);
    return true;
}

/* The listed name that is `part`, or else differs from it only in case; empty if there is none. */
static struct text find_nocase(const struct buffer *names, struct text part)
{
    struct text found = {0};
    for (struct text name = {0}; path_next_name(names, &name);) {
        struct text bare = {name.data, name.size - text_ends_with_nocase(name, "/")};
        if (text_equal(bare, part) || (found.size == 0 && text_equal_nocase(bare, part)))
            found = bare;
    }
    return found;
}

void path_match_case(const struct file_reader *reader, struct buffer *path)
{
    struct text whole = buffer_text(path);
    struct buffer names = {0};
    size_t start = path_root(whole).size;
    for (size_t at = start; at < whole.size; at += part_at(whole, at).size + 1) {
        struct text part = part_at(whole, at);
        if (part.size == 0 || text_is(part, ".."))
            continue;
        buffer_truncate(&names, 0);
        if (path_list(reader, (struct text){whole.data, at}, &names) == READ_MISSING && at > 1)
            break;
        struct text found = find_nocase(&names, part);
        if (found.size > 0)
            memcpy(path->data + at, found.data, found.size);
    }
    buffer_free(&names);
}
