#include "classroom/regrade/grade_changes.h"

#include "classroom/adjust/adjust.h"
#include "support/find.h"

struct comparison {
    struct results *results;
    size_t *old_index;                 /* of each test among the earlier ones, or NOT_FOUND */
    bool *survives;                    /* for each earlier test */
    VEC(struct change_reason) reasons; /* of the student in hand */
    VEC(struct grade_change) changes;
};

/* Takes `text`. */
static void add_reason(struct comparison *comparison, const char *cause, struct buffer *text)
{
    struct pool *pool = &comparison->results->pool;
    struct change_reason reason = {cause, pool_take(pool, text).data};
    pool->failed |= !VEC_PUSH(&comparison->reasons, reason);
}

static void say(struct comparison *comparison, const char *cause, const struct graded_test *test,
                const char *format, ...) PRINTF_LIKE(4, 5);

/* Adds a reason, which opens with the title of `test` unless that is NULL. */
static void say(struct comparison *comparison, const char *cause, const struct graded_test *test,
                const char *format, ...)
{
    struct buffer text = {0};
    if (test)
        graded_test_add_title(&text, test->name, test->hidden_number);
    va_list args;
    va_start(args, format);
    buffer_vprintf(&text, format, args);
    va_end(args);
    add_reason(comparison, cause, &text);
}

static struct change_reasons take_reasons(struct comparison *comparison)
{
    struct change_reasons reasons;
    POOL_TAKE_LIST(&comparison->results->pool, &reasons, &comparison->reasons);
    return reasons;
}

/* Tests are the same if their sections and names are. Namesakes are paired in their order. */
static void pair_tests(struct comparison *comparison, const struct graded *now,
                       const struct graded *old)
{
    for (size_t i = 0; i < now->tests.count; i++) {
        const struct graded_test *test = &now->tests.items[i];
        comparison->old_index[i] = NOT_FOUND;
        for (size_t k = 0; k < old->tests.count && comparison->old_index[i] == NOT_FOUND; k++) {
            if (!comparison->survives[k] && strcmp(old->tests.items[k].name, test->name) == 0 &&
                strcmp(old->tests.items[k].section, test->section) == 0) {
                comparison->old_index[i] = k;
                comparison->survives[k] = true;
            }
        }
    }
}

static bool differ(double a, double b)
{
    return score_round(a) != score_round(b);
}

static void compare_assignments(struct comparison *comparison, const struct graded *now,
                                const struct graded *old)
{
    if (differ(old->max_score, now->max_score))
        say(comparison, "full-marks", NULL, "full marks went from %s to %s",
            score_text(old->max_score).digits, score_text(now->max_score).digits);
    for (size_t i = 0; i < now->tests.count; i++) {
        const struct graded_test *test = &now->tests.items[i];
        size_t index = comparison->old_index[i];
        if (index == NOT_FOUND)
            say(comparison, "test-added", test, " was added");
        else if (differ(old->tests.items[index].max_score, test->max_score))
            say(comparison, "test-points", test, " is worth %s, not %s",
                score_text(test->max_score).digits,
                score_text(old->tests.items[index].max_score).digits);
    }
    for (size_t i = 0; i < old->tests.count; i++) {
        if (!comparison->survives[i])
            say(comparison, "test-removed", &old->tests.items[i], " was removed");
    }
}

static void compare_test(struct comparison *comparison, const struct graded_test *now,
                         const struct graded_test *old)
{
    bool had_error = old->verdict == VERDICT_INTERNAL_ERROR;
    if (!differ(old->score, now->score) && had_error == (now->verdict == VERDICT_INTERNAL_ERROR))
        return;
    if (old->verdict == now->verdict)
        say(comparison, "test", now, " went from %s to %s", score_text(old->score).digits,
            score_text(now->score).digits);
    else
        say(comparison, "test", now, " went from %s (%s) to %s (%s)", score_text(old->score).digits,
            verdict_names[old->verdict], score_text(now->score).digits,
            verdict_names[now->verdict]);
}

static void compare_tests(struct comparison *comparison, const struct graded *now,
                          const struct graded *old)
{
    for (size_t i = 0; i < now->tests.count; i++) {
        const struct graded_test *test = &now->tests.items[i];
        if (comparison->old_index[i] != NOT_FOUND)
            compare_test(comparison, test, &old->tests.items[comparison->old_index[i]]);
        else if (test->score > 0 || test->verdict == VERDICT_INTERNAL_ERROR)
            say(comparison, "test-added", test, " is new, and gives %s (%s)",
                score_text(test->score).digits, verdict_names[test->verdict]);
    }
    for (size_t i = 0; i < old->tests.count; i++) {
        const struct graded_test *test = &old->tests.items[i];
        if (!comparison->survives[i] &&
            (test->score > 0 || test->verdict == VERDICT_INTERNAL_ERROR))
            say(comparison, "test-removed", test, " is gone, and gave %s",
                score_text(test->score).digits);
    }
}

static size_t count_alike(const struct broken_rule *rule, const struct broken_rule rules[],
                          size_t count)
{
    size_t alike = 0;
    for (size_t i = 0; i < count; i++) {
        if (strcmp(rules[i].name, rule->name) == 0 &&
            strcmp(rules[i].section, rule->section) == 0 &&
            rules[i].dealbreaker == rule->dealbreaker && rules[i].deduction == rule->deduction)
            alike++;
    }
    return alike;
}

/* Tells of each rule that costs `graded` something, and does not cost `other` the same. */
static void compare_rules(struct comparison *comparison, const struct graded *graded,
                          const struct graded *other, const char *verb)
{
    for (size_t i = 0; i < graded->rules.count; i++) {
        const struct broken_rule *rule = &graded->rules.items[i];
        if (count_alike(rule, graded->rules.items, i + 1) <=
            count_alike(rule, other->rules.items, other->rules.count))
            continue;
        if (rule->dealbreaker)
            say(comparison, "rule", NULL, "the rule '%s' %s all that it covers", rule->name, verb);
        else if (rule->deduction > 0)
            say(comparison, "rule", NULL, "the rule '%s' %s %s", rule->name, verb,
                score_text(rule->deduction).digits);
    }
}

static void compare_lateness(struct comparison *comparison, const struct graded *now,
                             const struct graded *old)
{
    if (now->multiplier == old->multiplier)
        return;
    struct buffer text = {0};
    buffer_printf(&text, "lateness leaves %g%%, not %g%%", now->multiplier * 100,
                  old->multiplier * 100);
    if (now->lateness == LATENESS_LATE)
        buffer_printf(&text, " (%.0f day%s late)", now->days_late,
                      text_plural((size_t)now->days_late));
    else if (now->lateness == LATENESS_ON_TIME)
        buffer_add_string(&text, " (on time)");
    else if (now->lateness == LATENESS_NOT_CHECKED)
        buffer_add_string(&text, " (it is not checked)");
    else
        buffer_add_string(&text, " (no time is known)");
    add_reason(comparison, "lateness", &text);
}

/* Tells of each adjustment with points or a score that `others` lack. Returns how many. */
static size_t tell_missing(struct comparison *comparison, struct adjustment_list list,
                           struct adjustment_list others, const char *opening)
{
    size_t count = 0;
    for (size_t i = 0; i < list.count; i++) {
        const struct adjustment *adjustment = &list.items[i];
        if (!adjustment_counts(adjustment) || !adjustment_is_missing(list, i, others))
            continue;
        struct buffer text = {0};
        buffer_add_string(&text, opening);
        adjustment_describe(&text, adjustment);
        add_reason(comparison, "adjustment", &text);
        count++;
    }
    return count;
}

static void compare_adjustments(struct comparison *comparison, const struct graded *now,
                                const struct graded *old)
{
    size_t told =
        tell_missing(comparison, old->adjustments, now->adjustments, "no longer adjusted: ");
    told += tell_missing(comparison, now->adjustments, old->adjustments, "adjusted: ");
    if (told > 0 || !graded_is_set_by_hand(now))
        return;
    if (differ(now->score, old->score))
        say(comparison, "adjustment", NULL, "the adjustments are in another order");
    else
        say(comparison, "adjustment", NULL, "the work earns %s, not %s, but the score is set",
            score_text(graded_unadjusted_score(now)).digits,
            score_text(graded_unadjusted_score(old)).digits);
}

static void find_reasons(struct comparison *comparison, const struct graded *now,
                         const struct graded *old)
{
    if (*now->files_checksum && *old->files_checksum &&
        strcmp(now->files_checksum, old->files_checksum) != 0)
        say(comparison, "submission", NULL, "the submission changed");
    compare_tests(comparison, now, old);
    compare_rules(comparison, old, now, "no longer costs");
    compare_rules(comparison, now, old, "now costs");
    compare_lateness(comparison, now, old);
    compare_adjustments(comparison, now, old);
    if (comparison->reasons.count == 0)
        say(comparison, "other", NULL, "only rounding or an edit of results.json explains it");
}

/* A set score hides a change in what the work earns, which the teacher should still hear of. */
static bool has_changed(const struct graded *now, const struct graded *old)
{
    if (now->incomplete || old->incomplete)
        return now->incomplete != old->incomplete;
    return differ(now->score, old->score) ||
           (graded_is_set_by_hand(now) &&
            differ(graded_unadjusted_score(now), graded_unadjusted_score(old)));
}

/* Either record may be NULL. */
static void compare_student(struct comparison *comparison, const char *id, const struct graded *now,
                            const struct graded *old)
{
    if (!now)
        say(comparison, "student-removed", NULL, "no longer in the class");
    else if (!old)
        say(comparison, "student-added", NULL, "new in the class");
    else if (has_changed(now, old))
        find_reasons(comparison, now, old);
    else
        return;
    struct grade_change change = {id, .had_no_grade = !old || old->incomplete,
                                  .has_no_grade = !now || now->incomplete,
                                  .reasons = take_reasons(comparison)};
    if (old && !old->incomplete)
        change.old_score = old->score;
    if (now && !now->incomplete)
        change.new_score = now->score;
    comparison->results->pool.failed |= !VEC_PUSH(&comparison->changes, change);
}

static int compare_changes(const void *a, const void *b)
{
    return strcmp(((const struct grade_change *)a)->id, ((const struct grade_change *)b)->id);
}

bool grade_changes_find(struct results *results, const struct results *earlier)
{
    struct comparison comparison = {
        results, pool_array(&results->pool, results_test_count(results) + 1, sizeof(size_t)),
        pool_array(&results->pool, results_test_count(earlier) + 1, sizeof(bool))};
    if (results->pool.failed)
        return false;
    if (results->submissions.count > 0 && earlier->submissions.count > 0) {
        pair_tests(&comparison, results->submissions.items, earlier->submissions.items);
        compare_assignments(&comparison, results->submissions.items, earlier->submissions.items);
    }
    struct change_reasons of_assignment = take_reasons(&comparison);
    VEC_EACH(const struct graded, now, &results->submissions)
        compare_student(&comparison, now->id, now, results_find(earlier, now->id));
    VEC_EACH(const struct graded, old, &earlier->submissions) {
        if (!results_find(results, old->id))
            compare_student(&comparison, old->id, NULL, old);
    }
    if (of_assignment.count == 0 && comparison.changes.count == 0)
        return false;
    if (comparison.changes.count > 0)
        qsort(comparison.changes.items, comparison.changes.count, sizeof(struct grade_change),
              compare_changes);
    results->assignment_changes = of_assignment;
    POOL_TAKE_LIST(&results->pool, &results->grade_changes, &comparison.changes);
    return true;
}
