/* Whose each file of an export is, by the way that its site names files. For this folder. */
#ifndef PHOBOS_CLASSROOM_DOWNLOAD_SITES_H
#define PHOBOS_CLASSROOM_DOWNLOAD_SITES_H

#include "classroom/download/intake.h"
#include "judge/parsing/pattern.h"
#include "judge/parsing/times.h"
#include "support/map.h"

/* That a student handed in a file or, if the part has no name, nothing. */
struct claim {
    struct person person;
    struct student_file part;
    const char *stamp; /* the time of the attempt as the site wrote it, or NULL */
    bool marked_late, marked_on_time;
    const char *attachment; /* Canvas's number for the file, or NULL */

    /* For the roster. */
    int64_t order;
    size_t source, serial;
};

struct download {
    struct roster *roster;
    struct download_entries entries;
    VEC(struct claim) claims;
    struct time_reader stamps;
    struct buffer *error;
};

/* The site that named most of the entries. */
enum course_site course_site_recognise(struct download_entries entries);

/* Turns the entries into claims and strays. */
bool course_site_claim(struct download *download, enum course_site site);

/* Gives every entry to one student. */
void claim_all(struct download *download, const char *id);

/* For the sites that have a file of their own. Each is given its site's pattern for paths. */
bool blackboard_claim(struct download *download, struct pattern *pattern);
bool gradescope_claim(struct download *download, struct pattern *pattern);

/* Whether the entries that fit Blackboard's pattern are more than names with a time in them. */
bool blackboard_is_likely(struct download_entries entries, struct pattern *pattern);

struct claim claim_make(struct download *download, struct text id, struct text name);
void claim_add(struct download *download, struct claim claim);
void claim_for_nobody(struct download *download, const struct download_entry *entry);

#endif
