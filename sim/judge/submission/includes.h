/* Finding the file that an .include means, when its path was only right on the student's computer.
 */
#ifndef PHOBOS_JUDGE_SUBMISSION_INCLUDES_H
#define PHOBOS_JUDGE_SUBMISSION_INCLUDES_H

#include "judge/assignment/assignment.h"
#include "judge/submission/submission.h"

/* The path that a line includes; empty if it is any other line. */
struct text includes_path_in(struct text line);

/* Where one of `files` includes a path that leads to none of them, and just one other has that
 * file's name, its text becomes a copy that includes that one. The copies and a note of each change
 * are kept in the submission. A `forgiving` assembler copes with case and backslashes itself. */
void includes_mend(struct file_list files, bool forgiving, struct submission *submission);

/* The `read` of a reader whose context is a struct file_list. */
enum read_status includes_read(void *files, const char *path, size_t most, struct buffer *out);

#endif
