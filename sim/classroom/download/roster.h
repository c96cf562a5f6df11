/* A class: who handed in which files, and when. The files stay on disk until a submission is
 * opened (see submission.h), so a roster is small whatever they hold. */
#ifndef PHOBOS_CLASSROOM_DOWNLOAD_ROSTER_H
#define PHOBOS_CLASSROOM_DOWNLOAD_ROSTER_H

#include "classroom/results/results.h"
#include "judge/grading.h"

enum course_site {
    SITE_NONE, /* a file or a folder for each student */
    SITE_CANVAS,
    SITE_MOODLE,
    SITE_BLACKBOARD,
    SITE_BRIGHTSPACE,
    SITE_GRADESCOPE,
    SITE_COUNT
};

/* In lower case, as in results.json; course_site_find gives SITE_COUNT for any other name. */
const char *course_site_name(enum course_site site);
enum course_site course_site_find(const char *name);

/* The name of one whom Canvas's anonymous grading hides. Their id is no user's number. */
#define ANONYMOUS_NAME "(anonymous)"

/* This opens the id of a Moodle group's work, where that is known not to be a participant's. */
#define GROUP_PREFIX "group-"

static inline bool person_is_anonymous(struct person person)
{
    return strcmp(person.name, ANONYMOUS_NAME) == 0;
}

static inline bool roster_id_is_group(const char *id)
{
    return text_starts_with(text_of(id), GROUP_PREFIX);
}

/* Canvas reads an id as far as its digits go, so any other would name the wrong user. */
static inline bool roster_id_is_number(const char *id)
{
    return *id && strspn(id, "0123456789") == strlen(id);
}

/* The name or else the id, which may be a file that is named after its author. */
static inline const char *person_known_as(struct person person)
{
    if (*person.name)
        return person.name;
    return person.id;
}

/* A file or folder within what the user named. */
struct download_entry {
    const char *path;
    const char *disk_path; /* or NULL if its bytes are in the roster's spool, at `offset` */
    uint64_t offset, size;
    const char *problem; /* why it is not read, such as "it is a link"; or NULL */
    bool folder;
    bool undecoded; /* its path is in an unknown code page */
};

/* One file of a submission. */
struct student_file {
    const char *name;  /* its path, as the student named it */
    const char *alias; /* as the site renamed it, or NULL */
    const struct download_entry *entry;
    struct text html; /* with no entry, text that was pasted into a form */
    bool is_html;     /* the entry is such text */
};

struct student {
    struct person person;
    int64_t submitted, due; /* or NO_TIME; `due` is an extension */
    bool marked_late, marked_on_time;
    const char *notes; /* lines */
    LIST(struct student_file) parts;
    const char *group;      /* whose work it is, on Moodle; or NULL */
    const char *attachment; /* Canvas's number for one of the files, or NULL */
};

/* A temporary file that holds what came in archives. */
struct spool {
    bool is_open;
    int descriptor;
    uint64_t size;
};

/* Zeroed, it is empty. */
struct roster {
    enum course_site site;
    bool is_quiz;                 /* of Canvas */
    VEC(struct student) students; /* by ascending id */
    VEC(struct stray_file) strays;
    struct review review; /* of how the download and the sheets were read */
    struct spool spool;
    struct pool pool;
};

struct roster_options {
    enum course_site site;        /* SITE_COUNT to recognise it */
    bool each;                    /* every path is one student's, not a class's */
    const struct time_zone *zone; /* of times that state none, or NULL */
    const char *ignored; /* a folder that holds no submission, such as that of the results */
};

/* Fills in a zeroed roster from files, folders and archives. On failure it appends the cause to
 * `error`. Either way, free the roster. */
bool roster_collect(struct roster *roster, const char *const paths[], size_t count,
                    const struct roster_options *options, struct buffer *error);
void roster_free(struct roster *roster);

/* Fills in a zeroed roster with who the students of `results` are, borrowing from them. False when
 * out of memory. */
bool roster_of_results(struct roster *roster, const struct results *results);

/* Puts the students back in order after some have been added. */
void roster_sort(struct roster *roster);

/* The student with this id, or NULL. The students must be in order. */
const struct student *roster_find(const struct roster *roster, struct text id);

/* Whether several students all have one name, as Moodle's blind marking gives them. */
bool roster_is_blind(const struct roster *roster);

/* Lists a file that belongs to nobody. */
void roster_add_stray(struct roster *roster, const char *path, const char *reason);

/* Folds in all that tells this class from another, short of reading its files. */
uint64_t roster_hash(uint64_t hash, const struct roster *roster);

/* Reads a student's files into a zeroed submission, with archives unpacked and pasted text decoded,
 * and finishes it. */
void roster_unpack(struct submission *submission, const struct roster *roster,
                   const struct student *student);

/* Appends the bytes of an entry. Returns NULL, or why it cannot. */
const char *roster_read(const struct roster *roster, const struct download_entry *entry,
                        struct buffer *out);

#endif
