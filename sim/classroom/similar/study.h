/* Comparing a class: who is in it, what was read of each, and the ranking of the pairs. */
#ifndef PHOBOS_CLASSROOM_SIMILAR_STUDY_H
#define PHOBOS_CLASSROOM_SIMILAR_STUDY_H

#include "classroom/download/roster.h"
#include "judge/similarity/ranking.h"
#include "judge/similarity/starter_code.h"

struct path_list {
    const char *const *items;
    size_t count;
};

struct study_request {
    struct path_list submissions;
    struct path_list earlier;  /* each is a term */
    struct path_list starters; /* files, folders or archives */
    struct roster_options options;
    const struct dialect *dialect;
};

/* A student, or a group that handed in one submission. */
struct author {
    const char *id; /* unlike any other author's */
    uint32_t term;  /* 0 for this one, and then in the order of the request */
    const struct student *student;
    VEC(struct person) partners; /* the rest of the group */
    const char *problem;         /* why there is nothing to compare, or NULL */
    const char *error;           /* the assembler's first, or NULL */
    const char *notes;           /* lines, on how the files were read */
    bool is_cut;                 /* it is too large to be compared in full */
};

/* A file that is in more than one submission. */
struct twin_file {
    uint64_t hash;
    uint32_t author;
    const char *path;
    uint32_t line_count;
};

/* Zeroed, it is empty. */
struct study {
    struct study_request request;
    LIST(struct roster) terms;
    VEC(struct named_file) supplied;
    struct starter_code starter;

    VEC(struct author) authors; /* one for each work of the corpus */
    VEC(struct author) passed_over;
    VEC(struct twin_file) twins; /* those of one hash are together, and one is of this term */
    struct corpus corpus;
    struct pair_ranking ranking;
    struct pool pool;
};

/* Lists the submissions and reads the starter code into a zeroed study, which borrows from the
 * request. On failure it appends the cause to `error`, and so does the next. Either way, free the
 * study. */
bool study_open(struct study *study, const struct study_request *request, struct buffer *error);

/* Reads every submission, and ranks the pairs. */
bool study_compare(struct study *study, struct buffer *error);

void study_free(struct study *study);

/* Whether a failure was for want of memory. */
bool study_is_out_of_memory(const struct study *study);

/* Reads an author's files into a zeroed submission, and returns their marks less the starter's. */
struct fingerprint study_read(const struct study *study, const struct author *author,
                              struct submission *submission);

/* How many of the authors are of this term. They come first. */
size_t study_current_count(const struct study *study);

/* The index after the last twin that has the same hash as the one at `first`. */
size_t study_twins_end(const struct study *study, size_t first);

#endif
