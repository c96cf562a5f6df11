/* Which files of a folder make up its program, and which of them goes first. */
#include "assemble/assembler.h"
#include "assemble/survey.h"
#include "source/path.h"

struct candidate {
    const char *path;
    bool included;
    bool signs[SIGN_COUNT];
};

struct folder {
    const char *path;
    VEC(struct candidate) files;
    struct assembler as; /* lends its memory, and gives the program if the folder is refused */
};

static int compare_paths(const void *a, const void *b)
{
    return strcmp(((const struct candidate *)a)->path, ((const struct candidate *)b)->path);
}

static struct span folder_span(struct folder *folder)
{
    return source_path_span(&folder->as.source, folder->path);
}

static struct candidate *add_candidate(struct folder *folder, struct text base, struct text name)
{
    struct buffer path = {0};
    path_join(&path, base, name);
    struct candidate file = {arena_copy(&folder->as.source.arena, buffer_text(&path))};
    bool added = !path.failed && file.path && VEC_PUSH(&folder->files, file);
    buffer_free(&path);
    return report_allocated(&folder->as.reporter, added) ? VEC_LAST(&folder->files) : NULL;
}

static void list_files(struct folder *folder)
{
    const struct file_reader *reader = folder->as.source.reader;
    struct reporter *reporter = &folder->as.reporter;
    struct buffer names = {0};
    enum read_status status = path_list(reader, text_of(folder->path), &names);
    for (struct text name = {0}; status == READ_OK && path_next_name(&names, &name);) {
        if (path_is_source(name))
            add_candidate(folder, text_of(folder->path), name);
    }
    buffer_free(&names);

    if (status != READ_OK)
        report_error(reporter, CODE_CANNOT_READ, folder_span(folder), "cannot read this folder: %s",
                     read_status_text(status));
    else if (folder->files.count == 0)
        report_error(reporter, CODE_CANNOT_READ, folder_span(folder),
                     "this folder has no .asm, .s or .mips files");
    else
        qsort(folder->files.items, folder->files.count, sizeof(struct candidate), compare_paths);
}

/* Preprocesses every file on the side. What is wrong with one is said when it is assembled. */
static void survey(struct folder *folder)
{
    struct diagnostics unheard = {0};
    struct assembler side = {0};
    if (assembler_start(&side, 0, folder->as.options, folder->as.source.reader, &unheard)) {
        side.reporter.muted = true;
        VEC_EACH(struct candidate, file, &folder->files) {
            struct source_unit unit = {0};
            if (!side.reporter.stopped)
                preprocess(&side.source, file->path, &unit);
            survey_signs(&side.source, &unit, file->signs);
            source_unit_free(&unit);
            source_drop_lines(&side.source);
        }
        VEC_EACH(struct candidate, file, &folder->files) {
            const struct loaded_file *loaded = map_get(&side.source.files, text_of(file->path));
            file->included = loaded && loaded->included && !side.reporter.stopped;
        }
    }

    /* A folder that is too large to survey is refused for that, by assembling it in any order. */
    folder->files.items[0].signs[SIGN_NAMED] = side.reporter.stopped;
    struct program *program = assembler_finish(&side);
    report_allocated(&folder->as.reporter, program);
    program_free(program);
    diagnostics_free(&unheard);
}

/* Marks the file that the user named, as a path of its own or within the folder. */
static void mark_named(struct folder *folder, const char *name)
{
    struct buffer own = {0};
    struct buffer within = {0};
    path_join(&own, text_of(""), text_of(name));
    path_join(&within, text_of(folder->path), text_of(name));
    struct suggestion suggestion = suggest_for(path_name(text_of(name)));
    struct candidate *named = NULL;
    VEC_EACH(struct candidate, file, &folder->files) {
        file->signs[SIGN_NAMED] = false;
        if (text_is(buffer_text(&own), file->path) || text_is(buffer_text(&within), file->path))
            named = file;
        report_consider(&folder->as.reporter, &suggestion, path_name(text_of(file->path)));
    }
    if (named) {
        named->signs[SIGN_NAMED] = true;
        named->included = false;
    } else if (report_allocated(&folder->as.reporter, !own.failed && !within.failed)) {
        report_suggestion(&folder->as.reporter,
                          report_error(&folder->as.reporter, CODE_CANNOT_READ, folder_span(folder),
                                       "this folder has no source file '%s'", name),
                          &suggestion);
    }
    buffer_free(&own);
    buffer_free(&within);
}

/* Keeps the files that no other includes, unless a cycle leaves none. */
static void drop_included(struct folder *folder)
{
    size_t kept = 0;
    VEC_EACH(struct candidate, file, &folder->files) {
        if (!file->included)
            folder->files.items[kept++] = *file;
    }
    folder->files.count = kept ? kept : 1;
}

/* How many files show a sign; `*last` is set if any does. */
static size_t count_with(const struct folder *folder, enum sign sign, struct candidate **last)
{
    size_t count = 0;
    VEC_EACH(struct candidate, file, &folder->files) {
        if (file->signs[sign]) {
            *last = file;
            count++;
        }
    }
    return count;
}

static void refuse(struct folder *folder, enum sign sign)
{
    static const char *const causes[] = {
        [SIGN_GLOBAL_MAIN] = "several have a global 'main'",
        [SIGN_LOCAL_MAIN] = "several have a label 'main'",
        [SIGN_OPENS_WITH_CODE] = "none has a label 'main', and several open with code",
        [SIGN_NAMED] = "none has a label 'main'",
    };
    struct reporter *reporter = &folder->as.reporter;
    struct diagnostic *error =
        report_error(reporter, CODE_NO_MAIN_FILE, folder_span(folder),
                     "cannot tell which file is the main one: %s", causes[sign]);
    REPORT_NOTE(reporter, error, NOWHERE, "the candidates are");
    VEC_EACH(struct candidate, file, &folder->files) {
        if (sign == SIGN_NAMED || file->signs[sign])
            REPORT_ITEM(reporter, error, NOWHERE, "%s", file->path);
    }
    REPORT_HELP(reporter, error,
                "choose one with --main, or name only the files that make up the program");
}

static struct candidate *choose_main(struct folder *folder)
{
    struct candidate *chosen = folder->files.items;
    if (count_with(folder, SIGN_NAMED, &chosen) == 1 || folder->files.count == 1)
        return chosen;
    enum sign shared = SIGN_NAMED;
    for (enum sign sign = 0; sign < SIGN_NAMED && shared != SIGN_GLOBAL_MAIN; sign++) {
        size_t count = count_with(folder, sign, &chosen);
        if (count == 1)
            return chosen;
        if (count > 1 && shared == SIGN_NAMED)
            shared = sign;
    }
    refuse(folder, shared);
    return NULL;
}

static bool going_well(const struct folder *folder)
{
    return folder->as.reporter.errors == 0 && !folder->as.reporter.stopped;
}

/* The paths in the order to place them, or NULL if the folder is refused. */
static const char **order_files(struct folder *folder, const char *main_file)
{
    list_files(folder);
    if (going_well(folder) && folder->files.count > 1)
        survey(folder);
    if (going_well(folder) && main_file)
        mark_named(folder, main_file);
    if (!going_well(folder))
        return NULL;
    drop_included(folder);
    const struct candidate *first = choose_main(folder);
    const char **paths =
        first ? source_alloc(&folder->as.source, folder->files.count * sizeof *paths) : NULL;
    if (!paths)
        return NULL;
    size_t count = 0;
    paths[count++] = first->path;
    VEC_EACH(struct candidate, file, &folder->files) {
        if (file != first)
            paths[count++] = file->path;
    }
    return paths;
}

struct program *assemble_folder(const char *folder, const char *main_file,
                                const struct assemble_options *options,
                                const struct file_reader *reader, struct diagnostics *messages)
{
    struct folder state = {folder};
    const char **paths = assembler_start(&state.as, 0, options, reader, messages)
                             ? order_files(&state, main_file)
                             : NULL;
    struct program *program =
        paths ? assemble(paths, state.files.count, options, reader, messages) : NULL;
    VEC_FREE(&state.files);
    struct program *empty = assembler_finish(&state.as);
    if (!paths)
        return empty;
    program_free(empty);
    return program;
}
