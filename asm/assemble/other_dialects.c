#include "assemble/other_dialects.h"

#include "assemble/language.h"
#include "assemble/pitt.h"

#include <inttypes.h>

enum {
    /* So few may as well be slips that another dialect happens to allow. Each is shown. */
    FEW_ERRORS = 3,

    MOST_LINES_NAMED = 8,
};

void other_dialects_offer(struct diagnostics *messages, struct diagnostic *error,
                          const struct dialect *other, enum settings_place place)
{
    static const struct {
        const char *before, *after;
    } spellings[] = {
        [SETTINGS_IN_FLAGS] = {"add --dialect ", ""},
        [SETTINGS_IN_EDITOR] = {"set the 'dialect' setting to ", ""},
        [SETTINGS_IN_ASSIGNMENT] = {"the teacher can put 'dialect: ",
                                    "' among the assignment's options"},
    };
    error->dialect = other->name;
    diagnostics_remark(messages, error, REMARK_HELP, NOWHERE, "if it is meant for %s, %s%s%s",
                       other->title, spellings[place].before, other->name, spellings[place].after);
}

static struct diagnostic *first_error(const struct diagnostics *messages)
{
    VEC_EACH(struct diagnostic *const, message, &messages->list) {
        if ((*message)->severity == SEVERITY_ERROR)
            return *message;
    }
    return NULL;
}

/* A half-typed word is an editor's commonest error, and needs no trial. But after a warning it may
 * be the rest of a string, and in a macro it may stand for another word. */
static bool is_unknown_there_too(const struct diagnostics *messages, const struct dialect *other)
{
    const struct diagnostic *first = messages->list.items[0];
    return first->code == CODE_UNKNOWN_INSTRUCTION && !first->span.expansion &&
           !language_mnemonic(other, span_text(first->span));
}

static const struct dialect *find_working_dialect(const struct attempt *attempt,
                                                  const struct diagnostics *messages)
{
    /* A few slips in a file with no `main` are likelier in MARS, which needs none, than a file of
     * functions is. But an assignment may ask for just that. */
    bool needs_entry = messages->errors <= FEW_ERRORS &&
                       attempt->options->settings_place != SETTINGS_IN_ASSIGNMENT;
    for (const struct dialect *other = dialects; other < dialects + DIALECT_COUNT; other++) {
        if (other == attempt->options->dialect || is_unknown_there_too(messages, other))
            continue;
        struct program *program = attempt_in_dialect(attempt, other);
        bool works = program && !(needs_entry && program->missing_entry);
        program_free(program);
        if (works)
            return other;
    }
    return NULL;
}

/* The messages themselves last as long as the list. */
static void drop_all(struct diagnostics *messages)
{
    messages->list.count = messages->errors = messages->warnings = 0;
}

/* Appends where the errors after the first are, as far as they are in its file. */
static void name_other_lines(struct buffer *out, const struct diagnostics *messages,
                             struct span first)
{
    uint32_t last = first.line;
    size_t named = 0, unnamed = 0;
    VEC_EACH(struct diagnostic *const, message, &messages->list) {
        struct span span = span_outermost((*message)->span);
        if ((*message)->severity != SEVERITY_ERROR ||
            (span.file == first.file && span.line <= last))
            continue;
        if (span.file != first.file || named == MOST_LINES_NAMED) {
            unnamed++;
            continue;
        }
        buffer_printf(out, "%s%" PRIu32, named++ == 0 ? ": see lines " : ", ", span.line);
        last = span.line;
    }
    if (named > 0 && unnamed > 0)
        buffer_add_string(out, " and elsewhere");
}

/* The first error stays, with its cure, since the program may yet be marked in this dialect. */
static void note_other_dialect(const struct attempt *attempt, struct diagnostics *messages,
                               const struct dialect *other, bool folds)
{
    const struct assemble_options *options = attempt->options;
    struct diagnostic *first = first_error(messages);
    struct buffer text = {0};
    buffer_printf(&text, "this program assembles as %s, but not as %s", other->title,
                  options->dialect->title);
    if (folds) {
        buffer_add_string(&text, ", which finds more errors");
        name_other_lines(&text, messages, span_outermost(first->span));
        drop_all(messages);
        messages->list.items[messages->list.count++] = first;
        messages->errors = 1;
    }
    diagnostics_remark(messages, first, REMARK_NOTE, NOWHERE, "%s", buffer_string(&text));
    other_dialects_offer(messages, first, other, options->settings_place);
    messages->out_of_memory |= text.failed;
    buffer_free(&text);
}

void other_dialects_suggest(const struct attempt *attempt, struct diagnostics *messages)
{
    const struct assemble_options *options = attempt->options;
    if (options->settings_place == SETTINGS_FIXED || options->mars_warnings ||
        messages->out_of_memory)
        return;
    /* A forgotten .globl is no sign of a dialect that needs none. */
    if (messages->errors <= FEW_ERRORS && first_error(messages)->code == CODE_PRIVATE_LABEL)
        return;
    bool folds = messages->errors > FEW_ERRORS && !options->lists_every_error;
    const struct dialect *other = find_working_dialect(attempt, messages);
    if (other) {
        note_other_dialect(attempt, messages, other, folds);
        return;
    }
    struct span bare_register = folds ? pitt_recognise(attempt->program) : NOWHERE;
    if (bare_register.file) {
        drop_all(messages);
        pitt_report(messages, attempt->program, bare_register);
    }
}
