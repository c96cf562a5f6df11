/* A submission assembled by a recipe. The assembler sees its files and the teacher's, no others. */
#ifndef PHOBOS_JUDGE_SUBMISSION_BUILD_H
#define PHOBOS_JUDGE_SUBMISSION_BUILD_H

#include "judge/assignment/assignment.h"
#include "judge/submission/submission.h"

struct build {
    const struct recipe *recipe;
    struct program *program; /* may be there, and not be fit to run */
    struct diagnostics messages;
    enum verdict verdict; /* VERDICT_PASS if the program can be run */
    const char *problem;  /* else why not, in one line */
};

/* Says in the submission's notes which of its files were used, where that is not plain. The build
 * borrows from the submission. */
struct build build_make(const struct assignment *assignment, const struct recipe *recipe,
                        struct submission *submission);
void build_free(struct build *build);

/* Whether the file at `path` is one of the teacher's modules or includes, going by its name. */
bool recipe_supplies(const struct recipe *recipe, const char *path);

/* Whether a file of the program is the student's work, not the teacher's. */
bool build_is_students(const struct build *build, const struct source_file *file);

/* As program_find_symbol, but a label of the student's comes before a local one of the teacher's.
 */
const struct symbol *build_find_label(const struct build *build, const char *name);

/* For a label that should be of data: one of the teacher's that is comes before a student's label
 * of code. */
const struct symbol *build_find_data(const struct build *build, const char *name);

#endif
