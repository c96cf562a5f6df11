/* The modules of one program, found among a folder's files by following what each lacks. */
#ifndef PHOBOS_SESSION_GATHERING_H
#define PHOBOS_SESSION_GATHERING_H

#include "session/siblings.h"

struct gathering {
    const struct siblings *siblings;
    const struct sibling *favourite;     /* is taken where several files would do */
    VEC(const struct sibling *) modules; /* in the order found */
    size_t followed;                     /* the modules whose needs have been seen to */
    struct map paths;                    /* of the modules */
    struct map names;                    /* that they export */
    enum sign main_is;                   /* the strongest sign among them */
    struct buffer doubt;                 /* names the first choice that was a guess */
    bool failed;                         /* memory ran out */
};

/* Gathers the program that has `start`. `favourite` may be NULL. */
struct gathering gathering_from(const struct siblings *siblings, const struct sibling *start,
                                const struct sibling *favourite);

bool gathering_has(const struct gathering *all, const char *path);
void gathering_free(struct gathering *all);

#endif
