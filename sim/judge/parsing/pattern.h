/* Regular expressions, by PCRE2, with bounds on the work of a match. */
#ifndef PHOBOS_JUDGE_PARSING_PATTERN_H
#define PHOBOS_JUDGE_PARSING_PATTERN_H

#include "support/buffer.h"

enum {
    MOST_GROUPS = 12
};

/* Group 0 is the whole match. A group that took no part is empty. */
struct pattern_groups {
    struct text at[MOST_GROUPS];
};

/* NULL, with the cause appended to `error` unless that is NULL, if `source` is no expression. */
struct pattern *pattern_new(struct text source, bool ignore_case, struct buffer *error);
void pattern_free(struct pattern *pattern);

/* Searches `subject`, which need not be valid UTF-8. A search that takes too much work fails. */
bool pattern_find(struct pattern *pattern, struct text subject, struct pattern_groups *groups);

enum pattern_result {
    PATTERN_FOUND,
    PATTERN_NOT_FOUND,
    PATTERN_GAVE_UP,
};

/* As pattern_find, where a grade depends on the answer. Where backtracking takes too much work it
 * searches again without, and it says so if that fails too. A match sets `*end` to its end. */
enum pattern_result pattern_search(struct pattern *pattern, struct text subject, size_t *end);

/* As pattern_find, for an expression of our own that is seldom used. */
bool pattern_find_once(const char *source, struct text subject, struct pattern_groups *groups);

#endif
