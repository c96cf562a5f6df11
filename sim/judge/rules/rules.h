/* Checking a submission against the rules of a rubric. Only the student's own files count. */
#ifndef PHOBOS_JUDGE_RULES_RULES_H
#define PHOBOS_JUDGE_RULES_RULES_H

#include "judge/rules/rule_monitor.h"

/* Whether the submission breaks `rule`, going by the `count` sections that it covers, whose tests
 * have been run. If so, it appends one line that says how, sets `*span` if a line of the student's
 * is to blame, and notes missing files for review. A program that does not assemble is not blamed
 * for what cannot be seen of it. */
bool rule_is_broken(const struct rule *rule, struct submission *submission,
                    const struct rule_monitor sections[], size_t count, struct buffer *reason,
                    struct span *span);

/* What to call a rule that has no name of its own. */
const char *rule_title(const struct rule *rule);

#endif
