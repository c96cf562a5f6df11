/* The lines of feedback that show a student why a test failed. Each function appends to `out`. */
#ifndef PHOBOS_JUDGE_VERDICT_DETAIL_H
#define PHOBOS_JUDGE_VERDICT_DETAIL_H

#include "judge/run/test_run.h"

/* The call, arguments, input and files that the test gave. */
void detail_of_test(struct buffer *out, const struct test_run *run);

/* A heading and a few lines of `text` around `offset`, which may be past its end. */
void detail_excerpt(struct buffer *out, const char *heading, struct text text, size_t offset);

/* `remark`, and the source line of the instruction at `pc`. */
void detail_at(struct buffer *out, const struct program *program, uint32_t pc, const char *remark);

/* The same for the line of a span. */
void detail_at_span(struct buffer *out, struct span span, const char *remark);

/* The source line that printed the byte at `offset` of the output, which `remark` introduces. */
void detail_of_printing(struct buffer *out, const struct test_run *run, size_t offset,
                        const char *remark);

/* The rest find their facts by running the run again. */

/* Why it faulted or reached a limit. A class has many endless loops, so a long run is repeated only
 * if `*patient`, which that clears. */
void detail_of_stop(struct buffer *out, const struct test_run *run, bool *patient);

/* The first use of a register that held junk, if there was one. */
void detail_of_junk(struct buffer *out, const struct test_run *run);

/* The instruction that first changed a register, or a byte of memory. */
void detail_of_change(struct buffer *out, const struct test_run *run, enum reg reg);
void detail_of_store(struct buffer *out, const struct test_run *run, uint32_t address);

#endif
