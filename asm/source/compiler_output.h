/* Recognises what a C compiler wrote, which is for another assembler. */
#ifndef PHOBOS_SOURCE_COMPILER_OUTPUT_H
#define PHOBOS_SOURCE_COMPILER_OUTPUT_H

#include "source/source.h"

/* If `line` opens with a directive that only compilers write, notes what its file is, once. */
void compiler_output_notice(struct source *source, struct loaded_file *loaded, struct line line);

/* Whether `name`, such as "%hi", is how other assemblers take a part of an address. */
bool compiler_output_is_relocation(struct text name);

/* Adds to a message how compiled code is run. */
void compiler_output_advise(struct reporter *reporter, struct diagnostic *to);

#endif
