/* A folder in which a student works: an assignment file, and the code that it tests. */
#ifndef PHOBOS_JUDGE_SELFTEST_WORKSPACE_H
#define PHOBOS_JUDGE_SELFTEST_WORKSPACE_H

#include "judge/grading.h"

/* Zeroed, it is closed. */
struct workspace {
    struct assignment *assignment; /* with its reference applied, if it has one */
    struct submission submission;  /* the folder's files, as if they had been handed in */
};

enum workspace_status {
    WORKSPACE_OPEN,
    WORKSPACE_UNREADABLE,
    WORKSPACE_BAD_ASSIGNMENT,
};

/* Reads `folder`, or appends why not to `error`. A test whose judge is a command is left out unless
 * `system` can run commands. Close the workspace whatever the status. */
enum workspace_status workspace_open(struct workspace *workspace, const char *folder,
                                     const struct file_reader *reader, struct grading_system system,
                                     struct buffer *error);
void workspace_close(struct workspace *workspace);

/* A student's own run has no name and is never late. */
struct hand_in workspace_hand_in(void);

/* Appends a line on each thing that the teacher's run will have and this one lacks. */
void workspace_add_caveats(struct buffer *out, const struct workspace *workspace);

#endif
