/* One student's files in memory: archives unpacked, pasted text decoded, and names put right. */
#ifndef PHOBOS_GRADE_SUBMISSION_H
#define PHOBOS_GRADE_SUBMISSION_H

#include "grade/submissions/roster.h"

#define NOTHING_HANDED_IN "nothing was handed in" /* the problem of a student with no files */

struct handed_file {
    const char *path;  /* from the folder that holds them all */
    const char *alias; /* another name that it came under, without a folder; or NULL */
    struct text bytes;
    const char *problem; /* why it cannot be used, such as "it is a picture"; or NULL */
    bool source;         /* it can be assembled, and has a name that says so */
    bool renamed;        /* to get such a name, so `alias` is the one that the student gave it */
    bool undecoded;      /* its path is in an unknown code page; see common/code_pages.h */
};

/* Zeroed, it is empty. */
struct submission {
    VEC(struct handed_file) files;
    VEC(struct handed_file) archives; /* that were unpacked into those; only their names are kept */
    const char *problem;              /* why there is nothing to grade, or NULL */
    bool unreadable;                  /* that is no fault of the student's */
    struct buffer notes;              /* lines */
    struct review review;             /* its items need not name the student */
    struct pool pool;
};

/* Fills in a zeroed submission. */
void submission_open(struct submission *submission, const struct roster *roster,
                     const struct student *student);
void submission_free(struct submission *submission);

/* Whether the file, in whichever folder, has or had this name. Case does not matter. */
bool handed_file_is(const struct handed_file *file, const char *name);

/* Whether the student handed in a file or an archive under this name, in the same way. */
bool submission_has(const struct submission *submission, const char *name);

#endif
