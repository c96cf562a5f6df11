/* The assembler: source files in, a Program and messages out. */
#ifndef PHOBOS_ASSEMBLE_ASSEMBLE_H
#define PHOBOS_ASSEMBLE_ASSEMBLE_H

#include "diagnostics/diagnostic.h"
#include "program/entry.h"
#include "source/name_index.h"
#include "source/reader.h"

/* The modules that test the others. Such a one may use another's label that is not .globl, if only
 * one has it. Zeroed, there are none. */
struct drivers {
    const void *context;
    bool (*include)(const void *context, const char *path);
};

/* Where the user would change a setting, so that advice spells it as it is spelt there. */
enum settings_place {
    SETTINGS_FIXED, /* nowhere, so no other dialect is tried */
    SETTINGS_IN_FLAGS,
    SETTINGS_IN_EDITOR,
    SETTINGS_IN_ASSIGNMENT,
};

struct assemble_options {
    const struct dialect *dialect;
    struct memory_map map;
    bool delay_slots;
    bool writable_text;
    bool basic_only; /* refuse pseudo-instructions */
    enum entry_rule entry_rule;
    const char *entry_label; /* overrides the rule; an error if it is no label in text */

    /* Either takes the place of the dialect's start-up code and handler. The file is the last
     * module, but is placed first. It is looked for beside the main file too. */
    const char *exception_file;
    bool no_exception_file;

    struct drivers drivers;
    size_t most_tokens; /* after expansion; 0 for the usual limit */

    /* An empty index to fill, which the caller frees, or NULL. With one, the Program keeps the code
     * of its sound lines even if others have errors. */
    struct name_index *names;

    bool for_editor; /* advice speaks of no command line */
    enum settings_place settings_place;
    bool lists_every_error; /* even if they all come of the program's being in another dialect */
    bool stops_at_error;    /* for a caller that asks only whether it assembles */

    /* Where MARS's command line and the native commands differ. */
    bool decode_files;  /* recognise UTF-16 and Windows-1252, and forgive what editors insert */
    bool utf8_strings;  /* store text above U+00FF as UTF-8 */
    bool mars_ordering; /* list messages in the order that MARS finds them, not by place */
    bool mars_warnings; /* warn as MARS does, tolerate warnings of its defects, and add no advice */
};

/* The two presets, both in MARS's dialect. */
struct assemble_options assemble_options_native(void);
struct assemble_options assemble_options_mars(void);

/* Assembles and links the files at `paths`, placing them in that order, and appends what is wrong
 * to `messages`. A named file that cannot be read is a CODE_CANNOT_READ error with no line.
 *
 * Returns a finished Program even after errors, since messages point into it and MARS dumps what it
 * has; it may be run only if there were none. NULL means out of memory. */
struct program *assemble(const char *const paths[], size_t count,
                         const struct assemble_options *options, const struct file_reader *reader,
                         struct diagnostics *messages);

/* As `assemble`, for a folder: its .asm, .s and .mips files, less those that another includes. The
 * main file goes first and the rest by name. It is `main_file` if that is not NULL; else the only
 * one with a global `main`, else the only one with a local `main`, else the only one that opens
 * with unlabelled code; otherwise an error lists the candidates. */
struct program *assemble_folder(const char *folder, const char *main_file,
                                const struct assemble_options *options,
                                const struct file_reader *reader, struct diagnostics *messages);

#endif
