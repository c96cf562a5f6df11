#include "assemble/assemble.h"

struct assemble_options assemble_options_native(void)
{
    return (struct assemble_options){
        .dialect = &dialects[DIALECT_MARS],
        .map = memory_maps[MAP_DEFAULT],
        .entry_rule = ENTRY_SMART,
        .decode_files = true,
        .utf8_strings = true,
    };
}

struct assemble_options assemble_options_mars(void)
{
    return (struct assemble_options){
        .dialect = &dialects[DIALECT_MARS],
        .map = memory_maps[MAP_DEFAULT],
        .entry_rule = ENTRY_FIRST,
        .mars_ordering = true,
        .mars_warnings = true,
    };
}
