#include "protocol/lsp/analyses.h"

#include "protocol/lsp/documents.h"
#include "source/path.h"

/* One analysis */

static void list_modules(struct buffer *out, const struct project *project)
{
    VEC_EACH(const char *const, path, &project->modules)
        buffer_add(out, *path, strlen(*path) + 1);
}

/* As for a launch, its name starts from the main file's folder. But it may be that file itself. */
static void locate_exception_file(struct buffer *path, struct text name, const char *main_file)
{
    if (text_equal(path_name(name), path_name(text_of(main_file))))
        buffer_add_string(path, main_file);
    else
        path_join(path, path_folder(text_of(main_file)), name);
}

struct lsp_analysis *lsp_analysis_new(const struct project *project,
                                      const struct settings *settings,
                                      const struct file_reader *reader)
{
    struct lsp_analysis *analysis = calloc(1, sizeof *analysis);
    if (!analysis)
        return NULL;
    struct assemble_options options = settings_assembly(settings);
    options.names = &analysis->names;
    options.for_editor = true;
    struct buffer runtime = {0};
    const char *main_file = project->modules.items[0];
    if (options.exception_file && !lsp_is_untitled(main_file))
        locate_exception_file(&runtime, text_of(options.exception_file), main_file);
    options.exception_file = runtime.size > 0 ? buffer_string(&runtime) : NULL;
    list_modules(&analysis->modules, project);
    analysis->program = assemble(project->modules.items, project->modules.count, &options, reader,
                                 &analysis->messages);
    analysis->messages.out_of_memory |= runtime.failed;
    buffer_free(&runtime);
    if (analysis->program && !analysis->messages.out_of_memory && !analysis->modules.failed)
        return analysis;
    lsp_analysis_free(analysis);
    return NULL;
}

void lsp_analysis_free(struct lsp_analysis *analysis)
{
    if (!analysis)
        return;
    name_index_free(&analysis->names);
    diagnostics_free(&analysis->messages);
    program_free(analysis->program);
    buffer_free(&analysis->modules);
    free(analysis);
}

const struct source_file *lsp_analysis_file(const struct lsp_analysis *analysis, const char *path)
{
    VEC_EACH(const struct source_file *const, file, &analysis->program->files) {
        if (strcmp((*file)->path, path) == 0)
            return *file;
    }
    return NULL;
}

static bool is_in(struct span span, const char *path)
{
    return span.file && strcmp(span.file->path, path) == 0;
}

/* A message may point into a file that is no part of the program, or could not become one. */
static bool points_into(const struct diagnostic *message, const char *path)
{
    for (const struct remark *remark = message->remarks; remark; remark = remark->next) {
        if (is_in(remark->span, path))
            return true;
    }
    for (const struct fix *fix = message->fixes; fix; fix = fix->next) {
        for (const struct fix_edit *edit = fix->edits; edit; edit = edit->next) {
            if (is_in(edit->span, path))
                return true;
        }
    }
    return is_in(message->span, path) || message->code == CODE_CANNOT_READ;
}

static bool depends_on(const struct lsp_analysis *analysis, const char *path)
{
    VEC_EACH(struct diagnostic *const, message, &analysis->messages.list) {
        if (points_into(*message, path))
            return true;
    }
    return lsp_analysis_file(analysis, path) != NULL;
}

/* Those that the server keeps */

/* An open program may include files from anywhere. */
static bool survey_open_folders(const struct lsp *lsp, struct sibling_cache *siblings)
{
    VEC_EACH(struct lsp_document *const, document, &lsp->documents) {
        const char *path = (*document)->path;
        if (!lsp_is_untitled(path) && !sibling_cache_get(siblings, path_folder(text_of(path))))
            return false;
    }
    return true;
}

bool lsp_find_project(struct lsp *lsp, const char *path, struct sibling_cache *siblings,
                      struct project *project)
{
    if (lsp_is_untitled(path))
        return VEC_PUSH(&project->modules, path);
    if (siblings->folders.count == 0 && !survey_open_folders(lsp, siblings))
        return false;
    return project_find_cached(project, path, &lsp->settings, siblings);
}

static struct lsp_analysis *find_kept(const struct lsp *lsp, const struct project *project)
{
    struct buffer modules = {0};
    struct lsp_analysis *found = NULL;
    list_modules(&modules, project);
    VEC_EACH(struct lsp_analysis *const, analysis, &lsp->analyses) {
        if (!modules.failed &&
            text_equal(buffer_text(&(*analysis)->modules), buffer_text(&modules)))
            found = *analysis;
    }
    buffer_free(&modules);
    return found;
}

/* A file that has no `main`, and that nothing nearby uses, may be included from further off. One
 * includer is enough to make sense of it, and each more would slow every edit. */
static bool find_project_in_workspace(struct lsp *lsp, const char *path, struct project *project)
{
    project_free(project);
    if (!lsp_find_project(lsp, path, &lsp->siblings, project))
        return false;
    if (project->has_main || lsp_is_untitled(path) || strcmp(project->modules.items[0], path) != 0)
        return true;
    const struct lsp_includer *includer = lsp_includers_of(&lsp->includers, lsp->roots, path);
    if (!includer)
        return !lsp->includers.failed;
    project_free(project);
    return sibling_cache_get(&lsp->siblings, path_folder(text_of(includer->path))) &&
           lsp_find_project(lsp, path, &lsp->siblings, project);
}

static struct lsp_analysis *analyse_once(struct lsp *lsp, const char *path, struct project *project)
{
    if (!find_project_in_workspace(lsp, path, project))
        return NULL;
    struct lsp_analysis *analysis = find_kept(lsp, project);
    if (analysis)
        return analysis;
    analysis = lsp_analysis_new(project, &lsp->settings, &lsp->overlay);
    if (analysis && VEC_PUSH(&lsp->analyses, analysis))
        return analysis;
    lsp_analysis_free(analysis);
    return NULL;
}

/* Fills in `project` too. The assembler may come upon a module that no client has told of. */
static struct lsp_analysis *analyse(struct lsp *lsp, const char *path, struct project *project)
{
    struct lsp_analysis *analysis = analyse_once(lsp, path, project);
    if (!analysis)
        return NULL;
    bool noticed = false;
    VEC_EACH(struct diagnostic *const, message, &analysis->messages.list) {
        if ((*message)->exporter) {
            sibling_cache_notice(&lsp->siblings, (*message)->exporter);
            noticed = true;
        }
    }
    return noticed ? analyse_once(lsp, path, project) : analysis;
}

const struct lsp_analysis *lsp_analysis_of(struct lsp *lsp, const char *path)
{
    struct lsp_document *document = lsp_document_at(lsp, path);
    if (document) {
        if (!document->analysis)
            document->analysis = analyse(lsp, document->path, &document->project);
        return document->analysis;
    }
    struct project project = {0};
    const struct lsp_analysis *analysis = analyse(lsp, path, &project);
    project_free(&project);
    lsp->unpublished = true; /* so that the next work drops it again */
    return analysis;
}

bool lsp_find_document(struct lsp_call *call)
{
    const char *path = lsp_document_path(call);
    if (!path)
        return false;
    const struct lsp_document *document = lsp_document_at(call->lsp, path);
    if (document ? document->status != READ_OK : call->lsp->documents_refused) {
        lsp_fail(call, LSP_REQUEST_FAILED, "phobos does not have the text of this document");
        return false;
    }
    call->analysis = lsp_analysis_of(call->lsp, path);
    if (!call->analysis)
        return false;
    call->file = lsp_analysis_file(call->analysis, path);
    if (!call->file)
        call->file = lsp_read_file(call, path);
    return call->file != NULL;
}

static void drop_unopened(struct lsp *lsp)
{
    VEC_EACH(struct lsp_analysis *, analysis, &lsp->analyses)
        (*analysis)->open = false;
    VEC_EACH(struct lsp_document *, document, &lsp->documents) {
        if ((*document)->analysis)
            (*document)->analysis->open = true;
    }
    size_t kept = 0;
    VEC_EACH(struct lsp_analysis *, analysis, &lsp->analyses) {
        if ((*analysis)->open)
            lsp->analyses.items[kept++] = *analysis;
        else
            lsp_analysis_free(*analysis);
    }
    lsp->analyses.count = kept;
}

bool lsp_analyse_documents(struct lsp *lsp)
{
    size_t before = lsp->analyses.count;
    VEC_EACH(struct lsp_document *, document, &lsp->documents) {
        if ((*document)->analysis)
            continue;
        if (lsp->analyses.count > before)
            return false;
        if (!lsp_analysis_of(lsp, (*document)->path)) {
            lsp_out_of_memory(lsp);
            return false;
        }
    }
    drop_unopened(lsp);
    return true;
}

bool lsp_file_is_used(const struct lsp *lsp, const char *path)
{
    VEC_EACH(struct lsp_analysis *const, analysis, &lsp->analyses) {
        if (depends_on(*analysis, path))
            return true;
    }
    return false;
}

/* Any edit can move a file to another program, so every document must find its own again. */
static void detach_documents(struct lsp *lsp)
{
    VEC_EACH(struct lsp_document *, document, &lsp->documents)
        (*document)->analysis = NULL;
    lsp->unpublished = true;
}

void lsp_forget_file(struct lsp *lsp, const char *path)
{
    detach_documents(lsp);
    sibling_cache_forget(&lsp->siblings, path);
    size_t kept = 0;
    VEC_EACH(struct lsp_analysis *, analysis, &lsp->analyses) {
        if (depends_on(*analysis, path))
            lsp_analysis_free(*analysis);
        else
            lsp->analyses.items[kept++] = *analysis;
    }
    lsp->analyses.count = kept;
}

void lsp_forget_all(struct lsp *lsp)
{
    detach_documents(lsp);
    sibling_cache_clear(&lsp->siblings);
    lsp->siblings.dialect = lsp->settings.dialect;
    lsp_includers_clear(&lsp->includers);
    drop_unopened(lsp);
}
