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
        .idle_references = true, .no_octal = true, .no_named_reals = true, .glued_registers = true,
        .escapes = "nt0\"", .numeric_escapes = true, .long_strings = true,
        .repeats_anywhere = true, .words_in_text = true, .aligns_data_always = true,
        .small_externs = true, .pseudo_by_name = true, .takes_set = true,
        .loads_by_halves = true, .pairs_wrap = true, .offsets_stay_short = true,

        /* How a program runs. */
        .start_up = {
            .address = 0x00400000, .return_address = 0x00400018,
            .text_bytes = 0x24, .kernel_text_bytes = 0x250, .kernel_data_bytes = 0x208,
            .unix_arguments = true,
        },
        .sp = 0x7ffffffc, .heap_base = 0x10020000, .status = 0x3000ff10,
        .data_ends_at_heap = true, .open_text = true, .loose_doubles = true, .true_links = true,
        .x86_floats = true, .bus_errors = true, .fatal_services = true, .default_handler = true,
        .keyboard_cause = 0x800, .display_cause = 0x400,
        .one_memory_map = true, .no_bitmap_display = true,
        .input_style = INPUT_C_LINES, .raw_bytes = true, .printf_floats = true, .posix_files = true,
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
        .start_up = {
            .address = 0x80000000, .return_address = 0x8000000c,
            .kernel_text_bytes = 0x24, .kernel_data_bytes = 4,
            .exits_with_result = true, .sets_fp = true,
        },
        .sp = 0x7ffffffc,
        .open_text = true, .loose_doubles = true, .true_links = true, .fatal_services = true,
        .one_memory_map = true, .no_bitmap_display = true,
        .input_style = INPUT_WORDS, .posix_files = true, .exact_sbrk = true,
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
