#include "source/report.h"

#include "diagnostics/fix.h"
#include "source/limits.h"

enum {
    MOST_REPEATS = 100000,
    MOST_SEARCH_WORK = 30000000,
};

static bool has_parameter(struct span span)
{
    struct text written = span_text(span);
    return span.expansion && written.size > 0 && memchr(written.data, '%', written.size);
}

/* A line earns one error, however often it is expanded or included. The exceptions are the same
 * kind of error about another word, and an argument that is wrong in another call. */
static bool repeats(const struct diagnostic *earlier, enum code code, struct span span)
{
    struct span other = earlier->span;
    if (!span.line || other.file != span.file || other.line != span.line)
        return false;
    if (earlier->code != code)
        return earlier->severity == SEVERITY_ERROR && other.expansion == span.expansion;
    while (other.file == span.file && other.line == span.line && other.offset == span.offset) {
        if (!other.expansion || !has_parameter(span))
            return true;
        other = other.expansion->site;
        span = span.expansion->site;
    }
    return false;
}

/* A message never stands for a graver one. In a compiler's output, where every other line is wrong
 * in the same few ways, it stands for all of its kind. */
static bool is_repeat(const struct reporter *reporter, enum severity severity, enum code code,
                      struct span span)
{
    size_t count = reporter->reports.count;
    size_t window = MOST_ERRORS + MOST_WARNINGS;
    bool compiled = false, same_kind = false;
    for (size_t i = count > window ? count - window : 0; i < count; i++) {
        const struct diagnostic *earlier = reporter->reports.items[i].diagnostic;
        if (earlier->span.file != span.file)
            continue;
        compiled |= earlier->code == CODE_COMPILER_OUTPUT;
        if (earlier->severity < severity)
            continue;
        if (repeats(earlier, code, span))
            return true;
        same_kind |= earlier->code == code;
    }
    return compiled && same_kind;
}

static struct diagnostic *keep(struct reporter *reporter, struct diagnostic *diagnostic,
                               size_t position)
{
    struct report report = {diagnostic, reporter->phase, position};
    return report_allocated(reporter, diagnostic && VEC_PUSH(&reporter->reports, report))
               ? diagnostic
               : NULL;
}

static void say_no_more(struct reporter *reporter, const char *text)
{
    struct diagnostic *note =
        diagnostics_add(reporter->messages, SEVERITY_NOTE, CODE_TOO_LARGE, NOWHERE, "%s", text);
    keep(reporter, note, UINT32_MAX);
}

static bool count_warning(struct reporter *reporter, size_t *count, size_t most)
{
    if (++*count == most + 1)
        say_no_more(reporter, "there are more warnings, which are not shown");
    return *count <= most;
}

static bool admits_warning(struct reporter *reporter, enum code code, struct span span)
{
    if (reporter->warnings > MOST_WARNINGS || reporter->repeats > MOST_REPEATS)
        return false;
    if (is_repeat(reporter, SEVERITY_WARNING, code, span)) {
        reporter->repeats++;
        return false;
    }
    return count_warning(reporter, &reporter->warnings, MOST_WARNINGS);
}

static bool admits_mars_warning(struct reporter *reporter, enum code code, struct span span)
{
    if (!reporter->mars_warnings)
        return admits_warning(reporter, code, span);
    /* MARS never gets as far as its warnings if there is a bad token. */
    return !reporter->bad_tokens &&
           count_warning(reporter, &reporter->warnings_as_mars, MOST_MARS_WARNINGS);
}

static bool admits_error(struct reporter *reporter, enum code code, struct span span)
{
    reporter->bad_tokens |= reporter->phase == PHASE_TOKENS;
    bool repeat = is_repeat(reporter, SEVERITY_ERROR, code, span);
    if (repeat ? ++reporter->repeats <= MOST_REPEATS : ++reporter->errors <= MOST_ERRORS)
        return !repeat;
    say_no_more(reporter, "there are too many errors to go on");
    reporter->stopped = true;
    return false;
}

static bool is_silent(const struct reporter *reporter)
{
    return reporter->stopped || reporter->muted;
}

PRINTF_LIKE(5, 0)
static struct diagnostic *add(struct reporter *reporter, enum severity severity, enum code code,
                              struct span span, const char *format, va_list args)
{
    return keep(reporter, diagnostics_vadd(reporter->messages, severity, code, span, format, args),
                reporter->position);
}

struct diagnostic *report_error(struct reporter *reporter, enum code code, struct span span,
                                const char *format, ...)
{
    if (is_silent(reporter) || !admits_error(reporter, code, span))
        return NULL;
    va_list args;
    va_start(args, format);
    struct diagnostic *error = add(reporter, SEVERITY_ERROR, code, span, format, args);
    va_end(args);
    reporter->stopped |= reporter->stops_at_error;
    return error;
}

struct diagnostic *report_warning(struct reporter *reporter, enum code code, struct span span,
                                  const char *format, ...)
{
    if (is_silent(reporter) || !admits_warning(reporter, code, span))
        return NULL;
    va_list args;
    va_start(args, format);
    struct diagnostic *warning = add(reporter, SEVERITY_WARNING, code, span, format, args);
    va_end(args);
    if (reporter->mars_warnings)
        report_tolerate(reporter, warning);
    return warning;
}

struct diagnostic *report_mars_warning(struct reporter *reporter, enum code code, struct span span,
                                       const char *format, ...)
{
    if (is_silent(reporter) || !admits_mars_warning(reporter, code, span))
        return NULL;
    va_list args;
    va_start(args, format);
    struct diagnostic *warning = add(reporter, SEVERITY_WARNING, code, span, format, args);
    va_end(args);
    return warning;
}

struct diagnostic *report_note(struct reporter *reporter, enum code code, struct span span,
                               const char *format, ...)
{
    if (is_silent(reporter))
        return NULL;
    va_list args;
    va_start(args, format);
    struct diagnostic *note = add(reporter, SEVERITY_NOTE, code, span, format, args);
    va_end(args);
    return note;
}

void report_tolerate(struct reporter *reporter, struct diagnostic *warning)
{
    if (!warning)
        return;
    warning->tolerated = true;
    reporter->messages->warnings--;
}

void report_promote(struct reporter *reporter, struct diagnostic *warning)
{
    warning->severity = SEVERITY_ERROR;
    reporter->messages->warnings--;
    reporter->messages->errors++;
    reporter->errors++;
}

void report_limit(struct reporter *reporter, struct span span, const char *what, size_t most)
{
    if (reporter->stopped)
        return;
    keep(reporter,
         diagnostics_add(reporter->messages, SEVERITY_ERROR, CODE_TOO_LARGE, span,
                         "too many %s: the limit is %zu", what, most),
         reporter->position);
    reporter->errors++;
    reporter->stopped = true;
}

bool report_may_search(struct reporter *reporter, size_t work)
{
    if (reporter->search_work > MOST_SEARCH_WORK)
        return false;
    reporter->search_work += work;
    return true;
}

bool report_may_fix(struct reporter *reporter, size_t work)
{
    if (reporter->fix_work > MOST_SEARCH_WORK)
        return false;
    reporter->fix_work += work;
    return true;
}

bool report_consider(struct reporter *reporter, struct suggestion *suggestion,
                     struct text candidate)
{
    if (!report_may_search(reporter, (suggestion->typed.size + 1) * (candidate.size + 1)))
        return false;
    suggest_consider(suggestion, candidate);
    return true;
}

bool report_suggestion(struct reporter *reporter, struct diagnostic *to,
                       const struct suggestion *suggestion)
{
    if (suggestion->best.size > 0)
        REPORT_HELP(reporter, to, "did you mean '%.*s'?", QUOTED(suggestion->best));
    return suggestion->best.size > 0;
}

void report_choices(struct reporter *reporter, struct diagnostic *to,
                    const struct suggestion *suggestion, struct span written)
{
    for (size_t i = 0; i < suggest_choice_count(suggestion); i++)
        fix_offer_change(reporter->messages, to, written, "%.*s", TEXT_ARG(suggestion->closest[i]));
}

static int compare_ranks(const void *a, const void *b)
{
    uint64_t left = ((const struct report *)a)->rank;
    uint64_t right = ((const struct report *)b)->rank;
    return (left > right) - (left < right);
}

/* MARS lists all warnings, and then the errors in the order of its phases. */
static uint64_t mars_rank(const struct report *report)
{
    if (report->diagnostic->severity == SEVERITY_NOTE)
        return UINT32_MAX;
    return report->diagnostic->severity == SEVERITY_ERROR ? 1 + (uint64_t)report->phase : 0;
}

/* Whether MARS, having found the error `first`, goes on to find one of a later place or phase. */
static bool mars_goes_on(enum phase first, enum phase later)
{
    if (first == PHASE_CODE_LABELS)
        return false;
    return later == first || (first == PHASE_STATEMENTS && later == PHASE_DATA_LABELS);
}

/* The reports are in MARS's order. */
static void mark_errors_beyond_mars(const struct reporter *reporter)
{
    const struct report *first = NULL;
    VEC_EACH(const struct report, report, &reporter->reports) {
        if (report->diagnostic->severity != SEVERITY_ERROR)
            continue;
        if (first)
            report->diagnostic->beyond_mars = !mars_goes_on(first->phase, report->phase);
        else
            first = report;
    }
}

void report_finish(struct reporter *reporter, bool mars_ordering)
{
    size_t count = reporter->reports.count;
    struct report *reports = reporter->reports.items;
    for (size_t i = 0; i < count; i++)
        reports[i].rank = (mars_ordering ? mars_rank(&reports[i]) : reports[i].position) << 32 | i;
    if (count > 1 && !reporter->out_of_memory) {
        qsort(reports, count, sizeof *reports, compare_ranks);
        size_t first = reporter->messages->list.count - count;
        for (size_t i = 0; i < count; i++)
            reporter->messages->list.items[first + i] = reports[i].diagnostic;
    }
    if (mars_ordering)
        mark_errors_beyond_mars(reporter);
    VEC_FREE(&reporter->reports);
}
