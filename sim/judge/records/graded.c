#include "judge/records/graded.h"

#include "support/vec.h"

#include <math.h>
#include <stdio.h>

const char *const verdict_names[VERDICT_COUNT + 1] = {
    "pass",         "wrong-answer",  "assembly-error", "fault",     "step-limit",
    "output-limit", "input-ended",   "missing-label",  "no-return", "convention",
    "rule",         "no-submission", "internal-error",
};

const char *const lateness_names[LATENESS_COUNT + 1] = {
    "not-checked", "no-time", "on-time", "late", "marked-late",
};

void graded_test_add_title(struct buffer *out, const char *name, size_t hidden_number)
{
    buffer_printf(out, "test '%s'", name);
    if (hidden_number > 0)
        buffer_printf(out, " (" HIDDEN_TEST ")", hidden_number);
}

bool graded_is_set_by_hand(const struct graded *graded)
{
    VEC_EACH(const struct adjustment, adjustment, &graded->adjustments) {
        if (adjustment->sets_score)
            return true;
    }
    return false;
}

bool graded_has_internal_error(const struct graded *graded)
{
    VEC_EACH(const struct graded_test, test, &graded->tests) {
        if (test->verdict == VERDICT_INTERNAL_ERROR)
            return true;
    }
    return false;
}

double score_round(double score)
{
    return round(score * 100 + 1e-7) / 100;
}

struct score_text score_text(double score)
{
    struct score_text text;
    double rounded = score_round(score);
    if (fabs(rounded) < 1e9 && rounded == floor(rounded)) /* most are whole, and %g is slow */
        snprintf(text.digits, sizeof text.digits, "%d", (int)rounded);
    else
        snprintf(text.digits, sizeof text.digits, "%.15g", rounded + 0.0);
    return text;
}

struct score_text score_change_text(double points)
{
    struct score_text text = {"0"};
    if (score_round(fabs(points)) > 0)
        snprintf(text.digits, sizeof text.digits, "%+.15g",
                 copysign(score_round(fabs(points)), points));
    return text;
}
