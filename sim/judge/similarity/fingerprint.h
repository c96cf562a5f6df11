/* All the marks of one submission. */
#ifndef PHOBOS_JUDGE_SIMILARITY_FINGERPRINT_H
#define PHOBOS_JUDGE_SIMILARITY_FINGERPRINT_H

#include "judge/similarity/marks.h"
#include "judge/similarity/sources.h"
#include "program/dialect.h"

struct fingerprint {
    struct sources sources;
    struct marks marks; /* each kind in order of line */

    /* For each line: what text_marks.h says, and whether starter_code.h has found it to be given.
     */
    uint64_t *spellings;
    bool *is_starter;

    const char *error; /* the assembler's first, with its place; or NULL */
    bool needs_tokens; /* the flow leaves code out: there are errors, or it is too thin or large */
};

/* Reads a finished submission, and borrows from it. Its files are linked if they can be, by
 * themselves or with the `supplied` ones of sources.h. Those that this leaves out are assembled one
 * by one, and lines with errors are passed over. Running out of memory sets `marks.failed`. */
struct fingerprint fingerprint_take(struct submission *submission, struct file_list supplied,
                                    const struct dialect *dialect);
void fingerprint_free(struct fingerprint *fingerprint);

#endif
