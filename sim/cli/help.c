/* phobos help */
#include "cli/options.h"
#include "cli/output.h"
#include "cli/reference.h"

static int refuse_topic(const struct dialect *dialect, const char *topic)
{
    struct suggestion suggestion = suggest_for(text_of(topic));
    if (command_suggest(topic).size > 0)
        suggest_consider(&suggestion, command_suggest(topic));
    reference_suggest(dialect, &suggestion);
    if (suggestion.best.size > 0)
        return complain(EXIT_USAGE, "there is no help on '%s'; did you mean '%.*s'?", topic,
                        TEXT_ARG(suggestion.best));
    return complain(EXIT_USAGE, "there is no help on '%s'; 'phobos help' lists the topics", topic);
}

static int show_topic(const struct dialect *dialect, const char *topic)
{
    const struct command *command = command_find(topic);
    if (command)
        return command->main((char *[]){(char[]){"--help"}, NULL});
    struct buffer out = {0};
    if (reference_add(&out, dialect, topic))
        return output_save("-", &out);
    return refuse_topic(dialect, topic);
}

static int help_main(char **arguments)
{
    struct settings settings = settings_default();
    const struct option dialect = {"--dialect", "NAME", .where = &settings,
                                   .help = "describe the language of mars, spim or mipsy",
                                   .setting = setting_find("dialect")};
    struct option_list options = {0};
    options_add(&options, "Options", &dialect, 1);
    struct operand_list operands;
    int status;
    if (!options_parse(&help_command, &options, arguments, &operands, &status))
        return status;
    if (operands.name_count == 0) {
        status = command_print_overview();
        struct buffer out = {0};
        buffer_printf(&out, "\n%s", help_command.about);
        int more = output_save("-", &out);
        return status ? status : more;
    }
    /* "help syscall 4" is a question about the service. */
    size_t first = operands.name_count > 1 && strcmp(operands.names[0], "syscall") == 0;
    for (size_t i = first; i < operands.name_count && status == EXIT_OK; i++)
        status = show_topic(settings.dialect, operands.names[i]);
    return status;
}

const struct command help_command = {
    .name = "help",
    .summary = "explain an instruction, a syscall, a message's code or a command",
    .usage = "[TOPIC...]",
    .about = "'phobos help TOPIC' explains an instruction (addi), a directive (.word), a\n"
             "register (t0), a syscall (5 or read_int), a message's code (misaligned) or a\n"
             "command (run). These topics are lists: instructions, directives, registers,\n"
             "syscalls, codes, macros.\n",
    .examples = "  phobos help addi\n"
                "  phobos help syscalls\n"
                "  phobos help stale-register\n",
    .main = help_main,
};
