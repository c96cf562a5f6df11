/* Keeping out of feedback whatever only hidden tests use: the teacher's modules and includes, such
 * as a driver with the inputs in it, and input files. */
#ifndef PHOBOS_JUDGE_VERDICT_SECRETS_H
#define PHOBOS_JUDGE_VERDICT_SECRETS_H

#include "judge/run/sandbox.h"
#include "judge/submission/build.h"

/* Appends the first few of the build's messages, with the errors first. Of one that could give away
 * a secret, it gives only the code and the lines of the student's own files that it concerns. */
void secrets_add_messages(struct buffer *out, const struct assignment *assignment,
                          const struct build *build, const struct submission *submission);

/* Whether the test gives the program this name of a file, as input or in an argument. */
bool secrets_test_names(const struct test *test, const char *name);

/* Sets which input files of each test feedback may quote. Tests often share one set of files, so
 * one that a hidden test has too is quoted only where it is used: where the test names it, or the
 * reference opens it. Call this first, and then secrets_show_opened after each run of the
 * reference. False when out of memory. */
bool secrets_choose_files(struct assignment *assignment);
void secrets_show_opened(struct test *test, const struct sandbox *sandbox);

/* Whether feedback may quote this file of the test, after a student's run in `sandbox`. With no
 * reference to go by, one that the student opened is taken to be used. */
bool secrets_allow_file(const struct test *test, const struct recipe *recipe,
                        const struct sandbox *sandbox, const struct named_file *file);

#endif
