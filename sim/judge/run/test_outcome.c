#include "judge/run/test_outcome.h"

#include "support/utf8.h"

bool test_outcome_set(struct test_outcome *outcome, enum verdict verdict, const char *format, ...)
{
    outcome->verdict = verdict;
    va_list args;
    va_start(args, format);
    buffer_vprintf(&outcome->summary, format, args);
    va_end(args);
    return false;
}

static void add_only_in(struct buffer *out, struct text part, struct text whole)
{
    utf8_add_quoted(out, text_trim(part));
    buffer_add_string(out, " is only in ");
    utf8_add_quoted(out, whole);
}

bool test_outcome_note_match(struct test_outcome *outcome, const struct expected_text *expected,
                             struct compare_result match, bool wanted)
{
    if (match.failure)
        return test_outcome_set(outcome, VERDICT_INTERNAL_ERROR, "%s", match.failure);
    if (match.found && !wanted) {
        outcome->rejected = true;
        buffer_truncate(&outcome->inside, 0); /* this alone decides the test */
    }
    if (match.inside.size > 0 && outcome->inside.size == 0)
        add_only_in(&outcome->inside, expected->text, match.inside);
    if (match.longer_number.size > 0 && wanted)
        add_only_in(&outcome->near_miss, expected->text, match.longer_number);
    return true;
}

void test_outcome_note_choices(struct test_outcome *outcome, size_t count)
{
    if (count > 1)
        test_notes_say(&outcome->notes, "That is the nearest of %zu right answers.", count);
}

void test_outcome_free(struct test_outcome *outcome)
{
    buffer_free(&outcome->inside);
    buffer_free(&outcome->near_miss);
    buffer_free(&outcome->summary);
    test_notes_free(&outcome->notes);
}
