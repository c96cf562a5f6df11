/* The one list of things that a teacher should look at before uploading grades. Whatever phobos had
 * to guess, leave out or doubt goes on it, and it is shown in the summary, the report and
 * results.json. The kinds are the rows of grading_review.def and site_review.def. */
#ifndef PHOBOS_JUDGE_RECORDS_REVIEW_H
#define PHOBOS_JUDGE_RECORDS_REVIEW_H

#include "diagnostics/diagnostic.h"
#include "support/pool.h"
#include "support/vec.h"

enum review_code {
#define REVIEW(id, name, stage, title, cure) REVIEW_##id,
#include "judge/records/grading_review.def"
#include "judge/records/site_review.def"
#undef REVIEW
    REVIEW_CODE_COUNT
};

enum review_stage {
    FOUND_IN_GRADING,  /* so a merge takes it from the shards */
    FOUND_IN_REPORTING /* from the whole class or the sheet to upload, so a merge finds it anew */
};

struct review_kind {
    const char *name; /* the code, as scripts see it */
    enum review_stage stage;
    const char *title; /* what happened, as a heading */
    const char *cure;  /* what the teacher can do, in a sentence or two */
};

extern const struct review_kind review_kinds[REVIEW_CODE_COUNT];

/* The code with this name, or REVIEW_CODE_COUNT. */
enum review_code review_code_find(const char *name);

struct review_item {
    enum review_code code;
    const char *detail;  /* one line; students with the same detail are shown together */
    const char *student; /* an id, or empty if it concerns no one student */
};

/* Zeroed, it is empty. Running out of memory sets `pool.failed`. */
struct review {
    VEC(struct review_item) items;
    struct pool pool;
};

/* Adds an item, with copies of its strings. The detail is made printable, and cut if it is long. */
void review_add(struct review *review, enum review_code code, const char *student,
                const char *format, ...) PRINTF_LIKE(4, 5);

/* Adds an item for each of the messages that says that its program works in another dialect. */
void review_add_dialects(struct review *review, const struct diagnostics *messages);

void review_add_all(struct review *review, const struct review *more);

/* Orders the items by code, detail and student, and drops repeats. The order in which they were
 * found then leaves no trace, so workers and shards change nothing. */
void review_sort(struct review *review);

/* In a sorted list, the end of the items that share the code of `first`, or its code and detail. */
const struct review_item *review_end_of_code(const struct review *review,
                                             const struct review_item *first);
const struct review_item *review_end_of_detail(const struct review *review,
                                               const struct review_item *first);

/* Appends the title of the items from `first` up to `end`, which share a code. One that opens with
 * "Students" says how many: "3 students with nothing to grade". */
void review_add_heading(struct buffer *out, const struct review_item *first,
                        const struct review_item *end);

void review_free(struct review *review);

#endif
