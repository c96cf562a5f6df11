/* Cures that reach beyond the line of their message. Each function offers a fix if it is sure of
 * one, and takes NULL for `to`. */
#ifndef PHOBOS_ASSEMBLE_FIXES_H
#define PHOBOS_ASSEMBLE_FIXES_H

#include "assemble/neighbours.h"

/* `line` is being assembled, and is in the wrong kind of segment. */
void fixes_add_text(struct assembler *as, struct diagnostic *to, struct line line);
void fixes_add_data(struct assembler *as, struct diagnostic *to, struct line line);

/* Whether the next statement below the one being assembled stores data. */
bool fixes_data_follows(const struct assembler *as);

/* Makes a label of the word at `span`, if that opens its line. */
void fixes_add_colon(struct assembler *as, struct diagnostic *to, struct span span);

/* Makes a label of an undefined name that stands alone among data, if code uses it. */
void fixes_define_label(struct assembler *as, struct diagnostic *to, const struct reference *label);

/* Removes the .globl that lists nothing but the name at `span`. */
void fixes_remove_export(struct assembler *as, struct diagnostic *to, struct span span);

/* Changes all of a module's uses of an undefined label to each of the suggested names. */
void fixes_respell_label(struct assembler *as, struct diagnostic *to, const struct reference *label,
                         const struct suggestion *suggestion);

/* Lists `name` in .globl, in each module that has such a label. */
void fixes_export(struct assembler *as, struct diagnostic *to, struct text name);

/* Likewise in a file that is no part of the program but could be. An editor then takes it in by
 * itself, while on a command line it must still be named. */
void fixes_export_from_neighbour(struct assembler *as, struct diagnostic *to, struct text name,
                                 const struct definition *found);

/* Joins the words of the label at `span` with '_', there and wherever a line ends with them. */
void fixes_join_label(struct assembler *as, struct diagnostic *to, struct span span);

/* Whether some line of the module ends with `name` as an operand. */
bool fixes_is_operand(struct assembler *as, struct text name);

/* Moves the .eqv whose name is at `definition` above `use`. */
void fixes_move_eqv(struct assembler *as, struct diagnostic *to, struct span definition,
                    struct span use);

/* Includes the file that has a macro or an .eqv, at the top of a module. */
void fixes_include(struct assembler *as, struct diagnostic *to, const struct module *module,
                   const struct definition *found);

#endif
