/* Errors that teach. The assembler only finds that something does not fit; these functions work out
 * what the writer probably meant, and report it. */
#ifndef PHOBOS_ASSEMBLE_EXPLAIN_H
#define PHOBOS_ASSEMBLE_EXPLAIN_H

#include "assemble/assembler.h"

/* explain_statement.c: a line whose first word is not understood. */

void explain_unknown_statement(struct assembler *as, struct line line);
void explain_unknown_directive(struct assembler *as, struct line line);

/* Whether the token at `index`, if there is one, is a directive, a mnemonic or a macro's name. */
bool explain_starts_statement(const struct assembler *as, struct line line, size_t index);

/* The directive of every dialect that `name` would be with a dot before it, or DIRECTIVE_COUNT. */
enum directive undotted_directive(struct text name);

/* explain_operands.c: what follows a mnemonic or a directive. Those that return a bool report only
 * if they find their cause, and say whether they did. */

/* No form takes these operands. */
void explain_operands(struct assembler *as, struct line line, const struct forms *forms,
                      const struct args *args);

/* The token at `index` is no value of the current type. */
void explain_value(struct assembler *as, struct line line, size_t index);

bool explain_arithmetic(struct assembler *as, struct line line);

/* Warns if a line of good values has something like 4+1, which is two of them. */
void explain_split_sum(struct assembler *as, struct line line);

/* Adds the accepted forms to a message. */
void explain_forms(struct assembler *as, struct diagnostic *to, const struct forms *forms);

/* Adds to a message how a token came to be, if it is not what is written in its place. */
void explain_origin(struct assembler *as, struct diagnostic *to, struct line line, size_t index);

/* explain_strings.c: strings that will not be stored as they look. */

/* Warns if the string at `index` has no closing quote, or loses a backslash that was meant. */
void explain_string(struct assembler *as, struct line line, size_t index);

/* explain_names.c: names that stand for nothing. */

void explain_undefined_label(struct assembler *as, const struct reference *label);
void explain_missing_export(struct assembler *as, const struct export *export);

/* Whether some line of the module opens with `written` and a colon, though that is no name. */
bool is_broken_label(struct assembler *as, struct text written);

/* A name at `index`, if there is one, where a constant belongs. */
bool explain_constant_name(struct assembler *as, struct line line, size_t index);

#endif
