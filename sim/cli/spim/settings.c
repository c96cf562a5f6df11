#include "cli/spim/settings.h"

#include "platform/pages.h"
#include "terminal/complain.h"

enum {
    MOST_SEGMENT_BYTES = 1 << 28,
    MOST_DATA_BYTES = 1 << 30,
    PAGE_MASK = PAGE_BYTES - 1,
};

enum spim_option {
    SPIM_ASM,
    SPIM_BARE,
    SPIM_PSEUDO,
    SPIM_NO_PSEUDO,
    SPIM_DELAYED_BRANCHES,
    SPIM_DELAYED_LOADS,
    SPIM_EXCEPTION,
    SPIM_NO_EXCEPTION,
    SPIM_QUIET,
    SPIM_NO_QUIET,
    SPIM_MAPPED_IO,
    SPIM_NO_MAPPED_IO,
    SPIM_NO_JIT,

    /* These take a value. */
    SPIM_FILE,
    SPIM_EXECUTE,
    SPIM_EXCEPTION_FILE,
    SPIM_TEXT_SIZE,
    SPIM_DATA_SIZE,
    SPIM_DATA_LIMIT,
    SPIM_STACK_SIZE,
    SPIM_KERNEL_TEXT_SIZE,
    SPIM_KERNEL_DATA_SIZE,
    SPIM_UNKNOWN,
};

static const char *const spellings[SPIM_UNKNOWN] = {
    [SPIM_ASM] = "-asm -a",
    [SPIM_BARE] = "-bare -b",
    [SPIM_PSEUDO] = "-pseudo -p",
    [SPIM_NO_PSEUDO] = "-nopseudo -np",
    [SPIM_DELAYED_BRANCHES] = "-delayed_branches -db",
    [SPIM_DELAYED_LOADS] = "-delayed_loads -dl",
    [SPIM_EXCEPTION] = "-exception -e -trap -t",
    [SPIM_NO_EXCEPTION] = "-noexception -ne -notrap -nt",
    [SPIM_QUIET] = "-quiet -q",
    [SPIM_NO_QUIET] = "-noquiet -nq",
    [SPIM_MAPPED_IO] = "-mapped_io -mio",
    [SPIM_NO_MAPPED_IO] = "-nomapped_io -nmio",
    [SPIM_NO_JIT] = "--no-jit", /* which spim does not have */
    [SPIM_FILE] = "-file -f",
    [SPIM_EXECUTE] = "-execute",
    [SPIM_EXCEPTION_FILE] = "-exception_file -ef -trap_file -tf",
    [SPIM_TEXT_SIZE] = "-stext -st",
    [SPIM_DATA_SIZE] = "-sdata -sd",
    [SPIM_DATA_LIMIT] = "-ldata -ld",
    [SPIM_STACK_SIZE] = "-sstack -ss -lstack -ls",
    [SPIM_KERNEL_TEXT_SIZE] = "-sktext -skt",
    [SPIM_KERNEL_DATA_SIZE] = "-skdata -skd -lkdata -lkd",
};

static enum spim_option find_option(const char *word)
{
    for (enum spim_option option = 0; option < SPIM_UNKNOWN; option++) {
        for (struct text rest = text_of(spellings[option]); rest.size > 0;) {
            if (text_is(text_split(&rest, ' '), word))
                return option;
        }
    }
    return SPIM_UNKNOWN;
}

static void set_bare(struct spim_settings *spim, bool bare)
{
    struct settings *settings = &spim->setup.settings;
    settings->no_pseudo = settings->delay_slots = spim->delayed_loads = bare;
    spim->map.data_base = bare ? spim->map.extern_base : memory_maps[MAP_DEFAULT].data_base;
    if (bare)
        spim->setup.announces_exceptions = false;
}

static void take_switch(struct spim_settings *spim, enum spim_option option)
{
    struct settings *settings = &spim->setup.settings;
    if (option == SPIM_ASM || option == SPIM_BARE)
        set_bare(spim, option == SPIM_BARE);
    else if (option == SPIM_PSEUDO || option == SPIM_NO_PSEUDO)
        settings->no_pseudo = option == SPIM_NO_PSEUDO;
    else if (option == SPIM_DELAYED_BRANCHES)
        settings->delay_slots = true;
    else if (option == SPIM_DELAYED_LOADS)
        spim->delayed_loads = true;
    else if (option == SPIM_EXCEPTION || option == SPIM_NO_EXCEPTION)
        settings->no_exception_file = option == SPIM_NO_EXCEPTION;
    else if (option == SPIM_QUIET || option == SPIM_NO_QUIET)
        spim->setup.announces_exceptions = option == SPIM_NO_QUIET;
    else if (option == SPIM_NO_JIT)
        settings->no_jit = true;
    else
        settings->mmio = option == SPIM_MAPPED_IO;
}

/* Every region has more room than spim gives it by default, and never gets less. */
static void make_room(struct memory_map *map, enum region region, uint32_t size)
{
    struct range *range = &map->regions[region];
    uint32_t span = (size - 1) | PAGE_MASK;
    if (span <= range->last - range->first)
        return;
    if (region == REGION_STACK)
        range->first = range->last - span;
    else
        range->last = range->first + span;
}

static int take_size(struct spim_settings *spim, enum spim_option option, char **words)
{
    static const enum region regions[SPIM_UNKNOWN] = {
        [SPIM_TEXT_SIZE] = REGION_TEXT,
        [SPIM_DATA_SIZE] = REGION_DATA,
        [SPIM_DATA_LIMIT] = REGION_DATA,
        [SPIM_STACK_SIZE] = REGION_STACK,
        [SPIM_KERNEL_TEXT_SIZE] = REGION_KERNEL_TEXT,
        [SPIM_KERNEL_DATA_SIZE] = REGION_KERNEL_DATA,
    };
    enum region region = regions[option];
    long long most = region == REGION_DATA ? MOST_DATA_BYTES : MOST_SEGMENT_BYTES;
    if (region == REGION_TEXT)
        most -= spim->map.regions[REGION_TEXT].first;
    char *end;
    long long size = strtoll(words[1], &end, 10);
    if (*end || size <= 0 || size > most)
        return complain(EXIT_USAGE, "%s needs a number of bytes from 1 to %lld, not '%s'", words[0],
                        most, words[1]);
    make_room(&spim->map, region, (uint32_t)size);
    if (option == SPIM_DATA_SIZE)
        spim->map.heap_base = spim->map.regions[REGION_DATA].first + (((uint32_t)size + 3) & ~3U);
    return EXIT_OK;
}

/* The file is followed by the program's arguments. */
static void take_program(struct spim_settings *spim, char **words)
{
    struct session_setup *setup = &spim->setup;
    spim->file = setup->program_name = words[0];
    setup->arguments = (const char *const *)words + 1;
    while (setup->arguments[setup->argument_count])
        setup->argument_count++;
}

static int take_value(struct spim_settings *spim, enum spim_option option, char **words)
{
    if (option == SPIM_EXECUTE)
        return complain(EXIT_USAGE, "-execute is not supported; 'phobos run' runs an ELF file");
    if (!words[1])
        return complain(EXIT_USAGE, "%s needs a value after it", words[0]);
    if (option == SPIM_FILE) {
        take_program(spim, words + 1);
    } else if (option == SPIM_EXCEPTION_FILE) {
        spim->setup.settings.exception_file = words[1];
        spim->setup.settings.no_exception_file = false;
    } else {
        return take_size(spim, option, words);
    }
    return EXIT_OK;
}

static void set_defaults(struct spim_settings *spim)
{
    *spim = (struct spim_settings){.map = memory_maps[MAP_DEFAULT]};
    struct settings *settings = &spim->setup.settings;
    *settings = settings_default();
    settings->dialect = &dialects[DIALECT_SPIM];
    memory_map_adapt(&spim->map, settings->dialect);
    spim->map.name = settings->dialect->title;
    settings->memory = &spim->map;
    settings->no_devices = true;
    settings->exception_file = getenv("SPIM_EXCEPTION_HANDLER");
    spim->setup.announces_exceptions = true;
    spim->setup.quiet_handler = true;
    spim->setup.pages = pages_of_system;
}

int spim_settings_parse(struct spim_settings *spim, char **arguments)
{
    set_defaults(spim);
    int status = EXIT_OK;
    for (char **word = arguments; *word && !spim->file && status == EXIT_OK; word++) {
        enum spim_option option = find_option(*word);
        if (option < SPIM_FILE) {
            take_switch(spim, option);
        } else if (option < SPIM_UNKNOWN) {
            status = take_value(spim, option, word);
            word += word[1] != NULL;
        } else if (**word == '-') {
            complain(EXIT_OK, "spim has no option %s, so it is ignored", *word);
        } else { /* spim takes any other word for -file, as in "spim load x.s" */
            bool is_verb = word[1] && (strcmp(*word, "load") == 0 || strcmp(*word, "read") == 0);
            take_program(spim, word + is_verb);
        }
    }
    if (spim->setup.settings.no_exception_file)
        spim->setup.settings.exception_file = NULL;
    if (status == EXIT_OK && !spim->file)
        return complain(EXIT_USAGE, "spim's prompt is not supported; name a program with -file, or "
                                    "use 'phobos debug --dialect spim'");
    return status;
}
