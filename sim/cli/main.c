#include "cli/command.h"
#include "cli/output.h"
#include "platform/disk.h"
#include "platform/heap.h"
#include "platform/interrupt.h"

static int print_version(void)
{
    struct buffer out = {0};
    buffer_add_string(&out, "phobos " PHOBOS_VERSION "\n");
    return output_save("-", &out);
}

int main(int argc, char **argv)
{
    interrupt_ignore_write_signals();
    heap_prefer_huge_pages();
    if (argc < 2) {
        command_print_overview();
        return EXIT_USAGE;
    }
    const char *first = argv[1];
    if (strcmp(first, "--help") == 0 || strcmp(first, "-h") == 0)
        return command_print_overview();
    if (strcmp(first, "--version") == 0)
        return print_version();

    const struct command *command = command_find(first);
    if (command)
        return command->main(argv + 2);
    struct text meant = command_suggest(first);
    if (meant.size > 0 && !strpbrk(first, "./") && !disk_exists(first))
        return complain(EXIT_USAGE, "there is no command '%s'; did you mean '%.*s'?", first,
                        TEXT_ARG(meant));
    return run_command.main(argv + 1);
}
