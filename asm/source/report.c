#include "source/report.h"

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

static bool is_repeat(const struct reporter *reporter, enum code code, struct span span)
{
    size_t count = reporter->reports.count;
    size_t window = MOST_ERRORS + MOST_WARNINGS;
    for (size_t i = count > window ? count - window : 0; i < count; i++) {
        if (repeats(reporter->reports.items[i].diagnostic, code, span))
            return true;
    }
    return false;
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

static bool admits_warning(struct reporter *reporter, enum code code, struct span span)
{
    size_t most = reporter->mars_warnings ? MOST_MARS_WARNINGS : MOST_WARNINGS;
    if (reporter->warnings > most || reporter->repeats > MOST_REPEATS)
        return false;
    /* MARS never gets as far as its warnings if there is a bad token. */
    if (reporter->mars_warnings && reporter->bad_tokens)
        return false;
    if (!reporter->mars_warnings && is_repeat(reporter, code, span)) {
        reporter->repeats++;
        return false;
    }
    if (++reporter->warnings > most)
        say_no_more(reporter, "there are more warnings, which are not shown");
    return reporter->warnings <= most;
}

static bool admits_error(struct reporter *reporter, enum code code, struct span span)
{
    reporter->bad_tokens |= reporter->phase == PHASE_TOKENS;
    bool repeat = is_repeat(reporter, code, span);
    if (repeat ? ++reporter->repeats <= MOST_REPEATS : ++reporter->errors <= MOST_ERRORS)
        return !repeat;
    say_no_more(reporter, "there are too many errors to go on");
    reporter->stopped = true;
    return false;
}

struct diagnostic *report_vadd(struct reporter *reporter, enum severity severity, enum code code,
                               struct span span, const char *format, va_list args)
{
    if (reporter->stopped || reporter->muted ||
        (severity == SEVERITY_ERROR && !admits_error(reporter, code, span)) ||
        (severity == SEVERITY_WARNING && !admits_warning(reporter, code, span)))
        return NULL;
    return keep(reporter, diagnostics_vadd(reporter->messages, severity, code, span, format, args),
                reporter->position);
}

struct diagnostic *report_error(struct reporter *reporter, enum code code, struct span span,
                                const char *format, ...)
{
    va_list args;
    va_start(args, format);
    struct diagnostic *error = report_vadd(reporter, SEVERITY_ERROR, code, span, format, args);
    va_end(args);
    return error;
}

struct diagnostic *report_warning(struct reporter *reporter, enum code code, struct span span,
                                  const char *format, ...)
{
    va_list args;
    va_start(args, format);
    struct diagnostic *warning = report_vadd(reporter, SEVERITY_WARNING, code, span, format, args);
    va_end(args);
    return warning;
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
    VEC_FREE(&reporter->reports);
}
