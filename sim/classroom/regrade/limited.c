#include "classroom/regrade/limited.h"

#include "classroom/regrade/earlier.h"
#include "classroom/sheets/class_index.h"

/* Stands for the checksum of an assignment that a release without such checksums graded by. */
#define UNKNOWN_ASSIGNMENT "unknown"

static bool is_same_test(const struct test *test, const struct graded_test *old)
{
    return strcmp(test->name, old->name) == 0 && strcmp(test->section->name, old->section) == 0 &&
           score_round(test->points) == score_round(old->max_score) &&
           test->settings.hidden == old->hidden && test->settings.extra_credit == old->extra_credit;
}

static bool refuse_changed(struct buffer *error)
{
    return buffer_fail(error, ", so the other students' results no longer fit\nGrade the whole "
                              "class, without --only. Adjustments are kept, and every grade that "
                              "changes is listed.");
}

bool limited_check(const struct limited_regrade *regrade, const struct assignment *assignment,
                   struct buffer *error)
{
    const struct results *earlier = regrade->earlier;
    if (!earlier->assignment || earlier->shard_count > 1)
        return buffer_fail(error, "--only needs the results of the whole class in %s",
                           regrade->folder);
    if (!earlier_is_of(earlier, assignment->name))
        return buffer_fail(error, "the results in %s are of '%s', and this is '%s'",
                           regrade->folder, earlier->assignment, assignment->name);
    size_t count = results_test_count(earlier);
    if (count != assignment->test_count) {
        buffer_fail(error, "the assignment had %zu test%s and has %zu now", count,
                    text_plural(count), assignment->test_count);
        return refuse_changed(error);
    }
    for (size_t i = 0; i < count; i++) {
        const struct test *test = assignment->all_tests.items[i];
        if (is_same_test(test, &earlier->submissions.items->tests.items[i]))
            continue;
        buffer_fail(error, "%s has another name, place, worth or visibility than before",
                    test->title);
        return refuse_changed(error);
    }
    if (score_round(assignment->points) == earlier->max_score)
        return true;
    buffer_fail(error, "full marks were %s and are %s now", score_text(earlier->max_score).digits,
                score_text(assignment->points).digits);
    return refuse_changed(error);
}

/* Fills in `everybody` with the earlier students, and those of `more` who are new. */
static bool join_classes(struct roster *everybody, const struct results *earlier,
                         const struct roster *more)
{
    bool ok = roster_of_results(everybody, earlier);
    VEC_EACH(const struct student, student, &more->students) {
        if (ok && !results_find(earlier, student->person.id))
            ok = VEC_PUSH(&everybody->students, *student);
    }
    roster_sort(everybody);
    return ok;
}

static bool choose(struct limited_regrade *regrade, struct class_index *index, struct text word,
                   bool chosen[], struct buffer *error)
{
    struct student_matches matches = class_index_find(index, word, KNOWN_BY_ANYTHING);
    if (!student_matches_are_clear(matches)) {
        buffer_fail(error, "--only: ");
        class_index_explain(index, word, matches, error);
        return false;
    }
    VEC_EACH(const struct student *const, match, &matches) {
        const char *id = (*match)->person.id;
        const struct student *student = roster_find(regrade->download, text_of(id));
        const struct graded *old = results_find(regrade->earlier, id);

        /* A sheet adds everybody to a download that has only some students' work. */
        if (!student || (student->parts.count == 0 && old && !*old->problem))
            return buffer_fail(error, "--only: the submissions have nothing from '%s'", id);
        if (old && old->multiplier < 1 && student->submitted == NO_TIME && !student->marked_on_time)
            return buffer_fail(
                error,
                "--only: '%s' lost points for being late, and nothing says when this "
                "work came; give its time with --times",
                id);
        chosen[student - regrade->download->students.items] = true;
    }
    return true;
}

/* A name may have a comma in it, so the list is first tried as a whole. */
static bool choose_list(struct limited_regrade *regrade, struct class_index *index,
                        struct text list, bool chosen[], struct buffer *error)
{
    if (class_index_find(index, list, KNOWN_BY_ID | KNOWN_BY_NAME).count > 0)
        return choose(regrade, index, list, chosen, error);
    while (list.size > 0) {
        struct text word = text_trim(text_split(&list, ','));
        if (word.size > 0 && !choose(regrade, index, word, chosen, error))
            return false;
    }
    return true;
}

static bool gather_chosen(struct limited_regrade *regrade, const bool chosen[])
{
    const struct roster *download = regrade->download;
    regrade->chosen = *download;
    memset(&regrade->chosen.students, 0, sizeof regrade->chosen.students);
    for (size_t i = 0; i < download->students.count; i++) {
        if (chosen[i] && !VEC_PUSH(&regrade->chosen.students, download->students.items[i]))
            return false;
    }
    return join_classes(&regrade->everybody, regrade->earlier, &regrade->chosen);
}

bool limited_choose(struct limited_regrade *regrade, const char *const lists[], size_t count,
                    struct buffer *error)
{
    struct roster known = {0};
    struct class_index index;
    bool has_memory = join_classes(&known, regrade->earlier, regrade->download);
    class_index_make(&index, &known);
    bool *chosen = pool_array(&index.pool, regrade->download->students.count, sizeof *chosen);
    bool ok = has_memory && chosen;
    for (size_t i = 0; ok && i < count; i++)
        ok = choose_list(regrade, &index, text_of(lists[i]), chosen, error);
    error->failed |= !has_memory || index.pool.failed || (ok && !gather_chosen(regrade, chosen));
    class_index_free(&index);
    roster_free(&known);
    if (ok && regrade->chosen.students.count == 0)
        return buffer_fail(error, "--only names nobody");
    return ok && !error->failed;
}

static bool is_chosen(const struct limited_regrade *regrade, const char *id)
{
    return roster_find(&regrade->chosen, text_of(id)) != NULL;
}

static void keep_if_unknown(const char **now, const char *old)
{
    if (!**now)
        *now = old;
}

/* Work that came by mail is a bare file, which says nothing of its author but the id. */
static void keep_identity(struct graded *graded, const struct graded *old)
{
    keep_if_unknown(&graded->name, old->name);
    keep_if_unknown(&graded->email, old->email);
    keep_if_unknown(&graded->login, old->login);
    keep_if_unknown(&graded->group, old->group);
    keep_if_unknown(&graded->attachment, old->attachment);
}

static void keep_result(const struct results *earlier, struct graded kept, struct results *results)
{
    keep_if_unknown(&kept.earlier_assignment, earlier->assignment_checksum);
    keep_if_unknown(&kept.earlier_assignment, UNKNOWN_ASSIGNMENT);
    if (strcmp(kept.earlier_assignment, results->assignment_checksum) == 0)
        kept.earlier_assignment = "";
    results->pool.failed |= !VEC_PUSH(&results->submissions, kept);
}

/* What grading found in each student's work goes with the result that is kept of them. */
static void join_reviews(const struct limited_regrade *regrade, struct review *review)
{
    size_t kept = 0;
    VEC_EACH(const struct review_item, item, &review->items) {
        if (!*item->student || is_chosen(regrade, item->student))
            review->items.items[kept++] = *item;
    }
    review->items.count = kept;
    VEC_EACH(const struct review_item, item, &regrade->earlier->review.items) {
        if (*item->student && !is_chosen(regrade, item->student))
            review_add(review, item->code, item->student, "%s", item->detail);
    }
    VEC_EACH(const struct student, student, &regrade->download->students) {
        if (!roster_find(&regrade->everybody, text_of(student->person.id)))
            review_add(review, REVIEW_NOT_CHOSEN, student->person.id, "%s", "");
    }
}

void limited_complete(const struct limited_regrade *regrade, struct results *results)
{
    const struct results *earlier = regrade->earlier;
    VEC_EACH(struct graded, graded, &results->submissions) {
        const struct graded *old = results_find(earlier, graded->id);
        if (old)
            keep_identity(graded, old);
    }
    bool has_all_work = true;
    VEC_EACH(const struct graded, old, &earlier->submissions) {
        if (is_chosen(regrade, old->id))
            continue;
        keep_result(earlier, *old, results);
        const struct student *student = roster_find(regrade->download, text_of(old->id));
        has_all_work &= *old->problem || (student && student->parts.count > 0);
    }
    results_sort(results);
    results->site = earlier->site;
    if (!has_all_work)
        results->strays = earlier->strays;
    join_reviews(regrade, &results->review);
}

void limited_free(struct limited_regrade *regrade)
{
    VEC_FREE(&regrade->chosen.students);
    roster_free(&regrade->everybody);
}
