#include "program/dialect.h"

// clang-format off
const struct dialect dialects[DIALECT_COUNT] = {
    [DIALECT_MARS] = {
        .name = "mars", .title = "MARS", .bit = IN_MARS,
    },
    [DIALECT_SPIM] = {
        .name = "spim", .title = "SPIM", .bit = IN_SPIM, .further_insns = BUT_IN_SPIM,

        /* How source is written. */
        .expressions = true, .signs_part_values = true, .semicolons = true, .idle_exports = true,
        .idle_references = true, .no_octal = true, .no_named_reals = true,
        .escapes = "nt0\"", .numeric_escapes = true, .long_strings = true,
        .repeats_anywhere = true, .words_in_text = true, .takes_set = true,
        .loads_by_halves = true, .pairs_wrap = true, .offsets_stay_short = true,

        /* How a program runs. */
    },
    [DIALECT_MIPSY] = {
        .name = "mipsy", .title = "mipsy", .bit = IN_MIPSY, .further_insns = BUT_IN_MIPSY,

        /* How source is written. */
        .expressions = true, .semicolons = true, .several_labels = true, .shares_names = true,
        .idle_exports = true, .radix_prefixes = true, .no_named_reals = true,
        .escapes = "ntr0\\'\"", .long_strings = true,
        .repeats_anywhere = true, .words_in_text = true, .data_in_text = true,
        .loads_by_halves = true, .offsets_stay_short = true,

        /* How a program runs. */
    },
};
// clang-format on

const struct dialect *dialect_find(struct text name)
{
    for (int i = 0; i < DIALECT_COUNT; i++) {
        if (text_equal_nocase(name, text_of(dialects[i].name)))
            return &dialects[i];
    }
    return NULL;
}
