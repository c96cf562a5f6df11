/* The source files of a folder, each with its survey, and who exports what among them. They are
 * kept between questions, so that an edit costs the survey of one file. */
#ifndef PHOBOS_SESSION_SIBLINGS_H
#define PHOBOS_SESSION_SIBLINGS_H

#include "assemble/survey.h"

/* Files past either limit, in order of name, count as empty. */
enum {
    MOST_SIBLINGS = 1000,
    MOST_SURVEY_WORK = 32 << 20,
};

struct sibling {
    const char *path;
    struct survey survey;
    bool surveyed;
    bool included; /* by another */
    bool needed;   /* another lacks a label that it exports */
};

struct exporter {
    struct sibling *file;
    const struct exporter *next; /* of the same name, in order of path */
};

struct siblings {
    const char *folder;        /* as path_folder gives it */
    VEC(struct sibling) files; /* in order of path */
    bool too_many;             /* a limit was passed */
    struct arena arena;

    bool indexed;
    struct map exporters; /* name to the first struct exporter */
    struct arena index_arena;
};

/* Zeroed apart from the reader, it is ready. */
struct sibling_cache {
    const struct file_reader *reader;
    const struct dialect *dialect; /* clear the cache on changing it */
    VEC(struct siblings *) folders;
};

/* The files of `folder`, valid until something is forgotten. NULL when out of memory. */
const struct siblings *sibling_cache_get(struct sibling_cache *cache, struct text folder);

/* Makes all of the cache's folders valid. False when out of memory. */
bool sibling_cache_refresh(struct sibling_cache *cache);

/* Forgets what depends on the text of one file. */
void sibling_cache_forget(struct sibling_cache *cache, const char *path);

/* Likewise for a file that may have been made since its folder was listed. */
void sibling_cache_notice(struct sibling_cache *cache, const char *path);

/* Forgets everything, leaving the cache ready. */
void sibling_cache_clear(struct sibling_cache *cache);

bool sibling_includes(const struct sibling *file, const char *path);

/* Its strongest sign of being a main file, or SIGN_NAMED if it has none. */
enum sign sibling_sign(const struct sibling *file);

bool sibling_has_main(const struct sibling *file);

/* Whether it is surely a program's start, and no mere part of one. */
bool sibling_starts_program(const struct sibling *file);

#endif
