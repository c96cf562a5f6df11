/* One student's files in memory, with their names put right and the sources among them marked. */
#ifndef PHOBOS_JUDGE_SUBMISSION_SUBMISSION_H
#define PHOBOS_JUDGE_SUBMISSION_SUBMISSION_H

#include "judge/records/review.h"

#define NOTHING_HANDED_IN "nothing was handed in" /* the problem of a student with no files */

#define PASTED_NAME "text-entry.asm" /* of the file that text from a form becomes */

struct handed_file {
    const char *path;  /* from the folder that holds them all */
    const char *alias; /* another name that it came under, without a folder; or NULL */
    struct text bytes;
    const char *problem; /* why it cannot be used, such as "it is a picture"; or NULL */
    bool source;         /* it can be assembled, and has a name that says so */
    bool renamed;        /* to get such a name, so `alias` is the one that the student gave it */
    bool undecoded;      /* its path is in an unknown code page; see code_pages.h */
};

/* Zeroed, it is empty. */
struct submission {
    VEC(struct handed_file) files;
    VEC(struct handed_file) archives; /* that were unpacked into those; only their names are kept */
    const char *problem;              /* why there is nothing to grade, or NULL */
    bool unreadable;                  /* that is no fault of the student's */
    struct buffer notes;              /* lines */
    struct review review;             /* its items need not name the student */
    uint64_t text_bytes;              /* of all the files */
    struct pool pool;
};

/* Adds a file with a copy of its bytes; its names are borrowed. Only `path` and `bytes` need be
 * set. A file that is empty or not plain text gets a problem. */
void submission_add_file(struct submission *submission, struct handed_file file);

/* Call this after the last file. It sets the submission's problem if none of them is a source. */
void submission_finish(struct submission *submission);

void submission_free(struct submission *submission);

/* Whether the file, in whichever folder, has or had this name. Case does not matter. */
bool handed_file_is(const struct handed_file *file, const char *name);

/* Whether the student handed in a file or an archive under this name, in the same way. */
bool submission_has(const struct submission *submission, const char *name);

/* Whether a path is, or leads through, a hidden file or one that only a system or an editor made.
 */
bool submission_is_litter(struct text path);

/* Whether a name says that its file is an archive. */
bool submission_is_archive_name(struct text name);

#endif
