#include "assemble/memory_maps.h"

static struct diagnostic *find_misplacement(const struct diagnostics *messages)
{
    VEC_EACH(struct diagnostic *const, message, &messages->list) {
        if ((*message)->code == CODE_BAD_PLACEMENT && (*message)->severity == SEVERITY_ERROR)
            return *message;
    }
    return NULL;
}

/* Mistakes that no map would mend may remain. */
static bool fits(const struct attempt *attempt, const struct memory_map *map, size_t errors_before)
{
    struct assemble_options options = *attempt->options;
    options.map = *map;
    struct diagnostics messages = {0};
    struct program *program = attempt_again(attempt, options, &messages);
    bool better = program && messages.errors < errors_before && !find_misplacement(&messages);
    diagnostics_free(&messages);
    program_free(program);
    return better;
}

void memory_maps_suggest(const struct attempt *attempt, struct diagnostics *messages)
{
    struct diagnostic *error = find_misplacement(messages);
    if (!error)
        return;
    struct buffer names = {0};
    for (const struct memory_map *map = memory_maps; map < memory_maps + MAP_COUNT; map++) {
        if (strcmp(map->name, attempt->options->map.name) == 0 ||
            !fits(attempt, map, messages->errors))
            continue;
        if (names.size > 0)
            buffer_add_string(&names, " or ");
        buffer_add_string(&names, map->name);
    }
    const char *means = attempt->options->for_editor ? "the 'memory' setting" : "--memory";
    if (names.size > 0)
        diagnostics_remark(messages, error, REMARK_HELP, NOWHERE,
                           "the program fits the memory map %s; choose that with %s, or in "
                           "MARS with mc or Settings > Memory Configuration",
                           buffer_string(&names), means);
    buffer_free(&names);
}
