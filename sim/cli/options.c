#include "cli/options.h"

#include "cli/output.h"
#include "platform/this_process.h"
#include "support/suggest.h"

#include <assert.h>
#include <ctype.h>

enum {
    HELP_COLUMN = 26,
    SCREEN_COLUMNS = 80,
};

void options_add(struct option_list *list, const char *heading, const struct option options[],
                 size_t count)
{
    assert(list->count + count < MAX_OPTIONS);
    if (heading)
        list->items[list->count++] = (struct option){.help = heading};
    memcpy(list->items + list->count, options, count * sizeof *options);
    list->count += count;
}

void options_add_settings(struct option_list *list, const char *heading, struct settings *settings,
                          enum setting_group group)
{
    for (const struct setting *setting = setting_table; setting->name; setting++) {
        if (setting->group != group)
            continue;
        struct option option = {"--",   setting->type->placeholder, NULL, settings, setting->help,
                                setting};
        strncat(option.names, setting->name, sizeof option.names - sizeof "--");
        for (char *gap; (gap = strchr(option.names, '_'));)
            *gap = '-';
        options_add(list, heading, &option, 1);
        heading = NULL;
    }
}

/* Removes and returns the first word of `*words`, which spaces or commas separate. */
static struct text next_word(const char **words, const char *separators)
{
    struct text word = {*words, strcspn(*words, separators)};
    *words += word.size;
    *words += strspn(*words, separators);
    return word;
}

static void add_option_help(struct buffer *out, const struct option *option)
{
    size_t line = out->size;
    buffer_printf(out, "  %s%s%s", option->names, option->values ? " " : "",
                  option->values ? option->values : "");
    struct buffer help = {0};
    buffer_add_string(&help, option->help);
    if (option->setting && option->setting->type->several)
        buffer_printf(&help, ": %s, with commas between", option->setting->type->wanted);
    if (option->setting && option->setting->default_text)
        buffer_printf(&help, " (%s)", option->setting->default_text);
    bool first = true;
    for (const char *words = buffer_string(&help); *words; first = false) {
        struct text word = next_word(&words, " ");
        size_t column = out->size - line;
        if (first ? column + 2 > HELP_COLUMN : column + 1 + word.size >= SCREEN_COLUMNS) {
            buffer_add_char(out, '\n');
            line = out->size;
            column = 0;
        }
        buffer_repeat(out, ' ', column < HELP_COLUMN ? HELP_COLUMN - column : 1);
        buffer_add_text(out, word);
    }
    buffer_add_char(out, '\n');
    buffer_free(&help);
}

int options_print_help(const struct command *command, const struct option_list *list)
{
    struct buffer out = {0};
    buffer_printf(&out, "Usage: phobos %s %s\n\n%s", command->name, command->usage, command->about);
    for (const struct option *option = list->items; option < list->items + list->count; option++) {
        if (option->names[0])
            add_option_help(&out, option);
        else
            buffer_printf(&out, "\n%s:\n", option->help);
    }
    buffer_printf(&out, "\nExamples:\n%s", command->examples);
    return output_save("-", &out);
}

/* The option called `name`, or NULL after a complaint. */
static const struct option *find_option(const struct command *command,
                                        const struct option_list *list, struct text name)
{
    struct suggestion suggestion = suggest_for(name);
    for (const struct option *option = list->items; option < list->items + list->count; option++) {
        for (const char *names = option->names; *names;) {
            struct text candidate = next_word(&names, ", ");
            if (text_equal(candidate, name))
                return option;
            if (candidate.size > 2)
                suggest_consider(&suggestion, candidate);
        }
    }
    if (suggestion.best.size > 0)
        complain(0, "unknown option '%.*s'; did you mean '%.*s'?", TEXT_ARG(name),
                 TEXT_ARG(suggestion.best));
    else if (list->takes_arguments)
        complain(0,
                 "unknown option '%.*s'; if it is an argument for the program, put it after --, "
                 "or else see 'phobos %s --help'",
                 TEXT_ARG(name), command->name);
    else
        complain(0, "unknown option '%.*s'; see 'phobos %s --help'", TEXT_ARG(name), command->name);
    return NULL;
}

static size_t count_values(const struct option *option)
{
    size_t count = 0;
    for (const char *words = option->values; words && *words; count++)
        next_word(&words, " ");
    return count;
}

/* Puts a path into the form that the rest of phobos takes. False after a complaint. */
static bool adopt_path(char **argument)
{
    *argument = this_process_path_argument(*argument);
    if (!*argument)
        complain_no_memory();
    return *argument != NULL;
}

/* Returns NULL, or what the option needs instead. */
static const char *take_values(const struct option *option, char **values)
{
    if (!option->setting)
        return option->take(option->where, values);
    bool taken = settings_set(option->where, option->setting, option->values ? values[0] : "true");
    return taken ? NULL : option->setting->type->wanted;
}

/* Takes the option at `arguments` and returns the argument after it; NULL after a complaint. The
 * first value may be attached, as in --seed=1 or -j4. */
static char **take_option(const struct command *command, const struct option_list *list,
                          char **arguments)
{
    char *argument = *arguments;
    bool is_long = argument[1] == '-';
    bool is_short = !is_long && (!argument[2] || isdigit((unsigned char)argument[2]));
    struct text name = {argument, is_short ? 2 : strcspn(argument, "=")};
    const struct option *option = find_option(command, list, name);
    if (!option)
        return NULL;

    size_t count = count_values(option);
    char **values = arguments + 1;
    if (argument[name.size]) {
        if (count == 0) {
            complain(0, "%.*s takes no value", TEXT_ARG(name));
            return NULL;
        }
        *--values = argument + name.size + !is_short;
    }
    const char *placeholders = option->values;
    for (size_t i = 0; i < count; i++) {
        if (!values[i]) {
            complain(0, "%.*s must be followed by %s", TEXT_ARG(name), option->values);
            return NULL;
        }
        struct text placeholder = next_word(&placeholders, " ");
        bool is_path = text_starts_with(placeholder, "FILE") || text_is(placeholder, "FOLDER");
        if (is_path && !adopt_path(&values[i]))
            return NULL;
    }
    const char *needed = take_values(option, values);
    if (needed && count == 1)
        complain(0, "%.*s needs %s, not '%s'", TEXT_ARG(name), needed, values[0]);
    else if (needed)
        complain(0, "%.*s needs %s", TEXT_ARG(name), needed);
    return needed ? NULL : values + count;
}

bool options_parse(const struct command *command, const struct option_list *list, char **arguments,
                   struct operand_list *operands, int *status)
{
    *operands = (struct operand_list){.names = arguments};
    *status = EXIT_USAGE;
    char **next = arguments;
    while (next && *next && strcmp(*next, "--") != 0) {
        if (strcmp(*next, "--help") == 0 || strcmp(*next, "-h") == 0) {
            *status = options_print_help(command, list);
            return false;
        }
        if ((*next)[0] == '-' && (*next)[1])
            next = take_option(command, list, next);
        else if (adopt_path(next))
            operands->names[operands->name_count++] = *next++;
        else
            return false;
    }
    if (!next)
        return false;
    operands->rest = *next ? next + 1 : next;
    while (operands->rest[operands->rest_count])
        operands->rest_count++;
    *status = EXIT_OK;
    return true;
}

const char *take_flag(void *bool_to_set, char **values)
{
    (void)values;
    *(bool *)bool_to_set = true;
    return NULL;
}

const char *take_string(void *const_char_pointer, char **values)
{
    *(const char **)const_char_pointer = values[0];
    return NULL;
}
