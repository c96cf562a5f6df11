/* The `help` command. */
#include "debug/commands/handlers.h"

enum {
    SUMMARY_COLUMN = 32
};

static const char about_expressions[] =
    "Expressions have C's operators, and these values:\n"
    "  42  0x2a  0b101  2.5  'a'   numbers and characters\n"
    "  $t0  $8  $f2  $hi  $pc      registers\n"
    "  array   sort.asm:count      the address of a label; adding to it counts bytes\n"
    "  SIZE                        what an .eqv name stands for\n"
    "  *count   *(array+8)   *$a0  the memory at an address\n"
    "  array[2]   array[$t0]       an element, by the size that the data declares\n"
    "  4($sp)   array($t0)         the memory that a load would read\n"
    "  *(char *)$a0                memory as char, byte, half, int, float or double\n"
    "  (double)$f2  (unsigned)$t0  another way to read a register\n"
    "  $a0@10                      ten values in a row, from that address\n"
    "A PLACE is a register, memory, or an address. A COND holds if it is not 0.\n";

static const char about_keys[] =
    "With nothing typed: Right steps, Left steps back, Up and Down choose a line for\n"
    "F9, and Tab picks the pane that Up, Down, PgUp and PgDn scroll.\n"
    "F2 switches between decimal and hex, and F3 shows machine instructions.\n"
    "Ctrl-P and Ctrl-N recall commands, and Tab completes a word.\n";

static void add_summary(struct buffer *out, const struct command_row *command)
{
    size_t start = out->size;
    struct text aliases = text_of(command->aliases), alias = scan_word(&aliases);
    buffer_printf(out, "  %s", command->name);
    if (alias.size > 0)
        buffer_printf(out, ", %.*s", TEXT_ARG(alias));
    buffer_printf(out, " %s ", command->arguments);
    format_pad(out, start, SUMMARY_COLUMN);
    buffer_printf(out, "%s\n", command->summary);
}

static void add_overview(struct interpreter *interpreter)
{
    struct buffer *out = &interpreter->out;
    if (interpreter->has_screen)
        buffer_add_string(out, about_keys);
    for (size_t i = 0; i < commands_table_size; i++) {
        if (commands_table[i].run)
            add_summary(out, &commands_table[i]);
        else
            buffer_printf(out, "%s:\n", commands_table[i].summary);
    }
    buffer_add_string(out, "An empty line repeats a move. 'help COMMAND' gives examples.\n");
}

/* False if the word is no topic of the language. */
static bool add_reference(struct interpreter *interpreter, struct text word)
{
    struct buffer topic = {0};
    buffer_add_text(&topic, word);
    bool known = interpreter->look_up &&
                 interpreter->look_up(&interpreter->out,
                                      debugger_machine(interpreter->debugger)->program->dialect,
                                      buffer_string(&topic));
    buffer_free(&topic);
    return known;
}

bool commands_help(struct interpreter *interpreter, struct text arguments)
{
    if (arguments.size == 0) {
        add_overview(interpreter);
        return true;
    }
    if (arguments.size > 2 && scan_abbreviates(arguments, "expressions")) {
        buffer_add_string(&interpreter->out, about_expressions);
        return true;
    }
    struct text word = scan_word(&arguments);
    if (text_is(word, "syscall") && arguments.size > 0) {
        struct text service = scan_word(&arguments);
        return add_reference(interpreter, service) ||
               commands_refuse(interpreter,
                               "there is no syscall '%.*s'; 'help syscalls' lists them",
                               TEXT_ARG(service));
    }
    /* "help li" asks about the instruction, though "li" is also short for "list". */
    if (!commands_named(word) && add_reference(interpreter, word))
        return true;
    const struct command_row *command = commands_find(word, &interpreter->error);
    if (!command)
        return false;
    add_summary(&interpreter->out, command);
    buffer_add_string(&interpreter->out, command->details);
    return true;
}
