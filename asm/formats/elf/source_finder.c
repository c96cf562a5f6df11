#include "formats/elf/source_finder.h"

#include "source/encoding.h"
#include "source/limits.h"
#include "source/path.h"

/* Sets `out` to `name` as seen from `folder`, which need not end in a slash. */
static void join(struct buffer *out, struct text folder, struct text name)
{
    buffer_truncate(out, 0);
    if (folder.size > 0 && !text_is(folder, ".") && !path_is_absolute(name)) {
        buffer_add_text(out, folder);
        if (folder.data[folder.size - 1] != '/')
            buffer_add_char(out, '/');
    }
    buffer_add_text(out, name);
}

static bool try_reading(struct source_finder *finder, struct text folder, struct text name)
{
    const struct file_reader *reader = finder->reading->sources;
    join(&finder->guess, folder, name);
    buffer_truncate(&finder->bytes, 0);
    if (reader->read(reader->context, buffer_string(&finder->guess),
                     MOST_SOURCE_BYTES - finder->bytes_read, &finder->bytes) != READ_OK)
        return false;
    finder->bytes_read += finder->bytes.size;
    return true;
}

static struct text find_text(struct source_finder *finder)
{
    struct text path = buffer_text(&finder->path), here = text_of("");
    struct text beside = path_folder(text_of(finder->reading->file->path));
    buffer_truncate(&finder->text, 0);
    if (try_reading(finder, here, buffer_text(&finder->whole_path)) ||
        try_reading(finder, beside, path) || try_reading(finder, here, path) ||
        try_reading(finder, beside, path_name(path)))
        encoding_add_as_text(&finder->text, buffer_text(&finder->bytes));
    return buffer_text(&finder->text);
}

static struct source_file *add_file(struct source_finder *finder)
{
    struct program *program = finder->reading->program;
    struct text key = buffer_text(&finder->whole_path), text = find_text(finder);
    key.data = arena_copy(&program->arena, key);
    text.data = arena_copy(&program->arena, text);
    struct source_file *file =
        text.data ? source_file_new(&program->arena, buffer_string(&finder->path), text) : NULL;
    if (file && key.data && map_put(&finder->known, key, file) && VEC_PUSH(&program->files, file) &&
        VEC_PUSH(&program->modules, file))
        return file;
    reading_no_memory(finder->reading);
    return NULL;
}

const struct source_file *source_finder_get(struct source_finder *finder, struct text home,
                                            struct text folder, struct text name)
{
    join(&finder->path, text_equal(folder, home) ? text_of("") : folder, name);
    join(&finder->whole_path, home, buffer_text(&finder->path));
    const struct source_file *file = map_get(&finder->known, buffer_text(&finder->whole_path));
    return file || finder->known.count == MOST_FILES ? file : add_file(finder);
}

void source_finder_free(struct source_finder *finder)
{
    map_free(&finder->known);
    buffer_free(&finder->path);
    buffer_free(&finder->whole_path);
    buffer_free(&finder->guess);
    buffer_free(&finder->bytes);
    buffer_free(&finder->text);
}
