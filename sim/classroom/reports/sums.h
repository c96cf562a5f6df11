/* How a score adds up, in words that a student may read. */
#ifndef PHOBOS_CLASSROOM_REPORTS_SUMS_H
#define PHOBOS_CLASSROOM_REPORTS_SUMS_H

#include "judge/records/graded.h"
#include "support/vec.h"

/* What feedback calls a section that has only hidden tests. */
#define HIDDEN_SECTION "Hidden tests"

/* What feedback calls a section. Its own name could give hidden tests away. */
const char *sums_section_title(const struct graded *graded, const char *section);

struct sum_line {
    double points;    /* what it adds */
    double total;     /* of all lines up to it */
    bool is_subtotal; /* it adds nothing, and only says where a section stands */
    const char *text;
};

struct section_sum {
    const char *name;
    size_t first_test, test_count;
    double score, max_score; /* after its rules; and without its extra credit */
};

/* Zeroed, it is empty. Running out of memory sets `pool.failed`. */
struct sums {
    VEC(struct sum_line) lines; /* each in two decimals; the last total is the score */
    VEC(struct section_sum) sections;
    struct pool pool;
};

/* They borrow from `graded`. */
struct sums sums_of(const struct graded *graded);
void sums_free(struct sums *sums);

#endif
