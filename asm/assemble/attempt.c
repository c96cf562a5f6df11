#include "assemble/attempt.h"

/* A file may be a pipe, which has its text only once, so the Program's copy is read instead. */
static enum read_status read_copy(void *context, const char *path, size_t most, struct buffer *out)
{
    const struct attempt *attempt = context;
    VEC_EACH(const struct source_file *const, file, &attempt->program->files) {
        if (strcmp((*file)->path, path) != 0)
            continue;
        if ((*file)->text.size > most)
            return READ_TOO_LARGE;
        buffer_add_text(out, (*file)->text);
        return READ_OK;
    }
    const struct file_reader *reader = attempt->reader;
    return reader ? reader->read(reader->context, path, most, out) : READ_MISSING;
}

static enum read_status list_as_before(void *context, const char *folder, struct buffer *names)
{
    const struct file_reader *reader = ((const struct attempt *)context)->reader;
    return reader ? reader->list(reader->context, folder, names) : READ_MISSING;
}

struct program *attempt_again(const struct attempt *attempt, struct assemble_options options,
                              struct diagnostics *messages)
{
    struct attempt context = *attempt;
    const struct file_reader copies = {&context, read_copy, list_as_before};
    options.names = NULL;
    options.settings_place = SETTINGS_FIXED;
    return attempt->assemble(attempt->paths, attempt->count, &options, &copies, messages);
}

struct program *attempt_in_dialect(const struct attempt *attempt, const struct dialect *dialect)
{
    struct assemble_options options = *attempt->options;
    options.dialect = dialect;
    options.stops_at_error = true;
    struct diagnostics messages = {0};
    struct program *program = attempt_again(attempt, options, &messages);
    if (messages.errors > 0 || messages.out_of_memory) {
        program_free(program);
        program = NULL;
    }
    diagnostics_free(&messages);
    return program;
}
