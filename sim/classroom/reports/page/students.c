/* The data from which report.js draws the students. */
#include "classroom/reports/feedback_names.h"
#include "classroom/reports/markup.h"
#include "classroom/reports/page/parts.h"
#include "classroom/reports/sums.h"
#include "classroom/results/stored.h"

#include <stdio.h>

/* Takes the text. */
static json_t *json_of(struct buffer *text)
{
    json_t *json = text->failed ? NULL : stored_text(buffer_string(text));
    buffer_free(text);
    return json;
}

static json_t *json_of_score(double score)
{
    return stored_number(score_round(score));
}

static json_t *describe_sections(const struct graded *graded)
{
    struct sums sums = sums_of(graded);
    json_t *sections = sums.pool.failed ? NULL : json_array();
    VEC_EACH(const struct section_sum, section, &sums.sections)
        sections = stored_append(sections, json_pack("{s:o, s:o}", "name",
                                                     stored_text(page_section_title(section->name)),
                                                     "max", json_of_score(section->max_score)));
    sums_free(&sums);
    return sections;
}

static json_t *describe_tests(const struct graded *graded)
{
    json_t *tests = json_array();
    VEC_EACH(const struct graded_test, test, &graded->tests)
        tests = stored_append(
            tests,
            json_pack("{s:o, s:o, s:i, s:b, s:o}", "name", stored_text(test->name), "section",
                      stored_text(test->section), "hidden", (int)test->hidden_number, "extra",
                      test->extra_credit, "max", json_of_score(test->max_score)));
    return tests;
}

/* Passed, passed with a deduction, failed, or not tried. */
static char letter_of(const struct graded *graded, const struct graded_test *test)
{
    if (*graded->problem || test->verdict == VERDICT_INTERNAL_ERROR)
        return 'z';
    if (test->verdict != VERDICT_PASS)
        return 'f';
    return test->score < test->max_score ? 'd' : 'p';
}

static json_t *describe_row(const struct graded *graded, const char *feedback)
{
    struct buffer letters = {0}, remarks = {0};
    VEC_EACH(const struct graded_test, test, &graded->tests)
        buffer_add_char(&letters, letter_of(graded, test));
    feedback_add_remarks(&remarks, graded);
    struct sums sums = sums_of(graded);
    json_t *subtotals = sums.pool.failed ? NULL : json_array();
    VEC_EACH(const struct section_sum, section, &sums.sections)
        subtotals = stored_append(subtotals, json_of_score(section->score));
    sums_free(&sums);

    json_t *row =
        json_pack("{s:o, s:o, s:o, s:o, s:o, s:o, s:o, s:o, s:o, s:b, s:b, s:b}", "id",
                  stored_text(graded->id), "name", stored_text(graded->name), "email",
                  stored_text(graded->email), "group", stored_text(graded->group), "feedback",
                  stored_text(feedback), "subtotals", subtotals, "tests", json_of(&letters),
                  "remarks", json_of(&remarks), "notes", stored_text(graded->notes), "late",
                  graded->lateness == LATENESS_LATE || graded->lateness == LATENESS_MARKED_LATE,
                  "brokeRule", graded->rules.count > 0, "noWork", *graded->problem != '\0');
    if (!graded->incomplete)
        row = stored_with(row, "score", json_of_score(graded->score));
    if (graded->adjustments.count > 0)
        row =
            stored_with(row, "adjustment", json_of_score(graded->score - graded->unadjusted_score));
    return row;
}

/* The student's row among `rows`, or NULL. */
static json_t *row_of(json_t *rows, const struct results *results, const char *id)
{
    const struct graded *graded = results_find(results, id);
    return graded ? json_array_get(rows, (size_t)(graded - results->submissions.items)) : NULL;
}

/* Takes `line`. False when out of memory. */
static bool add_to_list(json_t *row, const char *key, json_t *line)
{
    if (!json_object_get(row, key))
        json_object_set_new(row, key, json_array());
    return json_array_append_new(json_object_get(row, key), line) == 0;
}

static bool add_review(json_t *rows, const struct results *results)
{
    bool ok = true;
    VEC_EACH(const struct review_item, item, &results->review.items) {
        json_t *row = row_of(rows, results, item->student);
        if (!row || item->code == REVIEW_NOBODY_PASSES)
            continue;
        struct buffer line = {0};
        const struct review_kind *kind = &review_kinds[item->code];
        buffer_printf(&line, "[%s] %s", kind->name, *item->detail ? item->detail : kind->title);
        ok &= add_to_list(row, "review", json_of(&line));
    }
    return ok;
}

static bool add_changes(json_t *rows, const struct results *results)
{
    bool ok = true;
    VEC_EACH(const struct grade_change, change, &results->grade_changes) {
        json_t *row = row_of(rows, results, change->id);
        if (!row)
            continue;
        struct buffer text = {0};
        report_add_change(&text, change);
        ok &= json_object_set_new(row, "changeText", json_of(&text)) == 0;
        ok &= json_object_set_new(row, "change",
                                  json_of_score(change->new_score - change->old_score)) == 0;
        VEC_EACH(const struct change_reason, reason, &change->reasons)
            ok &= add_to_list(row, "reasons", stored_text(reason->text));
    }
    return ok;
}

void page_add_class_data(struct buffer *out, const struct results *results)
{
    struct feedback_names names = {0};
    struct pool pool = {0};
    VEC_EACH(const struct graded, graded, &results->submissions)
        feedback_names_add(&names, graded->id, &pool);
    json_t *rows = json_array();
    buffer_add_string(out, "<noscript><table>\n<tr><th>Student<th class=\"n\">Score\n");
    VEC_EACH(const struct graded, graded, &results->submissions) {
        const char *feedback = feedback_path(&names, graded->id, &pool);
        rows = stored_append(rows, describe_row(graded, feedback));
        markup_printf(out, "<tr><td><a href=\"%s\">%s</a> %s<td class=\"n\">%s\n", feedback,
                      graded->id, graded->name, report_grade(graded).digits);
    }
    buffer_add_string(out, "</table></noscript>\n");
    out->failed |= pool.failed || !add_review(rows, results) || !add_changes(rows, results);
    map_free(&names.by_folded_id);
    pool_free(&pool);

    const struct graded nobody = {0}, *first = &nobody;
    if (results->submissions.items && results->submissions.count > 0)
        first = results->submissions.items;
    markup_add_data(out, "class",
                    json_pack("{s:o, s:o, s:o, s:o}", "max", json_of_score(results->max_score),
                              "sections", describe_sections(first), "tests", describe_tests(first),
                              "students", rows));
}

static json_t *describe_sums(const struct graded *graded)
{
    struct sums sums = sums_of(graded);
    json_t *lines = sums.pool.failed ? NULL : json_array();
    VEC_EACH(const struct sum_line, line, &sums.lines) {
        json_t *json = json_pack("{s:o}", "text", stored_text(line->text));
        if (!line->is_subtotal) {
            json = stored_with(json, "points", stored_number(line->points));
            json = stored_with(json, "total", stored_number(line->total));
        }
        lines = stored_append(lines, json);
    }
    sums_free(&sums);
    return lines;
}

/* Those that were not simply passed. */
static json_t *describe_failures(const struct graded *graded)
{
    json_t *failures = json_array();
    VEC_EACH(const struct graded_test, test, &graded->tests) {
        if (test->verdict == VERDICT_PASS && !*test->summary)
            continue;
        struct buffer debug = {0};
        if (test->steps > 0)
            page_add_debug_option(&debug, graded, test);
        failures = stored_append(
            failures,
            json_pack("{s:i, s:s, s:o, s:o, s:o, s:o}", "test", (int)(test - graded->tests.items),
                      "verdict", verdict_names[test->verdict], "score", json_of_score(test->score),
                      "summary", stored_text(test->summary), "detail", stored_text(test->detail),
                      "debug", json_of(&debug)));
    }
    return failures;
}

static json_t *describe_student(const struct graded *graded)
{
    json_t *sources = json_array(), *marks = json_array();
    VEC_EACH(const struct source_excerpt, source, &graded->sources)
        sources = stored_append(sources,
                                json_pack("{s:o, s:o, s:o, s:o}", "path", stored_text(source->path),
                                          "first", stored_number(source->first_line), "lines",
                                          stored_number(source->file_lines), "text",
                                          stored_text(source->text)));
    VEC_EACH(const struct line_mark, mark, &graded->marks)
        marks = stored_append(
            marks, json_pack("{s:o, s:o, s:o, s:o}", "path", stored_text(mark->path), "line",
                             stored_number(mark->line), "test", stored_number(mark->test - 1),
                             "text", stored_text(mark->text)));
    return json_pack("{s:o, s:o, s:o, s:o, s:o}", "sums", describe_sums(graded), "failures",
                     describe_failures(graded), "messages", stored_text(graded->messages),
                     "sources", sources, "marks", marks);
}

void page_add_student_data(struct buffer *out, const struct results *results)
{
    for (size_t i = 0; i < results->submissions.count; i++) {
        char id[32];
        snprintf(id, sizeof id, "student%zu", i);
        markup_add_data(out, id, describe_student(&results->submissions.items[i]));
    }
}
