/* Whose each file of an export is, by the way that its site names files. For this folder. */
#ifndef PHOBOS_GRADE_SITES_H
#define PHOBOS_GRADE_SITES_H

#include "grade/common/pattern.h"
#include "grade/common/times.h"
#include "grade/submissions/intake.h"
#include "support/map.h"

/* That a student handed in a file or, if the part has no name, nothing. */
struct claim {
    struct person person;
    struct part part;
    const char *stamp; /* the time of the attempt as the site wrote it, or NULL */
    bool marked_late, marked_on_time;

    /* For the roster. */
    int64_t order;
    size_t source, serial;
};

struct export
{
    struct roster *roster;
    struct entries entries;
    VEC(struct claim) claims;
    struct time_reader stamps;
    struct buffer *error;
};

/* The site that named most of the entries. */
enum site site_recognise(struct entries entries);

/* Turns the entries into claims and strays. */
bool site_claim(struct export *export, enum site site);

/* Gives every entry to one student. */
void claim_all(struct export *export, const char *id);

/* For the sites that have a file of their own. Each is given its site's pattern for paths. */
bool blackboard_claim(struct export *export, struct pattern *pattern);
bool gradescope_claim(struct export *export, struct pattern *pattern);

/* Whether the entries that fit Blackboard's pattern are more than names with a time in them. */
bool blackboard_is_likely(struct entries entries, struct pattern *pattern);

struct claim claim_make(struct export *export, struct text id, struct text name);
void claim_add(struct export *export, struct claim claim);
void add_unclaimed(struct export *export, const struct entry *entry);

#endif
