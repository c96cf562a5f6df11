/* From the names that a user gives to a Program: source files, their folder, or an ELF file. */
#ifndef PHOBOS_SESSION_LOAD_H
#define PHOBOS_SESSION_LOAD_H

#include "session/settings.h"

/* Everything in it is borrowed. */
struct load_request {
    const char *const *names; /* at least one */
    size_t name_count;
    const struct settings *settings;
    const struct file_reader *reader; /* which can `peek` */
};

/* Whether what is named is one ELF file. */
bool load_is_executable(const struct load_request *request);

/* Whether the settings agree, and suit what is named. If not, appends why. */
bool load_check_request(const struct load_request *request, struct buffer *problem);

/* Adds an error, unless there is one already, if the program lacks the label that it starts at. The
 * assembler lets that pass, since a file of functions needs no entry to be edited or tested. */
void load_refuse_missing_entry(const struct program *program, const struct settings *settings,
                               struct diagnostics *messages);

enum load_result {
    LOAD_DONE,
    LOAD_REFUSED,    /* it has errors, or warnings that count as errors */
    LOAD_UNREADABLE, /* a file that was named cannot be read */
    LOAD_NO_MEMORY,
};

/* Appends what is wrong with the program to `messages`. Whatever the result, the caller frees
 * `*program` once done with the messages, which point into it. */
enum load_result load_program(const struct load_request *request, struct program **program,
                              struct diagnostics *messages);

#endif
