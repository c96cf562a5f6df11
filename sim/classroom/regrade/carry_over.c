#include "classroom/regrade/carry_over.h"

#include "classroom/adjust/adjust.h"
#include "classroom/regrade/earlier.h"

static size_t count_adjusted(const struct results *results)
{
    size_t count = 0;
    VEC_EACH(const struct graded, graded, &results->submissions) {
        if (graded->adjustments.count > 0)
            count++;
    }
    return count;
}

static bool has_adjustments(const struct results *results)
{
    return count_adjusted(results) > 0 || results->unused_adjustments.count > 0;
}

bool carry_over_check(const struct carry_over *from, const char *assignment, struct buffer *error)
{
    if (from->sheets->count > 0 || earlier_is_of(from->earlier, assignment) ||
        !has_adjustments(from->earlier))
        return true;
    return buffer_fail(error,
                       "%s holds adjustments to '%s', and this is '%s'\nIf it is the same "
                       "assignment, give them again with --adjust. If not, name another folder "
                       "with -o.",
                       from->folder, from->earlier->assignment, assignment);
}

/* The adjustments of everybody in the earlier results, whether or not they were in the class. The
 * list is in `pool`. */
static struct student_adjustments_list list_earlier(const struct results *earlier,
                                                    struct pool *pool)
{
    VEC(struct student_adjustments) all = {0};
    VEC_EACH(const struct graded, graded, &earlier->submissions) {
        if (graded->adjustments.count > 0)
            pool->failed |=
                !VEC_PUSH(&all, (struct student_adjustments){graded->id, graded->adjustments});
    }
    VEC_EACH(const struct student_adjustments, unused, &earlier->unused_adjustments)
        pool->failed |= !VEC_PUSH(&all, *unused);
    struct student_adjustments_list list;
    POOL_TAKE_LIST(pool, &list, &all);
    return list;
}

static bool is_left_alone(const struct carry_over *from, const char *id)
{
    return from->only && !roster_find(from->only, text_of(id));
}

/* The student's record, which may be changed; or NULL. */
static struct graded *find_student(struct results *results, const char *id)
{
    const struct graded *graded = results_find(results, id);
    return graded ? &results->submissions.items[graded - results->submissions.items] : NULL;
}

static int compare_ids(const void *a, const void *b)
{
    return strcmp(((const struct student_adjustments *)a)->id,
                  ((const struct student_adjustments *)b)->id);
}

static void keep_earlier(struct student_adjustments_list earlier, struct results *results)
{
    VEC(struct student_adjustments) unused = {0};
    VEC_EACH(const struct student_adjustments, student, &earlier) {
        struct graded *graded = find_student(results, student->id);
        if (graded)
            adjust_student(graded, student->adjustments);
        else
            results->pool.failed |= !VEC_PUSH(&unused, *student);
    }
    if (unused.count > 0)
        qsort(unused.items, unused.count, sizeof *unused.items, compare_ids);
    POOL_TAKE_LIST(&results->pool, &results->unused_adjustments, &unused);
}

static void apply_sheets(const struct carry_over *from, struct results *results)
{
    VEC_EACH(struct graded, graded, &results->submissions) {
        struct adjustment_list rows = adjustment_sheets_find(from->sheets, graded->id);
        if (!is_left_alone(from, graded->id))
            adjust_student(graded, rows);
        else if (rows.count > 0 && !adjustments_equal(rows, graded->adjustments))
            review_add(&results->review, REVIEW_ADJUSTMENT_WAITING, graded->id, "%s", "");
    }
    review_add_all(&results->review, &from->sheets->review);
    results->unused_adjustments.count = 0;
    struct checksum checksum = checksum_of_hash(from->sheets->hash);
    results->adjustments_checksum = pool_string(&results->pool, text_of(checksum.digits));
}

/* Those that a student has now, who may be in another shard or have left the class. */
static struct adjustment_list find_current(const struct carry_over *from,
                                           const struct results *results, const char *id)
{
    const struct graded *graded = results_find(results, id);
    if (graded)
        return graded->adjustments;
    VEC_EACH(const struct student_adjustments, unused, &results->unused_adjustments) {
        if (strcmp(unused->id, id) == 0)
            return unused->adjustments;
    }
    return adjustment_sheets_find(from->sheets, id);
}

static void review_dropped(const struct carry_over *from, struct student_adjustments_list earlier,
                           struct results *results)
{
    VEC_EACH(const struct student_adjustments, student, &earlier) {
        struct adjustment_list now = find_current(from, results, student->id);
        for (size_t i = 0; i < student->adjustments.count; i++) {
            if (!adjustment_is_missing(student->adjustments, i, now))
                continue;
            struct buffer text = {0};
            adjustment_describe(&text, &student->adjustments.items[i]);
            review_add(&results->review, REVIEW_ADJUSTMENT_DROPPED, student->id, "%s",
                       buffer_string(&text));
            buffer_free(&text);
        }
    }
}

static bool was_given_sheets(const struct results *results)
{
    return results->adjustments_checksum && *results->adjustments_checksum;
}

/* With no sheets, and none of their own. */
static void inherit(const struct carry_over *from, struct student_adjustments_list earlier,
                    struct results *results, struct buffer *notices)
{
    if (!earlier_is_of(from->earlier, results->assignment))
        return;
    keep_earlier(earlier, results);
    results->adjustments_checksum = from->earlier->adjustments_checksum;
    size_t count = count_adjusted(results);
    if (count > 0)
        buffer_printf(notices,
                      "The adjustments of %zu student%s were kept from the earlier results. "
                      "--adjust replaces them.\n",
                      count, text_plural(count));
}

void carry_over_apply(const struct carry_over *from, struct results *results,
                      struct buffer *notices)
{
    struct student_adjustments_list earlier = list_earlier(from->earlier, &results->pool);
    if (from->sheets->count > 0)
        apply_sheets(from, results);
    else if (from->only || !(has_adjustments(results) || was_given_sheets(results)))
        inherit(from, earlier, results, notices);
    else /* a change in the class moves students between shards, away from their adjustments */
        keep_earlier(results->unused_adjustments, results);
    review_dropped(from, earlier, results);
    if (results->shard_count == 1)
        results->adjustments_checksum = "";
}
