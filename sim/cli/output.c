#include "cli/output.h"

#include "cli/command.h"
#include "platform/disk.h"
#include "platform/std_stream.h"

enum render_style output_style(bool json)
{
    if (json)
        return RENDER_JSON;
    return std_stream_wants_colour(STD_ERROR) ? RENDER_COLOUR : RENDER_PLAIN;
}

void output_messages(const struct diagnostics *messages, enum render_style style)
{
    struct buffer out = {0};
    render_diagnostics(&out, messages, style);
    std_stream_write(STD_ERROR, buffer_text(&out));
    buffer_free(&out);
}

int output_protect(const struct inputs *inputs, const char *path)
{
    if (path && strcmp(path, "-") != 0 && inputs_hold(inputs, path))
        return complain(EXIT_USAGE, "will not overwrite %s, which this command reads", path);
    return EXIT_OK;
}

int output_save(const char *path, struct buffer *contents)
{
    bool to_screen = strcmp(path, "-") == 0;
    int status = EXIT_OK;
    if (contents->failed) {
        status = complain_no_memory();
    } else {
        struct text bytes = buffer_text(contents);
        int error = to_screen ? std_stream_write(STD_OUTPUT, bytes) : disk_replace(path, bytes);
        if (error)
            status = complain_cannot_write(to_screen ? "the output" : path, error);
    }
    buffer_free(contents);
    return status;
}
