#include "cli/mars/settings.h"

#include "platform/disk.h"
#include "platform/this_process.h"
#include "support/utf8.h"

struct parser {
    struct mars_settings *settings;
    char **next;
    struct buffer *complaints;
    enum mars_verdict verdict;
};

static bool is_word(const char *argument, const char *word)
{
    return text_equal_nocase(text_of(argument), text_of(word));
}

static void object(struct parser *parser, enum mars_verdict verdict, const char *opening,
                   const char *argument)
{
    buffer_add_string(parser->complaints, opening);
    utf8_add_printable(parser->complaints, text_of(argument));
    buffer_add_char(parser->complaints, '\n');
    if (verdict > parser->verdict)
        parser->verdict = verdict;
}

static void note_push(struct parser *parser, bool pushed)
{
    if (!pushed)
        parser->verdict = MARS_ARGUMENTS_NO_MEMORY;
}

/* MARS's words for rows of the table of settings. */
static bool take_setting(struct settings *settings, const char *argument)
{
    static const struct {
        const char *word, *setting;
    } words[] = {
        {"db", "delay_slots"},   {"ne", "no_pseudo"},       {"np", "no_pseudo"},
        {"sm", "start_at_main"}, {"smc", "self_modifying"}, {"we", "werror"},
        {"--no-jit", "no_jit"}, /* which MARS does not have */
    };
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (is_word(argument, words[i].word))
            return settings_set(settings, setting_find(words[i].setting), "true");
    }
    return false;
}

static bool take_switch(struct mars_settings *settings, const char *argument)
{
    const struct {
        const char *word;
        bool *flag;
    } switches[] = {
        {"a", &settings->assemble_only},       {"ad", &settings->assemble_only},
        {"da", &settings->assemble_only},      {"b", &settings->brief},
        {"ic", &settings->count_instructions}, {"me", &settings->to_stderr},
        {"nc", &settings->no_banner},          {"p", &settings->project},
    };
    for (size_t i = 0; i < COUNT_OF(switches); i++) {
        if (is_word(argument, switches[i].word))
            return *switches[i].flag = true;
    }
    if (is_word(argument, "hex"))
        settings->notation = NOTATION_HEX;
    else if (is_word(argument, "dec"))
        settings->notation = NOTATION_DECIMAL;
    else if (is_word(argument, "ascii"))
        settings->notation = NOTATION_ASCII;
    else
        return is_word(argument, "d"); /* MARS's own debugging, of which there is none here */
    return true;
}

/* Takes "ae3" for the prefix "ae". */
static bool take_status(const char *argument, const char *prefix, int32_t *status)
{
    return strlen(argument) > 2 && text_equal_nocase((struct text){argument, 2}, text_of(prefix)) &&
           parse_mars_number(text_of(argument + 2), false, status);
}

static void take_dump(struct parser *parser)
{
    char **values = parser->next;
    if (!values[0] || !values[1] || !values[2]) {
        object(parser, MARS_ARGUMENTS_BAD, "Dump command ", "needs a segment, a format and a file");
        return;
    }
    note_push(parser, VEC_PUSH(&parser->settings->dumps,
                               (struct dump_request){values[0], values[1], values[2]}));
    parser->next += 3;
}

static void take_memory_map(struct parser *parser)
{
    const char *name = *parser->next;
    if (!name) {
        object(parser, MARS_ARGUMENTS_UNENDED, "Invalid memory configuration: ", "mc needs a name");
        return;
    }
    parser->next++;
    if (memory_map_find(name)) /* here, unlike elsewhere, its letter case matters */
        settings_set(&parser->settings->setup.settings, setting_find("memory"), name);
    else
        object(parser, MARS_ARGUMENTS_BAD, "Invalid memory configuration: ", name);
}

/* A register by its name or its number in any radix, without the dollar sign. */
static enum reg find_register(const char *name)
{
    int32_t number;
    if (parse_mars_number(text_of(name), false, &number))
        return number >= 0 && number < 32 ? (enum reg)number : REG_NONE;
    enum reg reg = reg_parse_any(text_of(name));
    return reg < REG_HI && name[0] != '$' ? reg : REG_NONE;
}

static bool is_like_range(const char *argument)
{
    const char *dash = strchr(argument, '-');
    return dash && dash > argument && dash[1] != '\0';
}

static void take_operand(struct parser *parser, const char *argument)
{
    struct mars_settings *settings = parser->settings;
    const char *name = argument + (argument[0] == '$');
    struct shown_register shown = {name, find_register(name)};
    struct range range;
    if (shown.reg != REG_NONE)
        note_push(parser, VEC_PUSH(&settings->registers, shown));
    else if (argument[0] == '$')
        object(parser, MARS_ARGUMENTS_GOOD, "Invalid Register Name: ", argument);
    else if (disk_exists(argument))
        note_push(parser, VEC_PUSH(&settings->files, argument));
    else if (parse_word_range(argument, &range.first, &range.last))
        note_push(parser, VEC_PUSH(&settings->ranges, range));
    else if (!parse_mars_number(text_of(argument), false, &settings->max_steps))
        object(parser, MARS_ARGUMENTS_BAD,
               is_like_range(argument) ? "Invalid/unaligned address or invalid range: "
                                       : "Invalid Command Argument: ",
               argument);
}

/* Any word may be a path, except those for the program. False when out of memory. */
static bool adopt_paths(char **arguments)
{
    for (char **word = arguments; *word && !is_word(*word, "pa"); word++) {
        *word = this_process_path_argument(*word);
        if (!*word)
            return false;
    }
    return true;
}

enum mars_verdict mars_settings_parse(struct mars_settings *settings, char **arguments,
                                      struct buffer *complaints)
{
    *settings = (struct mars_settings){.setup.settings = settings_default()};
    struct session_setup *setup = &settings->setup;
    setup->settings.mars = true;
    if (!adopt_paths(arguments))
        return MARS_ARGUMENTS_NO_MEMORY;
    struct parser parser = {settings, arguments, complaints};
    while (*parser.next && !is_word(*parser.next, "pa")) {
        const char *argument = *parser.next++;
        if (is_word(argument, "dump"))
            take_dump(&parser);
        else if (is_word(argument, "mc"))
            take_memory_map(&parser);
        else if (!take_setting(&setup->settings, argument) && !take_switch(settings, argument) &&
                 !take_status(argument, "ae", &settings->assembly_error_status) &&
                 !take_status(argument, "se", &settings->run_error_status))
            take_operand(&parser, argument);
    }
    if (*parser.next) {
        setup->arguments = (const char *const *)parser.next + 1;
        while (setup->arguments[setup->argument_count])
            setup->argument_count++;
    }
    setup->settings.given.max_steps = settings->max_steps > 0;
    setup->settings.max_steps = (uint64_t)settings->max_steps;
    return parser.verdict;
}

void mars_settings_free(struct mars_settings *settings)
{
    VEC_FREE(&settings->files);
    VEC_FREE(&settings->registers);
    VEC_FREE(&settings->ranges);
    VEC_FREE(&settings->dumps);
}
