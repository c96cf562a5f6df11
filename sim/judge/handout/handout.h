/* What students get: the starter files, and the visible tests and the rules with the reference's
 * results filled in. It is made in memory, and docs/testing.md describes it. */
#ifndef PHOBOS_JUDGE_HANDOUT_HANDOUT_H
#define PHOBOS_JUDGE_HANDOUT_HANDOUT_H

#include "judge/assignment/assignment.h"

/* Zeroed, it is empty. */
struct handout {
    VEC(struct named_file) files; /* assignment.yaml comes first */
    struct buffer notices;        /* lines for the teacher */
    struct pool pool;
};

/* The assignment has had its reference applied, and is borrowed. The handout is tried on that
 * reference. False, with the cause appended to `error`, if it would judge it otherwise than the
 * assignment does, or would give the solution away. Either way, free it. */
bool handout_make(struct handout *handout, const struct assignment *assignment,
                  struct buffer *error);
void handout_free(struct handout *handout);

#endif
