/* What the forms of `phobos grade` have in common. */
#ifndef PHOBOS_CLI_GRADE_SHARED_H
#define PHOBOS_CLI_GRADE_SHARED_H

#include "classroom/publish/publish.h"
#include "classroom/regrade/carry_over.h"
#include "cli/debug.h"
#include "judge/assignment/assignment.h"

/* The forms that open with a word of their own. */
extern const struct command grade_init_command, grade_merge_command, grade_gradescope_command,
    grade_autograder_command, grade_handout_command, grade_schema_command;

/* Prints an error of one or more lines and frees it. Returns `status`, or after a signal the status
 * that goes with that. */
int grade_complain(int status, struct buffer *error);

/* Adds --each and --site, under the heading "Submissions". */
void grade_add_roster_options(struct option_list *list, struct roster_options *roster);

/* Loads an assignment and runs its reference, or complains. Returns the exit status. */
int grade_load_assignment(const char *path, bool no_jit, struct assignment **assignment);

enum {
    MOST_REPEATS = 32
};

/* The values of an option that may be given several times. */
struct repeated_option {
    const char *values[MOST_REPEATS];
    size_t count;
};

const char *grade_take_repeated(void *repeated_option, char **values);

struct output_settings {
    const char *folder;
    struct repeated_option adjust;
    struct gradebook_options sheet;
};

void grade_add_output_options(struct option_list *list, struct output_settings *settings);

/* Adds the sheets that the settings name. */
void grade_add_inputs(struct inputs *inputs, const struct output_settings *settings);

/* Adjusts the results, compares them with the earlier ones and writes them. Prints their summary,
 * and returns the exit status. */
int grade_deliver(const struct publish_target *destination, const struct carry_over *from,
                  struct results *results);

/* These open a test, named or numbered, in the debugger, and return the exit status. */
int grade_debug_test(const struct assignment *assignment, struct submission *submission,
                     const char *test_name, struct front_end front_end);
int grade_debug(const struct assignment *assignment, const struct roster *roster, const char *id,
                const char *test_name, struct front_end front_end);

#endif
