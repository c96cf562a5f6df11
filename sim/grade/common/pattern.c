#include "grade/common/pattern.h"

#include <stdlib.h>

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

enum {
    MOST_MATCH_STEPS = 20000000,
    MOST_MATCH_KIB = 64 << 10,
};

struct pattern {
    pcre2_code *code;
    pcre2_match_data *match;
    pcre2_match_context *limits;
    uint32_t steps_left;
};

/* PCRE2's own limit starts afresh at each position of the subject, so it does not bound a search.
 */
static int count_step(pcre2_callout_block *block, void *context)
{
    (void)block;
    struct pattern *pattern = context;
    return --pattern->steps_left > 0 ? 0 : PCRE2_ERROR_MATCHLIMIT;
}

struct pattern *pattern_new(struct text source, bool ignore_case, struct buffer *error)
{
    struct pattern *pattern = calloc(1, sizeof *pattern);
    int code = PCRE2_ERROR_NOMEMORY;
    if (pattern) {
        PCRE2_SIZE offset;
        uint32_t options = PCRE2_UTF | PCRE2_MATCH_INVALID_UTF | PCRE2_AUTO_CALLOUT |
                           PCRE2_MULTILINE | (ignore_case ? PCRE2_CASELESS : 0);
        pcre2_compile_context *style = pcre2_compile_context_create(NULL);
        if (style && pcre2_set_newline(style, PCRE2_NEWLINE_ANYCRLF) == 0)
            pattern->code = pcre2_compile((PCRE2_SPTR)(source.data ? source.data : ""), source.size,
                                          options, &code, &offset, style);
        pcre2_compile_context_free(style);
        pattern->match = pcre2_match_data_create(MOST_GROUPS, NULL);
        pattern->limits = pcre2_match_context_create(NULL);
        if (pattern->code && pattern->match && pattern->limits) {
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
    free(pattern);
}

bool pattern_find(struct pattern *pattern, struct text subject, struct groups *groups)
{
    const char *bytes = subject.data ? subject.data : "";
    pattern->steps_left = MOST_MATCH_STEPS;
    int count = pcre2_match(pattern->code, (PCRE2_SPTR)bytes, subject.size, 0, 0, pattern->match,
                            pattern->limits);
    const PCRE2_SIZE *offsets = pcre2_get_ovector_pointer(pattern->match);
    for (int i = 0; i < MOST_GROUPS; i++, offsets += 2) {
        bool set = (count == 0 || i < count) && offsets[0] != PCRE2_UNSET;
        groups->at[i] =
            set ? (struct text){bytes + offsets[0], offsets[1] - offsets[0]} : text_of("");
    }
    return count >= 0;
}

bool pattern_find_once(const char *source, struct text subject, struct groups *groups)
{
    struct pattern *pattern = pattern_new(text_of(source), false, NULL);
    bool found = pattern && pattern_find(pattern, subject, groups);
    pattern_free(pattern);
    return found;
}
