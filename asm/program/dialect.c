#include "program/dialect.h"

// clang-format off
const struct dialect dialects[DIALECT_COUNT] = {
    [DIALECT_MARS] = {
        .name = "mars", .title = "MARS", .bit = IN_MARS,
    },
    [DIALECT_SPIM] = {
        .name = "spim", .title = "SPIM", .bit = IN_SPIM,

        /* How source is written. */

        /* How a program runs. */
    },
    [DIALECT_MIPSY] = {
        .name = "mipsy", .title = "mipsy", .bit = IN_MIPSY,

        /* How source is written. */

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
