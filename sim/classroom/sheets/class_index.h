/* Finding the students whom a teacher means by an id, a login, an address, a name or a group. */
#ifndef PHOBOS_CLASSROOM_SHEETS_CLASS_INDEX_H
#define PHOBOS_CLASSROOM_SHEETS_CLASS_INDEX_H

#include "classroom/download/roster.h"
#include "support/map.h"

enum known_by {
    KNOWN_BY_ID = 1 << 0,
    KNOWN_BY_ACCOUNT = 1 << 1, /* a login or an email address */
    KNOWN_BY_NAME = 1 << 2,
    KNOWN_BY_GROUP = 1 << 3,
    KNOWN_BY_ANYTHING = (1 << 4) - 1,
};

/* Running out of memory sets `pool.failed`. */
struct class_index {
    const struct roster *roster;
    struct map entries;
    struct pool pool;
};

/* The roster must outlive the index, and stay as it is. */
void class_index_make(struct class_index *index, const struct roster *roster);
void class_index_free(struct class_index *index);

/* It lies in the index's pool. */
struct student_matches {
    const struct student **items; /* by ascending id */
    size_t count;
    bool is_group; /* they are the members of the group that was named, so all are meant */
};

/* The students whom `word` fits in any of the `ways`. If one has exactly that id, and ids are among
 * the ways, nobody else fits. */
struct student_matches class_index_find(struct class_index *index, struct text word, unsigned ways);

/* Whether it is clear who is meant. */
static inline bool student_matches_are_clear(struct student_matches matches)
{
    return matches.count == 1 || (matches.count > 1 && matches.is_group);
}

/* Appends why the matches of `word` are not clear, as "'Lee' fits several students: 11, 12". */
void class_index_explain(const struct class_index *index, struct text word,
                         struct student_matches matches, struct buffer *out);

#endif
