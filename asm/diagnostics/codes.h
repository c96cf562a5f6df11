/* The code that ends each message, such as [misaligned]. Scripts rely on the names.
 *
 * A row of the lists is CODE(id, name, explanation, example), where the example is a whole program
 * that earns the code. Its comments say what else that takes: "# options: ...", "# input: ...",
 * "# file: NAME" before each of several files, or "# when ...". */
#ifndef PHOBOS_DIAGNOSTICS_CODES_H
#define PHOBOS_DIAGNOSTICS_CODES_H

#include "support/text.h"

enum code {
#define CODE(id, ...) CODE_##id,
#include "diagnostics/assembly_codes.def"
#include "diagnostics/run_codes.def"
#undef CODE
    CODE_COUNT
};

struct code_info {
    const char *name, *explanation, *example;
};

extern const struct code_info code_infos[CODE_COUNT];

/* The code called `name`, or CODE_COUNT. */
enum code code_find(struct text name);

#endif
