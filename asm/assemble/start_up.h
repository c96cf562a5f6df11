/* What comes before a program: its dialect's start-up code and handler, or an exception file. */
#ifndef PHOBOS_ASSEMBLE_START_UP_H
#define PHOBOS_ASSEMBLE_START_UP_H

#include "assemble/assembler.h"

/* Moves the counters past what the dialect's simulator would have loaded, and gives the program
 * that simulator's stack and heap. */
void start_up_make_room(struct assembler *as);

/* For a linked program: chooses its entry and where that returns to, and moves the heap if the data
 * has reached it. */
void start_up_finish(struct assembler *as);

/* The files to assemble, which are `paths` with any exception file last. */
struct module_paths {
    VEC(const char *) paths;
    struct buffer exception_file;
};

/* False when out of memory. Free `modules` in any case. */
bool start_up_list_modules(struct module_paths *modules, const char *const paths[], size_t count,
                           const struct assemble_options *options,
                           const struct file_reader *reader);
void module_paths_free(struct module_paths *modules);

/* Whether `module` is the exception file. */
static inline bool is_exception_file(const struct assembler *as, size_t module)
{
    return as->options->exception_file && module + 1 == as->module_count;
}

#endif
