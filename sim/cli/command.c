#include "cli/command.h"

#include "cli/output.h"
#include "support/suggest.h"

static const struct command *const commands[] = {
    &run_command,  &build_command, &debug_command, &test_command, &grade_command, &similar_command,
    &mars_command, &spim_command,  &lsp_command,   &dap_command,  &help_command,
};

const struct command *command_find(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (strcmp(commands[i]->name, name) == 0)
            return commands[i];
    }
    return NULL;
}

struct text command_suggest(const char *typed)
{
    struct suggestion suggestion = suggest_for(text_of(typed));
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        suggest_consider(&suggestion, text_of(commands[i]->name));
    return suggestion.best;
}

int command_print_overview(void)
{
    struct buffer out = {0};
    buffer_add_string(
        &out, "Usage: phobos COMMAND [options] ...\n"
              "       phobos FILE...|FOLDER     (the same as phobos run)\n\n"
              "A MIPS assembler and simulator that runs programs written for MARS or SPIM.\n\n"
              "Commands:\n");
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        buffer_printf(&out, "  %-7s %s\n", commands[i]->name, commands[i]->summary);
    buffer_add_string(&out, "\nOptions:\n"
                            "  -h, --help   show this text; after a command, show its options\n"
                            "  --version    show the version\n\n"
                            "Examples:\n"
                            "  phobos run hello.asm\n"
                            "  phobos run project/ -- first second\n"
                            "  phobos mars nc sm hello.asm\n");
    return output_save("-", &out);
}
