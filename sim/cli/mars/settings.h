/* MARS's command line, understood. */
#ifndef PHOBOS_CLI_MARS_SETTINGS_H
#define PHOBOS_CLI_MARS_SETTINGS_H

#include "session/dumps.h"
#include "session/session.h"

enum notation {
    NOTATION_HEX,
    NOTATION_DECIMAL,
    NOTATION_ASCII,
};

struct shown_register {
    const char *name; /* as typed, without its dollar sign */
    enum reg reg;
};

typedef VEC(const char *) path_vec;

struct mars_settings {
    struct session_setup setup; /* its settings and arguments */
    path_vec files;
    VEC(struct shown_register) registers;
    VEC(struct range) ranges; /* from the first word to the last word */
    VEC(struct dump_request) dumps;
    enum notation notation;
    int32_t max_steps; /* none unless above 0 */
    int32_t assembly_error_status, run_error_status;
    bool assemble_only, brief, count_instructions, no_banner, project, to_stderr;
};

enum mars_verdict {
    MARS_ARGUMENTS_GOOD,
    MARS_ARGUMENTS_BAD,     /* MARS does nothing then, and exits with 0 */
    MARS_ARGUMENTS_UNENDED, /* MARS crashes */
    MARS_ARGUMENTS_NO_MEMORY,
};

/* Fills in `settings`, borrowing from `arguments`, and appends a line for each that is wrong. */
enum mars_verdict mars_settings_parse(struct mars_settings *settings, char **arguments,
                                      struct buffer *complaints);
void mars_settings_free(struct mars_settings *settings);

#endif
