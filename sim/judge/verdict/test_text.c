#include "judge/verdict/test_text.h"

#include "judge/verdict/detail.h"
#include "source/encoding.h"
#include "support/find.h"
#include "support/utf8.h"

/* A string in memory has one byte for a letter such as e acute, and `write` sends it so. Such bytes
 * are decoded, unless the test asks for exact bytes or expects some that are not UTF-8 either. */
static struct text as_compared(const struct expected_text *expected, struct text written,
                               struct pool *pool)
{
    if (expected->comparison.flags & COMPARE_EXACT || utf8_is_valid(written) ||
        !utf8_is_valid(expected->text))
        return written;
    struct buffer decoded = {0};
    encoding_decode_unmarked(&decoded, written);
    return pool_take(pool, &decoded);
}

/* Decoding makes one character of each stray byte, so the text before and the text after have their
 * characters in step. This finds the same place in both. */
struct offset_map {
    struct text from, to; /* what has not been passed yet */
    size_t from_at, to_at;
};

/* Offsets must be asked for in ascending order. */
static size_t map_offset(struct offset_map *map, size_t offset)
{
    if (map->from.data == map->to.data)
        return offset;
    while (map->from_at < offset && map->from.size > 0 && map->to.size > 0) {
        struct text from = map->from, to = map->to;
        utf8_next(&map->from);
        utf8_next(&map->to);
        map->from_at += from.size - map->from.size;
        map->to_at += to.size - map->to.size;
    }
    return map->to_at;
}

/* One right answer, and what was written as it is compared with that. */
struct trial {
    const struct expected_text *expected;
    struct text actual;
    struct output_seams seams;
};

/* The seams are those of what was `written`. */
static struct trial prepare_trial(const struct expected_text *expected, struct text written,
                                  struct output_seams seams, struct pool *pool)
{
    if (expected->choices.count > 0)
        expected =
            compare_choose(expected, as_compared(expected->choices.items, written, pool), seams);
    struct trial trial = {expected, as_compared(expected, written, pool)};
    struct offset_map forwards = {written, trial.actual};
    uint32_t *offsets = pool_array(pool, seams.count, sizeof *offsets);
    for (trial.seams.offsets = offsets; offsets && trial.seams.count < seams.count;
         trial.seams.count++)
        offsets[trial.seams.count] =
            (uint32_t)map_offset(&forwards, seams.offsets[trial.seams.count]);
    return trial;
}

/* `what` is the subject of the summary. On a mismatch, `*offset` is where it lies in `written`. */
static bool compare(const char *what, const struct expected_text *expected, struct text written,
                    struct output_seams seams, size_t *offset, struct test_outcome *outcome)
{
    struct trial trial = prepare_trial(expected, written, seams, &outcome->notes.pool);
    struct buffer phrase = {0};
    struct compare_result match = compare_text(trial.expected, trial.actual, trial.seams, &phrase);
    if (outcome->notes.pool.failed)
        match.failure = "out of memory";
    if (test_outcome_note_match(outcome, trial.expected, match, true) && !match.found) {
        test_outcome_set(outcome, VERDICT_WRONG_ANSWER, "%s %s", what, buffer_string(&phrase));
        test_outcome_note_choices(outcome, expected->choices.count);
        if (!(trial.expected->comparison.flags &
              (COMPARE_REGEX | COMPARE_CONTAINS | COMPARE_RANGE)))
            test_notes_add(&outcome->notes, (struct test_note){NOTE_EXPECTED, "Expected",
                                                               trial.expected->text, match.offset});
        test_notes_add(&outcome->notes,
                       (struct test_note){NOTE_ACTUAL, "Got", trial.actual, match.offset});
    }
    *offset = map_offset(&(struct offset_map){trial.actual, written}, match.offset);
    buffer_free(&phrase);
    return outcome->verdict == VERDICT_PASS;
}

/* Only the output has seams, and lines that are known to have printed it. */
bool test_text_check_output(const struct test_run *run, const struct expected_text *expected,
                            size_t start, struct test_outcome *outcome)
{
    const struct sandbox *sandbox = &run->sandbox;
    uint32_t *offsets = pool_array(&outcome->notes.pool, sandbox->seams.count, sizeof *offsets);
    struct output_seams seams = {offsets};
    VEC_EACH(const uint32_t, seam, &sandbox->seams) {
        if (offsets && *seam >= start)
            offsets[seams.count++] = *seam - (uint32_t)start;
    }
    struct text written = text_from(buffer_text(&sandbox->output), start);
    size_t offset;
    if (compare("the output", expected, written, seams, &offset, outcome))
        return true;
    if (outcome->verdict == VERDICT_WRONG_ANSWER && (start == 0 || written.size > 0))
        detail_of_printing(&outcome->notes, run, offset == NOT_FOUND ? offset : start + offset,
                           "The first difference was printed by");
    return false;
}

static bool check_other(const char *what, const struct expected_text *expected, struct text written,
                        struct test_outcome *outcome)
{
    size_t offset;
    return compare(what, expected, written, (struct output_seams){0}, &offset, outcome);
}

bool test_text_check(struct test_run *run, struct test_outcome *outcome)
{
    const struct test *test = run->test;
    struct text written = buffer_text(&run->sandbox.error_output);
    if (test->output.given && !test_text_check_output(run, &test->output, 0, outcome))
        return false;
    if (test->error_output.given &&
        !check_other("the error output", &test->error_output, written, outcome))
        return false;
    VEC_EACH(const struct expected_file, file, &test->written) {
        if (!sandbox_read(&run->sandbox, file->name, &written))
            return test_outcome_set(outcome, VERDICT_WRONG_ANSWER, "%s was not written",
                                    file->name);
        if (!check_other(file->name, &file->contents, written, outcome))
            return false;
    }
    return true;
}
