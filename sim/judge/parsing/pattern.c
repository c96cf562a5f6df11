#include "judge/parsing/pattern.h"

#include <stdlib.h>

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

/* Atomic groups, possessive repeats, verbs and recursion all depend on the order of backtracking.
 */
#define ORDER_MATTERS "\\(\\?(?:[>R&]|P>|[-+]?\\d)|\\(\\*|\\\\g|(?<!\\\\)[*+?}]\\+"

enum {
    MOST_MATCH_STEPS = 20000000,
    MOST_MATCH_KIB = 64 << 10,
    BYTES_PER_STEP = 16,
    FIRST_PART_BYTES = 256,
    PART_GROWTH = 8,
    SWEEP_WORKSPACE = 2000, /* ints, of which each live state takes six */
};

struct pattern {
    pcre2_code *code;
    pcre2_match_data *match;
    pcre2_match_context *limits;
    int64_t steps_left;
    size_t position; /* in the subject, at the latest step */

    struct buffer source;
    bool ignore_case;
};

/* PCRE2's own limit starts afresh at each position of the subject, so it does not bound a search.
 * One step may run over a whole line, so the distance counts too. */
static int count_step(pcre2_callout_block *block, void *context)
{
    struct pattern *pattern = context;
    if (block->current_position > pattern->position)
        pattern->steps_left -=
            (int64_t)((block->current_position - pattern->position) / BYTES_PER_STEP);
    pattern->position = block->current_position;
    return --pattern->steps_left > 0 ? 0 : PCRE2_ERROR_MATCHLIMIT;
}

static pcre2_code *compile(struct text source, bool ignore_case, uint32_t options, int *error)
{
    PCRE2_SIZE offset;
    pcre2_code *code = NULL;
    options |= PCRE2_UTF | PCRE2_AUTO_CALLOUT | PCRE2_MULTILINE;
    if (ignore_case)
        options |= PCRE2_CASELESS;
    pcre2_compile_context *style = pcre2_compile_context_create(NULL);
    if (style && pcre2_set_newline(style, PCRE2_NEWLINE_ANYCRLF) == 0)
        code = pcre2_compile((PCRE2_SPTR)(source.data ? source.data : ""), source.size, options,
                             error, &offset, style);
    pcre2_compile_context_free(style);
    return code;
}

struct pattern *pattern_new(struct text source, bool ignore_case, struct buffer *error)
{
    struct pattern *pattern = calloc(1, sizeof *pattern);
    int code = PCRE2_ERROR_NOMEMORY;
    if (pattern) {
        buffer_add_text(&pattern->source, source);
        pattern->ignore_case = ignore_case;
        pattern->code = compile(source, ignore_case, PCRE2_MATCH_INVALID_UTF, &code);
        pattern->match = pcre2_match_data_create(MOST_GROUPS, NULL);
        pattern->limits = pcre2_match_context_create(NULL);
        if (pattern->code && pattern->match && pattern->limits && !pattern->source.failed) {
            pcre2_set_heap_limit(pattern->limits, MOST_MATCH_KIB);
            pcre2_set_callout(pattern->limits, count_step, pattern);
            return pattern;
        }
        code = pattern->code ? PCRE2_ERROR_NOMEMORY : code;
    }
    PCRE2_UCHAR message[160] = {0};
    pcre2_get_error_message(code, message, sizeof message);
    if (error)
        buffer_add_string(error, (const char *)message);
    pattern_free(pattern);
    return NULL;
}

void pattern_free(struct pattern *pattern)
{
    if (!pattern)
        return;
    pcre2_code_free(pattern->code);
    pcre2_match_data_free(pattern->match);
    pcre2_match_context_free(pattern->limits);
    buffer_free(&pattern->source);
    free(pattern);
}

static void start_counting(struct pattern *pattern)
{
    pattern->steps_left = MOST_MATCH_STEPS;
    pattern->position = 0;
}

/* Returns what pcre2_match does. */
static int backtrack(struct pattern *pattern, const char *bytes, size_t size)
{
    start_counting(pattern);
    return pcre2_match(pattern->code, (PCRE2_SPTR)bytes, size, 0, 0, pattern->match,
                       pattern->limits);
}

/* PCRE2 begins by checking that the whole subject is UTF-8, yet each step of a long dialogue finds
 * its match near the start of much output. So this tries ever larger parts of a subject, and is
 * true if one has a match that the rest could not change. */
static bool is_found_early(struct pattern *pattern, const char *bytes, size_t size)
{
    for (size_t part = FIRST_PART_BYTES; part < size / PART_GROWTH; part *= PART_GROWTH) {
        size_t end = part;
        while (end > 0 && (uint8_t)bytes[end - 1] >= 0x80) /* so as to cut no character */
            end--;
        start_counting(pattern);
        int result = pcre2_match(pattern->code, (PCRE2_SPTR)bytes, end, 0, PCRE2_PARTIAL_HARD,
                                 pattern->match, pattern->limits);
        if (result >= 0 && pcre2_get_ovector_pointer(pattern->match)[1] < end)
            return true;
        if (result < 0 && result != PCRE2_ERROR_NOMATCH && result != PCRE2_ERROR_PARTIAL)
            break;
    }
    return false;
}

struct rewriting {
    struct buffer out;
    struct text source;
    size_t copied;
};

/* The one-pass matcher counts the repeats of x+, and so keeps a state for each. It does not for
 * xx*. */
static int rewrite_item(pcre2_callout_enumerate_block *block, void *context)
{
    struct rewriting *rewriting = context;
    size_t start = block->pattern_position, end = start + block->next_item_length;
    struct text atom = text_slice(rewriting->source, start, end);
    if (text_ends_with_nocase(atom, "+?"))
        atom.size--;
    if (start < rewriting->copied || atom.size < 2 || !text_ends_with_nocase(atom, "+"))
        return 0;
    atom.size--;
    if (text_is(atom, ")") || text_is(atom, "\\"))
        return 0;
    buffer_add_text(&rewriting->out, text_slice(rewriting->source, rewriting->copied, start));
    buffer_printf(&rewriting->out, "%.*s%.*s*", TEXT_ARG(atom), TEXT_ARG(atom));
    rewriting->copied = end;
    return 0;
}

/* Backtracking tries an expression such as [^\n]*: 42 from every byte of a line to its end, which
 * takes quadratic time. PCRE2's other matcher follows every way at once, in one pass, if the
 * expression is put so that it matches from the start. Returns what pcre2_dfa_match does. */
static int sweep(struct pattern *pattern, const char *bytes, size_t size)
{
    struct rewriting rewriting = {.source = buffer_text(&pattern->source)};
    struct pattern_groups groups;
    if (pattern_find_once(ORDER_MATTERS, rewriting.source, &groups))
        return PCRE2_ERROR_MATCHLIMIT;
    buffer_add_string(&rewriting.out, "(?s:.*)(?:");
    pcre2_callout_enumerate(pattern->code, rewrite_item, &rewriting);
    buffer_add_text(&rewriting.out, text_from(rewriting.source, rewriting.copied));
    buffer_add_char(&rewriting.out, ')');

    pcre2_code *code = NULL;
    int result = PCRE2_ERROR_MATCHLIMIT, unheard, workspace[SWEEP_WORKSPACE];
    if (!rewriting.out.failed)
        code = compile(buffer_text(&rewriting.out), pattern->ignore_case,
                       PCRE2_ANCHORED | PCRE2_NO_AUTO_POSSESS, &unheard);
    start_counting(pattern);
    if (code)
        result = pcre2_dfa_match(code, (PCRE2_SPTR)bytes, size, 0, PCRE2_DFA_SHORTEST,
                                 pattern->match, pattern->limits, workspace, SWEEP_WORKSPACE);
    pcre2_code_free(code);
    buffer_free(&rewriting.out);
    return result;
}

enum pattern_result pattern_search(struct pattern *pattern, struct text subject, size_t *end)
{
    const char *bytes = subject.data ? subject.data : "";
    int result = 0;
    if (!is_found_early(pattern, bytes, subject.size))
        result = backtrack(pattern, bytes, subject.size);
    if (result < 0 && result != PCRE2_ERROR_NOMATCH)
        result = sweep(pattern, bytes, subject.size);
    if (result == PCRE2_ERROR_NOMATCH)
        return PATTERN_NOT_FOUND;
    if (result < 0)
        return PATTERN_GAVE_UP;
    *end = pcre2_get_ovector_pointer(pattern->match)[1];
    return PATTERN_FOUND;
}

bool pattern_find(struct pattern *pattern, struct text subject, struct pattern_groups *groups)
{
    const char *bytes = subject.data ? subject.data : "";
    int count = backtrack(pattern, bytes, subject.size);
    const PCRE2_SIZE *offsets = pcre2_get_ovector_pointer(pattern->match);
    for (int i = 0; i < MOST_GROUPS; i++, offsets += 2) {
        bool set = (count == 0 || i < count) && offsets[0] != PCRE2_UNSET;
        groups->at[i] =
            set ? (struct text){bytes + offsets[0], offsets[1] - offsets[0]} : text_of("");
    }
    return count >= 0;
}

bool pattern_find_once(const char *source, struct text subject, struct pattern_groups *groups)
{
    struct pattern *pattern = pattern_new(text_of(source), false, NULL);
    bool found = pattern && pattern_find(pattern, subject, groups);
    pattern_free(pattern);
    return found;
}
