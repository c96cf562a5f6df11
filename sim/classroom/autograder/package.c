#include "classroom/autograder/package.h"

#include "classroom/download/archives.h"
#include "platform/disk.h"
#include "platform/file_system.h"
#include "platform/this_process.h"
#include "platform/zone.h"
#include "source/path.h"

enum {
    MOST_PROGRAM_BYTES = 512 << 20
};

/* It says where the assignment is, and no other maker's autograder has it. */
#define PATH_FILE "assignment-path"

static const char setup_script[] =
    "#!/bin/sh\n"
    "# phobos is linked statically, so there is nothing to install. This checks that it runs.\n"
    "set -e\n"
    "cd \"$(dirname \"$0\")\"\n"
    "chmod +x phobos\n"
    "./phobos --version\n";

#define RUN_SCRIPT                                                                      \
    "#!/bin/sh\n"                                                                       \
    "# Gradescope copies this script to /autograder, beside source/ and submission/.\n" \
    "cd \"$(dirname \"$0\")\" || exit\n"                                                \
    "export TZDIR=\"$PWD/source/zoneinfo\"\n"                                           \
    "exec source/phobos grade autograder \"source/$(cat source/assignment-path)\" .\n"

struct bundle {
    VEC(struct packed_file) files;
    struct pool pool;
};

static void add_file(struct bundle *bundle, const char *path, struct text bytes, bool executable)
{
    bundle->pool.failed |= !VEC_PUSH(&bundle->files, (struct packed_file){path, bytes, executable});
}

static bool add_program(struct bundle *bundle, struct buffer *error)
{
    struct buffer bytes = {0};
    bool ok = disk_load(this_process_linux_program(), MOST_PROGRAM_BYTES, &bytes, error);
    add_file(bundle, "phobos", pool_take(&bundle->pool, &bytes), true);
    return ok;
}

static bool add_zone(struct bundle *bundle, const char *name, struct buffer *error)
{
    struct buffer bytes = {0};
    bool ok = zone_load_file(name, &bytes, error);
    const char *path = pool_printf(&bundle->pool, "zoneinfo/%s", name);
    add_file(bundle, path, pool_take(&bundle->pool, &bytes), false);
    return ok;
}

/* The files keep their places around the assignment, so it goes as deep as any path climbs. */
static bool add_assignment(struct bundle *bundle, const struct assignment *assignment,
                           struct buffer *error)
{
    size_t depth = 0;
    VEC_EACH(const struct named_file, file, &assignment->read_files) {
        if (path_is_absolute(text_of(file->name)))
            return buffer_fail(error,
                               "%s names %s, which Gradescope will not have; use a relative path",
                               assignment->path, file->name);
        while (text_starts_with(text_from(text_of(file->name), 3 * depth), "../") &&
               strspn(file->name, "./") >= 3 * (depth + 1))
            depth++;
    }
    struct buffer folder = {0}, path = {0};
    buffer_add_string(&folder, "assignment/");
    for (size_t i = 0; i < depth; i++)
        buffer_printf(&folder, "level-%zu/", i + 1);
    VEC_EACH(const struct named_file, file, &assignment->read_files) {
        path_join(&path, buffer_text(&folder), text_of(file->name));
        const char *packed = pool_take(&bundle->pool, &path).data;
        const char *on_disk = pool_printf(&bundle->pool, "%s%s", assignment->folder, file->name);
        add_file(bundle, packed, file->bytes, file_system_check(on_disk, MAY_RUN) == 0);
        if (file == assignment->read_files.items)
            add_file(bundle, PATH_FILE, text_of(packed), false);
    }
    buffer_free(&folder);
    if (!assignment->zone || time_zone_is_offset(assignment->zone->name))
        return true;
    return add_zone(bundle, assignment->zone->name, error);
}

bool autograder_pack(struct buffer *zip, const struct assignment *assignment, struct text notices,
                     struct text source, struct buffer *error)
{
    struct bundle bundle = {0};
    add_file(&bundle, "setup.sh", text_of(setup_script), true);
    add_file(&bundle, "run_autograder", text_of(RUN_SCRIPT), true);
    add_file(&bundle, "NOTICES.txt", notices, false);
    add_file(&bundle, "phobos-source.tar.gz", source, false);
    bool ok = add_assignment(&bundle, assignment, error) && add_program(&bundle, error);
    zip->failed |= bundle.pool.failed;
    if (ok)
        archive_pack_zip(zip, bundle.files.items, bundle.files.count);
    VEC_FREE(&bundle.files);
    pool_free(&bundle.pool);
    return ok;
}

bool autograder_may_replace(const char *path)
{
    struct disk_entry old;
    if (strcmp(path, "-") == 0 || disk_examine(path, true, &old) != 0 || !old.is_file ||
        old.size == 0)
        return true;
    struct unpacker *unpacker = unpacker_open(path);
    bool ours = false;
    for (struct archive_member member; !ours && unpacker && unpacker_next(unpacker, &member);)
        ours = strcmp(member.path, PATH_FILE) == 0;
    unpacker_free(unpacker);
    return ours;
}
