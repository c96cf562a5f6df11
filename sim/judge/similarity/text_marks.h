/* The marks that need no assembler: of tokens, data, comments and whole files. */
#ifndef PHOBOS_JUDGE_SIMILARITY_TEXT_MARKS_H
#define PHOBOS_JUDGE_SIMILARITY_TEXT_MARKS_H

#include "judge/similarity/marks.h"
#include "judge/similarity/sources.h"

/* Adds a file's marks. For each of its lines it sets an element of `spellings`, by the line's
 * number among the sources, to a hash of its tokens as they are written, or to 0 if it has none. */
void text_marks_add(struct marks *marks, const struct own_file *file, const struct dialect *dialect,
                    uint64_t spellings[]);

#endif
