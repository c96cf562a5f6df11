#include "judge/submission/build.h"

#include "judge/submission/includes.h"
#include "source/path.h"
#include "support/find.h"

/* The files that the assembler sees. */
struct view {
    const struct assignment *assignment;
    const struct recipe *recipe;
    struct submission *submission;
    struct text root; /* the folder that is assembled: empty, or with its slash */
    struct file_list files;
    bool *listed; /* whether each is a file of the folder, and so assembled unless it is included */
    struct map paths; /* to struct named_file */
    struct map found; /* the names that the recipe asks for and the student has */
    const char *main_file;
};

static bool has_file(struct file_list files, struct text name)
{
    VEC_EACH(const struct named_file, file, &files) {
        if (text_equal_nocase(text_of(file->name), name))
            return true;
    }
    return false;
}

bool recipe_supplies(const struct recipe *recipe, const char *path)
{
    struct text name = path_name(text_of(path));
    return has_file(recipe->modules, name) || has_file(recipe->includes, name) ||
           has_file(recipe->runtime, name);
}

bool build_is_students(const struct build *build, const struct source_file *file)
{
    return file && !recipe_supplies(build->recipe, file->path);
}

static enum read_status read_shown(void *context, const char *path, size_t most, struct buffer *out)
{
    const struct named_file *file = map_get(&((struct view *)context)->paths, text_of(path));
    if (!file)
        return READ_MISSING;
    if (file->bytes.size > most)
        return READ_TOO_LARGE;
    buffer_add_text(out, file->bytes);
    return READ_OK;
}

static enum read_status list_shown(void *context, const char *folder, struct buffer *names)
{
    const struct view *view = context;
    size_t skipped = strcmp(folder, ".") == 0 ? 0 : strlen(folder) + 1;
    for (size_t i = 0; i < view->files.count; i++) {
        const char *path = view->files.items[i].name;
        if (skipped && (strncmp(path, folder, skipped - 1) != 0 || path[skipped - 1] != '/'))
            continue;
        struct text rest = text_of(path + skipped), name = text_split(&rest, '/');
        if (rest.size > 0 || view->listed[i] || !path_is_source(name) ||
            skipped != view->root.size) {
            buffer_add(names, name.data, name.size + (rest.size > 0));
            buffer_add_char(names, '\0');
        }
    }
    return names->size > 0 ? READ_OK : READ_MISSING;
}

/* The name by which a recipe asks for this file, or NULL. */
static const char *asked_name(const struct recipe *recipe, const struct handed_file *file)
{
    VEC_EACH(const char *const, name, &recipe->sources) {
        if (handed_file_is(file, *name))
            return *name;
    }
    return recipe->main_file && handed_file_is(file, recipe->main_file) ? recipe->main_file : NULL;
}

/* A student may hand in the whole of a handout, with the judges and drivers that it came with. */
static bool is_from_handout(const struct assignment *assignment, const struct handed_file *file)
{
    struct text path = text_of(file->path);
    if (!text_starts_with(path, TESTS_FOLDER) && !text_has(path, "/" TESTS_FOLDER))
        return false;
    VEC_EACH(const struct named_file, own, &assignment->read_files) {
        if (text_equal(own->bytes, file->bytes))
            return true;
    }
    return false;
}

static bool is_own_source(const struct view *view, const struct handed_file *file)
{
    return file->source && !recipe_supplies(view->recipe, file->path) &&
           !is_from_handout(view->assignment, file);
}

/* The shallowest folder with a file that the recipe asks for or, failing that, with any source. */
static void choose_root(struct view *view)
{
    size_t best = SIZE_MAX;
    VEC_EACH(const struct handed_file, file, &view->submission->files) {
        size_t rank = asked_name(view->recipe, file) ? 0 : SIZE_MAX / 2;
        for (const char *c = file->path; *c; c++) {
            if (*c == '/')
                rank++;
        }
        if (is_own_source(view, file) && rank < best) {
            best = rank;
            view->root = path_folder(text_of(file->path));
        }
    }
}

/* The submission's only source, if it stands in for the one file that the recipe asks for. */
static const struct handed_file *find_stand_in(const struct view *view)
{
    const struct assignment *assignment = view->assignment;
    const struct handed_file *only = NULL;
    VEC_EACH(const struct handed_file, file, &view->submission->files) {
        if (is_own_source(view, file) && only)
            return NULL;
        only = is_own_source(view, file) ? file : only;
    }
    VEC_EACH(const struct test_section, section, &assignment->sections) {
        if (only && asked_name(section->recipe, only))
            return NULL;
    }
    return view->recipe->sources.count == 1 ? only : NULL;
}

static void show(struct view *view, struct text folder, const char *name, struct text bytes,
                 bool listed)
{
    struct pool *pool = &view->submission->pool;
    const char *path = pool_printf(pool, "%.*s%s", TEXT_ARG(folder), name);
    struct named_file *file = map_get(&view->paths, text_of(path));
    if (!file)
        file = &view->files.items[view->files.count++];
    *file = (struct named_file){path, bytes};
    view->listed[file - view->files.items] = listed;
    pool->failed |= !map_put(&view->paths, text_of(path), file);
}

/* Shows the student's files, and returns how many of them are to be assembled. */
static size_t show_submission(struct view *view, const struct handed_file *stand_in)
{
    const struct recipe *recipe = view->recipe;
    size_t count = 0;
    VEC_EACH(const struct handed_file, file, &view->submission->files) {
        if (file->problem || recipe_supplies(recipe, file->path))
            continue;
        struct text folder = path_folder(text_of(file->path));
        bool candidate = file->source && text_equal(folder, view->root);
        const char *asked = file == stand_in ? recipe->sources.items[0] : asked_name(recipe, file);
        bool listed = candidate && (asked || recipe->sources.count == 0);
        const char *name =
            listed && asked && path_is_source(text_of(asked)) ? asked : file->path + folder.size;
        if (name == asked && strcmp(name, file->path + folder.size) != 0)
            show(view, folder, file->path + folder.size, file->bytes, false);
        show(view, folder, name, file->bytes, listed);
        if (listed && asked && recipe->main_file && strcmp(asked, recipe->main_file) == 0)
            view->main_file = name;
        if (listed && asked)
            view->submission->pool.failed |= !map_put(&view->found, text_of(asked), view);
        count += listed;
    }
    return count;
}

static size_t make_view(struct view *view)
{
    const struct recipe *recipe = view->recipe;
    struct submission *submission = view->submission;
    size_t most = 2 * submission->files.count + recipe->modules.count + recipe->includes.count +
                  recipe->runtime.count;
    view->files.items = pool_array(&submission->pool, most, sizeof *view->files.items);
    view->listed = pool_array(&submission->pool, most, sizeof *view->listed);
    if (submission->pool.failed)
        return 0;
    choose_root(view);
    const struct handed_file *stand_in = find_stand_in(view);
    if (stand_in) {
        const char *note = pool_printf(&submission->pool, "%s was graded as %s", stand_in->path,
                                       recipe->sources.items[0]);
        buffer_printf(&submission->notes, "%s.\n", note);
        review_add(&submission->review, REVIEW_FILE_GUESSED, "", "%s", note);
    }
    size_t count = show_submission(view, stand_in);
    VEC_EACH(const struct named_file, file, &recipe->includes)
        show(view, view->root, file->name, file->bytes, false);
    VEC_EACH(const struct named_file, file, &recipe->runtime)
        show(view, view->root, file->name, file->bytes, false);
    VEC_EACH(const struct named_file, file, &recipe->modules)
        show(view, view->root, file->name, file->bytes, true);
    if (recipe->main_file && recipe_supplies(recipe, recipe->main_file))
        view->main_file = path_name(text_of(recipe->main_file)).data;
    includes_mend(view->files, settings_assembly(&recipe->settings).decode_files, submission);
    return count;
}

static const struct diagnostic *first_problem(const struct diagnostics *messages)
{
    enum severity wanted = messages->errors > 0 ? SEVERITY_ERROR : SEVERITY_WARNING;
    VEC_EACH(struct diagnostic *const, message, &messages->list) {
        if ((*message)->severity == wanted && !(*message)->tolerated)
            return *message;
    }
    return NULL;
}

static bool only_calls(const struct assignment *assignment, const struct recipe *recipe)
{
    VEC_EACH(struct test *const, test, &assignment->all_tests) {
        if ((*test)->section->recipe == recipe && (*test)->calls.count == 0)
            return false;
    }
    return !assignment->withheld.run_programs;
}

/* A file that could be the main one, if the assembler could not choose among several. */
static const char *undecided_main(const struct build *build, struct pool *pool)
{
    const struct diagnostic *error = first_problem(&build->messages);
    if (!error || error->code != CODE_NO_MAIN_FILE)
        return NULL;
    for (const struct remark *remark = error->remarks; remark; remark = remark->next) {
        if (remark->kind == REMARK_ITEM)
            return pool_string(pool, text_of(remark->text));
    }
    return NULL;
}

static bool has_rival(const struct build *build, const char *function)
{
    const struct symbol *called = build_find_label(build, function);
    if (!called || called->global)
        return false;
    VEC_EACH(struct symbol *const, other, &build->program->symbols) {
        if ((*other)->span.file != called->span.file && !strcmp((*other)->name, function) &&
            build_is_students(build, (*other)->span.file))
            return true;
    }
    return false;
}

/* Whether a function that is tested is in two of the student's files, as in two drafts. */
static bool has_rival_functions(const struct assignment *assignment, const struct build *build)
{
    VEC_EACH(struct test *const, test, &assignment->all_tests) {
        if ((*test)->section->recipe != build->recipe)
            continue;
        VEC_EACH(const struct test_call, call, &(*test)->calls) {
            if (has_rival(build, call->function))
                return true;
        }
    }
    return false;
}

static bool is_teachers(const void *recipe, const char *path)
{
    return recipe_supplies(recipe, path);
}

static void assemble_view(struct build *build, struct view *view)
{
    const struct assignment *assignment = view->assignment;
    struct pool *pool = &view->submission->pool;
    const struct file_reader reader = {view, read_shown, list_shown};
    struct assemble_options options = settings_assembly(&build->recipe->settings);
    options.drivers = (struct drivers){build->recipe, is_teachers};
    if (options.exception_file)
        options.exception_file = pool_printf(pool, "%.*s%s", TEXT_ARG(view->root),
                                             path_name(text_of(options.exception_file)).data);
    const char *folder = view->root.size > 0 ? pool_string(pool, view->root) : ".";
    build->program = assemble_folder(folder, view->main_file, &options, &reader, &build->messages);
    const char *any = only_calls(assignment, build->recipe) ? undecided_main(build, pool) : NULL;
    if (!any)
        return;
    struct build other = {build->recipe};
    other.program = assemble_folder(folder, any, &options, &reader, &other.messages);
    if (other.program && other.messages.errors == 0 && has_rival_functions(assignment, &other)) {
        build_free(&other);
        return;
    }
    build_free(build);
    build->program = other.program;
    build->messages = other.messages;
}

/* A student's own global `main` must not take the place of the teacher's main file, unless that
 * has none and the assignment starts at `main`. */
static void start_in_driver(struct build *build)
{
    const struct recipe *recipe = build->recipe;
    struct program *program = build->program;
    if (!recipe->main_file || !recipe_supplies(recipe, recipe->main_file) || recipe->settings.entry)
        return;
    const struct symbol *start = program_find_symbol(program, text_of("main"));
    bool displaced = !recipe->settings.start_at_main;
    VEC_EACH(struct symbol *const, symbol, &program->symbols)
        displaced |= *symbol != start && (*symbol)->module == 0 && !strcmp((*symbol)->name, "main");
    if (displaced && start && start->module != 0)
        program->entry = entry_choose(program, ENTRY_FIRST);
}

static void note_unused(const struct view *view, const struct build *build)
{
    struct submission *submission = view->submission;
    VEC_EACH(const struct handed_file, file, &submission->files) {
        bool used = !is_own_source(view, file);
        VEC_EACH(const struct source_file *const, source, &build->program->files)
            used = used || (handed_file_is(file, (*source)->path) &&
                            text_equal_nocase(path_folder(text_of(file->path)),
                                              path_folder(text_of((*source)->path))));
        if (!used)
            buffer_printf(&submission->notes, "%s" LEFT_OUT "it is in another folder.\n",
                          file->path);
    }
}

static void review_if_missing(const struct view *view, const char *name)
{
    if (!map_get(&view->found, text_of(name)) && !recipe_supplies(view->recipe, name))
        review_add(&view->submission->review, REVIEW_MISSING_FILE, "", "there is no %s", name);
}

static void review_missing_files(const struct view *view, const struct build *build)
{
    struct review *review = &view->submission->review;
    if (build->problem && view->recipe->sources.count == 0)
        review_add(review, REVIEW_MISSING_FILE, "", "%s", build->problem);
    VEC_EACH(struct diagnostic *const, message, &build->messages.list) {
        if ((*message)->code == CODE_CANNOT_READ)
            review_add(review, REVIEW_MISSING_FILE, "", "%s", (*message)->text);
    }
    VEC_EACH(const char *const, name, &view->recipe->sources)
        review_if_missing(view, *name);
    if (view->recipe->main_file)
        review_if_missing(view, view->recipe->main_file);
}

struct build build_make(const struct assignment *assignment, const struct recipe *recipe,
                        struct submission *submission)
{
    struct build build = {recipe, .verdict = VERDICT_NO_SUBMISSION, .problem = submission->problem};
    struct view view = {assignment, recipe, submission, text_of("")};
    if (!build.problem && make_view(&view) == 0)
        build.problem =
            recipe->sources.count > 0
                ? pool_printf(&submission->pool, "there is no %s", recipe->sources.items[0])
                : "only the files that the assignment supplies were handed in";
    if (!build.problem)
        assemble_view(&build, &view);
    if (!submission->problem)
        review_missing_files(&view, &build);
    review_add_dialects(&submission->review, &build.messages);
    map_free(&view.paths);
    map_free(&view.found);

    const struct diagnostics *messages = &build.messages;
    if (submission->unreadable) {
        build.verdict = VERDICT_INTERNAL_ERROR;
    } else if (submission->pool.failed || messages->out_of_memory ||
               (!build.problem && !build.program)) {
        build.verdict = VERDICT_INTERNAL_ERROR;
        build.problem = "out of memory";
    } else if (messages->errors > 0 || (recipe->settings.werror && messages->warnings > 0)) {
        const struct diagnostic *first = first_problem(messages);
        build.verdict = VERDICT_ASSEMBLY_ERROR;
        build.problem = first ? first->text : "it does not assemble";
    } else if (!build.problem) {
        build.verdict = VERDICT_PASS;
        start_in_driver(&build);
        if (recipe->sources.count == 0)
            note_unused(&view, &build);
    }
    return build;
}

void build_free(struct build *build)
{
    diagnostics_free(&build->messages);
    program_free(build->program);
    build->program = NULL;
}

const struct symbol *build_find_label(const struct build *build, const char *name)
{
    const struct symbol *found = program_find_symbol(build->program, text_of(name));
    if (!found || found->global || build_is_students(build, found->span.file))
        return found;
    VEC_EACH(struct symbol *const, symbol, &build->program->symbols) {
        if (strcmp((*symbol)->name, name) == 0 && build_is_students(build, (*symbol)->span.file))
            return *symbol;
    }
    return found;
}

const struct symbol *build_find_data(const struct build *build, const char *name)
{
    const struct symbol *found = build_find_label(build, name);
    if (!found || !found->code)
        return found;
    VEC_EACH(struct symbol *const, symbol, &build->program->symbols) {
        if (!(*symbol)->code && strcmp((*symbol)->name, name) == 0)
            return *symbol;
    }
    return found;
}
