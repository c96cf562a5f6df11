#include "cli/mars/files.h"

#include "cli/command.h"
#include "cli/output.h"
#include "platform/disk.h"
#include "source/path.h"

/* The index of the file at `path` among the first `count` files, or `count`. */
static size_t find_file(const path_vec *files, size_t count, const char *path)
{
    size_t index = 0;
    while (index < count && !disk_is_same_file(files->items[index], path))
        index++;
    return index;
}

/* MARS takes the .asm files and then the .s files, each in the order that the system lists them. */
static bool add_folder(path_vec *files, struct text folder, struct arena *arena)
{
    static const char *const extensions[] = {".asm", ".s"};
    struct buffer names = {0}, path = {0};
    path_list(&disk_reader, folder, &names);
    bool whole = !names.failed;
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        for (struct text name = {0}; whole && path_next_name(&names, &name);) {
            if (name.size == strlen(extensions[i]) || !text_ends_with_nocase(name, extensions[i]))
                continue;
            buffer_truncate(&path, 0);
            buffer_add_text(&path, folder);
            buffer_add_text(&path, name);
            const char *kept = arena_copy(arena, buffer_text(&path));
            whole = !path.failed && kept && VEC_PUSH(files, kept);
        }
    }
    buffer_free(&names);
    buffer_free(&path);
    return whole;
}

/* MARS passes over a folder that is named. */
static bool add_named(path_vec *files, const char *const named[], size_t count)
{
    size_t in_project = files->count;
    for (size_t i = 0; i < count; i++) {
        if (disk_is_folder(named[i]) || find_file(files, in_project, named[i]) < in_project)
            continue;
        if (!VEC_PUSH(files, named[i]))
            return false;
    }
    return true;
}

/* With `p`, MARS looks for the first file among the others, and does without it if it is not there.
 */
static void put_first(path_vec *files, const char *first)
{
    size_t index = find_file(files, files->count, first);
    if (index < files->count) {
        memmove(files->items + 1, files->items, index * sizeof *files->items);
        files->items[0] = first;
    } else if (!disk_is_folder(first)) {
        complain(EXIT_OK, "as in MARS, p leaves out %s, which ends in neither .asm nor .s", first);
    }
}

bool mars_choose_files(const struct mars_settings *settings, path_vec *files, struct arena *arena)
{
    const char *const *named = settings->files.items;
    if (!settings->project)
        return add_named(files, named, settings->files.count);
    if (!add_folder(files, path_folder(text_of(named[0])), arena) ||
        !add_named(files, named + 1, settings->files.count - 1))
        return false;
    put_first(files, named[0]);
    return true;
}
