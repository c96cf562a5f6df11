/* What the files of this folder share: the table of commands, and the means to write one. */
#ifndef PHOBOS_DEBUG_COMMANDS_HANDLERS_H
#define PHOBOS_DEBUG_COMMANDS_HANDLERS_H

#include "debug/commands/commands.h"
#include "debug/report.h"
#include "debug/words.h"

/* A handler gets the trimmed text after the command's name. It returns false if that is wrong, with
 * the reason in the interpreter's `error`, having changed nothing. */
typedef bool handler(struct interpreter *interpreter, struct text arguments);

#define GROUP(title)
#define COMMAND(id, ...) handler do_##id;
#include "debug/commands/commands.def"
#undef COMMAND
#undef GROUP

enum command_flag {
    REPEATS = 1 << 0,
    BARE = 1 << 1, /* it takes no arguments */
};

/* A row with no handler is the title of a group, in `summary`. */
struct command_info {
    const char *name;
    const char *aliases; /* separated by spaces */
    handler *run;
    unsigned flags;
    const char *arguments, *summary, *details;
};

extern const struct command_info command_infos[];
extern const size_t command_info_count;

/* What `info` can tell, then NULL. */
extern const struct info_topic {
    const char *name;
    handler *run;
} info_topics[];

/* The command that has `word` as its whole name or as an alias, or NULL. */
const struct command_info *command_info_named(struct text word);

/* The command that `word` names or begins. NULL, with the reason appended to `error`, if none or
 * several do. */
const struct command_info *command_info_find(struct text word, struct buffer *error);

/* Gives the reason for a refusal, and returns false. */
bool refuse(struct interpreter *interpreter, const char *format, ...) PRINTF_LIKE(2, 3);

/* Each refuses what it cannot read, and is then NULL or false. */
struct expression *read_expression(struct interpreter *interpreter, struct text text);
bool read_location(struct interpreter *interpreter, struct text text, struct location *location);
bool read_place(struct interpreter *interpreter, struct text text, bool whole_label,
                struct place *place);
bool read_count(struct interpreter *interpreter, struct text text, uint64_t *count);

/* Names as the line that was listed sees them, or else the line that runs next. */
struct scope interpreter_scope(const struct interpreter *interpreter);

/* Makes an empty line stand for another command than the one that is running. */
void repeat_as(struct interpreter *interpreter, const char *format, ...) PRINTF_LIKE(2, 3);

handler info_breakpoints, info_displays;

#endif
