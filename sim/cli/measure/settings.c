#include "cli/measure/settings.h"

#include "cli/load.h"
#include "cli/output.h"
#include "platform/disk.h"

#include <inttypes.h>

/* An option that sets up a tool also asks for it. */

static bool parse_power_of_two(const char *text, uint32_t most, uint32_t *value)
{
    uint64_t number;
    if (!parse_number(text, &number) || number == 0 || number > most || number & (number - 1))
        return false;
    *value = (uint32_t)number;
    return true;
}

static bool parse_choice(const char *text, const char *no, const char *yes, bool *value)
{
    *value = text_equal_nocase(text_of(text), text_of(yes));
    return *value || text_equal_nocase(text_of(text), text_of(no));
}

static struct cache_options *want_cache(void *measure_settings)
{
    struct measure_settings *settings = measure_settings;
    settings->cache = true;
    return &settings->cache_options;
}

static const char *take_cache_size(uint32_t *size, const char *text)
{
    return parse_power_of_two(text, MOST_CACHE_SIZE, size) ? NULL : "a power of two from 1 to 2048";
}

static const char *take_blocks(void *settings, char **values)
{
    return take_cache_size(&want_cache(settings)->blocks, values[0]);
}

static const char *take_block_words(void *settings, char **values)
{
    return take_cache_size(&want_cache(settings)->block_words, values[0]);
}

static const char *take_ways(void *settings, char **values)
{
    uint32_t *ways = &want_cache(settings)->ways;
    *ways = 0;
    bool good = strcmp(values[0], "all") == 0 || !take_cache_size(ways, values[0]);
    return good ? NULL : "a power of two from 1 to 2048, or all";
}

static const char *take_replacement(void *settings, char **values)
{
    bool *random = &want_cache(settings)->random_replacement;
    return parse_choice(values[0], "lru", "random", random) ? NULL : "lru or random";
}

static struct branch_options *want_branches(void *measure_settings)
{
    struct measure_settings *settings = measure_settings;
    settings->branches = true;
    return &settings->branch_options;
}

static const char *take_entries(void *settings, char **values)
{
    bool good =
        parse_power_of_two(values[0], MOST_BRANCH_ENTRIES, &want_branches(settings)->entries);
    return good ? NULL : "a power of two from 1 to 4096";
}

static const char *take_history(void *settings, char **values)
{
    bool good =
        parse_power_of_two(values[0], MOST_BRANCH_HISTORY, &want_branches(settings)->history);
    return good ? NULL : "1 or 2";
}

static const char *take_initial(void *settings, char **values)
{
    bool *taken = &want_branches(settings)->initially_taken;
    return parse_choice(values[0], "not-taken", "taken", taken) ? NULL : "taken or not-taken";
}

static const char *take_misread(void *settings, char **values)
{
    return take_flag(&want_branches(settings)->misread, values);
}

void measure_add_options(struct option_list *list, struct measure_settings *settings)
{
    *settings = (struct measure_settings){
        .cache_options = {.blocks = 8, .block_words = 4, .ways = 1},
        .branch_options = {.entries = 16, .history = 1},
    };
    const struct option options[] = {
        {"--counts", NULL, take_flag, &settings->counts, "count the instructions by kind"},
        {"--profile", NULL, take_flag, &settings->profile.hot_spots,
         "show the functions and lines where the instructions went"},
        {"--coverage", NULL, take_flag, &settings->profile.listing,
         "show the source with how often each line ran"},
        {"--cache", NULL, take_flag, &settings->cache, "count hits and misses in a data cache"},
        {"--cache-blocks", "N", take_blocks, settings, "its number of blocks (8)"},
        {"--cache-block-words", "N", take_block_words, settings, "the words in a block (4)"},
        {"--cache-ways", "N", take_ways, settings,
         "the blocks in a set (1, direct-mapped); all is fully associative"},
        {"--cache-replacement", "RULE", take_replacement, settings, "lru or random (lru)"},
        {"--branches", NULL, take_flag, &settings->branches,
         "predict branches with a branch history table"},
        {"--branch-entries", "N", take_entries, settings, "its number of entries (16)"},
        {"--branch-history", "N", take_history, settings, "the bits of history, 1 or 2 (1)"},
        {"--branch-initial", "GUESS", take_initial, settings, "taken or not-taken (not-taken)"},
        {"--branches-as-mars", NULL, take_misread, settings,
         "misread bgtz, bltz and bgez as MARS's tool does"},
        {"--report", "FILE", take_string, &settings->report_path,
         "write the results to FILE (- prints them) instead of standard error"},
        {"--trace", NULL, take_flag, &settings->trace,
         "show each instruction as it runs, with what it writes"},
        {"--trace-writes", NULL, take_flag, &settings->trace_writes,
         "show only the writes, in the form that hardware courses compare"},
        {"--trace-file", "FILE", take_string, &settings->trace_path,
         "write the trace to FILE (- prints it) instead of standard error"},
    };
    options_add(list, "Measuring (as JSON with --json)", options, COUNT_OF(options));
}

int measure_settle(struct measure_settings *settings, const struct operand_list *operands,
                   const struct program *program)
{
    struct cache_options *cache = &settings->cache_options;
    const char *report = settings->report_path, *trace = settings->trace_path;
    if (cache->ways == 0)
        cache->ways = cache->blocks;
    if (cache->ways > cache->blocks)
        return complain(EXIT_USAGE,
                        "--cache-ways %" PRIu32 " is more than the cache's %" PRIu32 " blocks",
                        cache->ways, cache->blocks);
    if (settings->trace && settings->trace_writes)
        return complain(EXIT_USAGE, "choose one of --trace and --trace-writes");
    settings->trace |= trace && !settings->trace_writes;
    if (report && !(settings->counts || settings->profile.hot_spots || settings->profile.listing ||
                    settings->cache || settings->branches))
        return complain(EXIT_USAGE, "--report needs something to report: --counts, --profile, "
                                    "--coverage, --cache or --branches");
    if (report && trace && strcmp(report, "-") != 0 &&
        (strcmp(report, trace) == 0 || disk_is_same_file(report, trace)))
        return complain(EXIT_USAGE, "--report and --trace-file need different files");

    int status = load_protect(operands, program, report);
    if (status == EXIT_OK)
        status = load_protect(operands, program, trace);
    return status;
}
