/* phobos grade gradescope: packs an assignment and this program as a ZIP for Gradescope. What then
 * runs there is in autograder.c. */
#include "classroom/download/archives.h"
#include "classroom/system/zones.h"
#include "cli/grade/shared.h"
#include "cli/notices.h"
#include "cli/output.h"
#include "judge/parsing/times.h"
#include "platform/disk.h"
#include "source/path.h"

#include <sys/auxv.h>
#include <sys/stat.h>
#include <unistd.h>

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

static bool add_from_disk(struct bundle *bundle, const char *path, const char *disk_path,
                          struct buffer *error)
{
    struct buffer bytes = {0};
    enum read_status status = disk_reader.read(NULL, disk_path, MOST_PROGRAM_BYTES, &bytes);
    add_file(bundle, path, pool_take(&bundle->pool, &bytes), access(disk_path, X_OK) == 0);
    return status == READ_OK ||
           buffer_fail(error, "cannot read %s: %s", disk_path, read_status_text(status));
}

/* The files keep their places around the assignment, so it goes as deep as any path climbs. */
static bool add_assignment(struct bundle *bundle, const struct assignment *assignment,
                           struct buffer *error)
{
    size_t depth = 0;
    VEC_EACH(const struct named_file, file, &assignment->read_files) {
        if (file->name[0] == '/')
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
        add_file(bundle, packed, file->bytes, access(on_disk, X_OK) == 0);
        if (file == assignment->read_files.items)
            add_file(bundle, PATH_FILE, text_of(packed), false);
    }
    buffer_free(&folder);
    if (!assignment->zone || time_zone_is_offset(assignment->zone->name))
        return true;
    zones_add_path(&path, assignment->zone->name);
    return add_from_disk(bundle, pool_printf(&bundle->pool, "zoneinfo/%s", assignment->zone->name),
                         pool_take(&bundle->pool, &path).data, error);
}

/* The ZIP passes a copy of this program on, so the licences of its libraries apply. */
static void add_notices(struct bundle *bundle)
{
    add_file(bundle, "NOTICES.txt", (struct text){notices_text, notices_text_size}, false);
    add_file(bundle, "phobos-source.tar.gz", (struct text){notices_source, notices_source_size},
             false);
}

static int write_bundle(const struct assignment *assignment, const char *path)
{
    if (getauxval(AT_BASE) != 0)
        complain(0, "warning: this phobos is not linked statically, so Gradescope may not run it");
    struct bundle bundle = {0};
    struct buffer error = {0}, zip = {0};
    add_file(&bundle, "setup.sh", text_of(setup_script), true);
    add_file(&bundle, "run_autograder", text_of(RUN_SCRIPT), true);
    add_notices(&bundle);
    int status;
    if (add_assignment(&bundle, assignment, &error) &&
        add_from_disk(&bundle, "phobos", "/proc/self/exe", &error)) {
        zip.failed = bundle.pool.failed;
        archive_pack_zip(&zip, bundle.files.items, bundle.files.count);
        status = output_save(path, &zip);
    } else {
        status = grade_complain(EXIT_CANNOT_READ, &error);
    }
    VEC_FREE(&bundle.files);
    pool_free(&bundle.pool);
    return status;
}

/* Whether nothing is lost by replacing the file: there is none, or it is empty or an earlier ZIP.
 */
static bool may_replace(const char *path)
{
    struct stat info;
    if (strcmp(path, "-") == 0 || stat(path, &info) != 0 || !S_ISREG(info.st_mode) ||
        info.st_size == 0)
        return true;
    struct unpacker *unpacker = unpacker_open(path);
    bool ours = false;
    for (struct archive_member member; !ours && unpacker && unpacker_next(unpacker, &member);)
        ours = strcmp(member.path, PATH_FILE) == 0;
    unpacker_free(unpacker);
    return ours;
}

static int protect_files(const struct assignment *assignment, const char *path)
{
    struct inputs inputs = {0};
    grade_add_inputs(&inputs, assignment);
    int status = output_protect(&inputs, path);
    inputs_free(&inputs);
    if (status == EXIT_OK && !may_replace(path))
        return complain(EXIT_CANNOT_WRITE,
                        "will not replace %s, which phobos did not write; move it, or name another "
                        "file with -o",
                        path);
    return status;
}

static int gradescope_main(char **arguments)
{
    const char *path = "autograder.zip";
    const struct option output = {"-o, --output", "FILE", take_string, &path,
                                  "the ZIP to write; the default is autograder.zip"};
    struct option_list options = {0};
    options_add(&options, "Options", &output, 1);
    struct operand_list operands;
    int status;
    if (!options_parse(&grade_gradescope_command, &options, arguments, &operands, &status))
        return status;
    if (operands.name_count != 1 || operands.rest_count > 0)
        return complain(EXIT_USAGE, "name one assignment");
    struct assignment *assignment;
    status = grade_load_assignment(operands.names[0], &assignment);
    if (status == EXIT_OK)
        status = protect_files(assignment, path);
    if (status == EXIT_OK)
        status = write_bundle(assignment, path);
    assignment_free(assignment);
    return status;
}

const struct command grade_gradescope_command = {
    .name = "grade gradescope",
    .usage = "ASSIGNMENT.yaml [-o FILE]",
    .about = "Writes an autograder to upload to Gradescope. It holds the assignment, the files\n"
             "that it names and this program, which must be built for x86-64 Linux, with its\n"
             "source and the licences of its libraries.\n",
    .examples = "  phobos grade gradescope hw1/assignment.yaml -o autograder.zip\n",
    .main = gradescope_main,
};
