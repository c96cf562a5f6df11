#include "analysis/explain/files.h"

/* Appends `name` as it would be written in a string, so that a stray newline can be seen. */
static void add_escaped(struct buffer *out, const char *name)
{
    static const char controls[] = "\n\r\t\b\f", letters[] = "nrtbf";
    for (; *name; name++) {
        const char *control = strchr(controls, *name);
        if (control)
            buffer_printf(out, "\\%c", letters[control - controls]);
        else
            buffer_add_char(out, *name);
    }
}

static void advise_on_name(struct message *message, const char *name)
{
    size_t size = strlen(name);
    if (size == 0)
        message_help(message, "the name is empty; $a0 must hold the address of its text");
    else if (name[size - 1] == '\n')
        message_help(message, "the name ends in a newline, which read_string keeps: store a NUL "
                              "over it before the open");
    else if (name[0] == ' ' || name[size - 1] == ' ' || name[size - 1] == '\r')
        message_help(message, "the white space round the name is taken as part of it");
    else if (name[1] == ':' || strpbrk(name, "\\\n\r\t\b\f"))
        message_help(message, "a Windows path works only on Windows, and \\ starts an escape: give "
                              "one from the working folder, with / between its parts");
    else if (name[0] == '~')
        message_help(message, "only a shell knows what ~ means; write the folder out");
    else if (name[0] != '/')
        message_help(message, "the name is looked for in the working folder, which need not be "
                              "the source file's");
}

void explain_failed_open(struct message *message, const struct failed_open *failed)
{
    struct buffer name = {0};
    add_escaped(&name, failed->name);
    message_note_at(message, failed->pc, "open failed here for \"%s\": %s", buffer_string(&name),
                    failed->reason);
    buffer_free(&name);
    if (failed->refused)
        advise_on_name(message, failed->name);
}
