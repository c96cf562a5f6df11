/* The Host of a graded run: a console and files in memory, and nothing of the real computer. */
#ifndef PHOBOS_JUDGE_RUN_SANDBOX_H
#define PHOBOS_JUDGE_RUN_SANDBOX_H

#include "judge/assignment/assignment.h"

/* Where a stretch of the output came from. */
struct output_origin {
    uint32_t offset;     /* of its first byte */
    uint32_t pc, caller; /* the syscall, and the call of the function that it is in, or 0 */
};

struct sandbox_file {
    char *name;
    struct text given;
    struct buffer written;
    bool changed; /* so `written` holds the contents, not `given` */
};

struct sandbox {
    struct host host;
    const struct machine *machine; /* set it before running */

    /* While more is `expected`, a program that has read it all stops with STOP_WAITING. */
    struct buffer input;
    bool expected;
    bool gave_newline_as_key;      /* to read_char */
    size_t bytes_read, keys_taken; /* of the input: by syscalls, and by the MMIO keyboard */

    struct buffer output, error_output;
    VEC(struct output_origin) origins;
    VEC(uint32_t) seams; /* the sizes that the output had when input was read */
    VEC(struct sandbox_file) files;
    struct file_list given;

    uint64_t output_room, most_memory; /* what is written to files counts as output */
    enum {
        EXCESS_NONE,
        EXCESS_OUTPUT,
        EXCESS_MEMORY
    } excess; /* behind STOP_LIMIT */
};

/* A sandbox that starts with the borrowed `files`, and no input. */
struct sandbox sandbox_make(struct file_list files, const struct test_settings *limits);
void sandbox_free(struct sandbox *sandbox);

/* The contents of a file. False if there is none of that name. */
bool sandbox_read(struct sandbox *sandbox, const char *name, struct text *contents);

/* Whether the program has opened the given file of this name. */
bool sandbox_has_opened(const struct sandbox *sandbox, const char *name);

/* What printed the byte at `offset` of the output, or the last one; NULL if there is no output. */
const struct output_origin *sandbox_printer(const struct sandbox *sandbox, size_t offset);

#endif
