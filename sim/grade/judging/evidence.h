/* The lines of feedback that show a student why a test failed. Each function appends to `out`. */
#ifndef PHOBOS_GRADE_EVIDENCE_H
#define PHOBOS_GRADE_EVIDENCE_H

#include "grade/judging/trial.h"

/* The call, arguments, input and files that the test gave. */
void evidence_of_test(struct buffer *out, const struct trial *trial);

/* A heading and a few lines of `text` around `offset`, which may be past its end. */
void evidence_excerpt(struct buffer *out, const char *heading, struct text text, size_t offset);

/* `remark`, and the source line of the instruction at `pc`. */
void evidence_at(struct buffer *out, const struct program *program, uint32_t pc,
                 const char *remark);

/* The same for the line of a span. */
void evidence_at_span(struct buffer *out, struct span span, const char *remark);

/* The source line that printed the byte at `offset` of the output, which `remark` introduces. */
void evidence_of_printing(struct buffer *out, const struct trial *trial, size_t offset,
                          const char *remark);

/* The rest find their facts by running the trial again. */

/* Why it faulted or reached a limit. A class has many endless loops, so a long run is repeated only
 * if `*patient`, which that clears. */
void evidence_of_stop(struct buffer *out, const struct trial *trial, bool *patient);

/* The first use of a register that held junk, if there was one. */
void evidence_of_junk(struct buffer *out, const struct trial *trial);

/* The instruction that first changed a register, or a byte of memory. */
void evidence_of_change(struct buffer *out, const struct trial *trial, enum reg reg);
void evidence_of_store(struct buffer *out, const struct trial *trial, uint32_t address);

#endif
