#include "judge/run/sandbox.h"

enum {
    MOST_OPENED_FILES = 64
};

static const char *without_dot(const char *name)
{
    while (name[0] == '.' && (name[1] == '/' || name[1] == '\\'))
        name += 2;
    return name;
}

/* The file called `name`, which is made if it is to be written. NULL if there can be none. */
static struct sandbox_file *find_file(struct sandbox *sandbox, const char *name, bool create)
{
    name = without_dot(name);
    VEC_EACH(struct sandbox_file, file, &sandbox->files) {
        if (strcmp(file->name, name) == 0)
            return file;
    }
    struct sandbox_file file = {0};
    VEC_EACH(const struct named_file, given, &sandbox->given) {
        if (strcmp(without_dot(given->name), name) == 0)
            file.given = given->bytes;
    }
    if (!file.given.data && (!create || !*name || sandbox->files.count >= MOST_OPENED_FILES))
        return NULL;
    file.name = malloc(strlen(name) + 1);
    if (file.name)
        memcpy(file.name, name, strlen(name) + 1);
    if (file.name && VEC_PUSH(&sandbox->files, file))
        return VEC_LAST(&sandbox->files);
    free(file.name);
    sandbox->output.failed = true;
    return NULL;
}

static struct text contents_of(const struct sandbox_file *file)
{
    return file->changed ? buffer_text(&file->written) : file->given;
}

bool sandbox_read(struct sandbox *sandbox, const char *name, struct text *contents)
{
    const struct sandbox_file *file = find_file(sandbox, name, false);
    *contents = file ? contents_of(file) : text_of("");
    return file != NULL;
}

bool sandbox_has_opened(const struct sandbox *sandbox, const char *name)
{
    VEC_EACH(const struct sandbox_file, file, &sandbox->files) {
        if (strcmp(file->name, without_dot(name)) == 0)
            return true;
    }
    return false;
}

static enum stop emit(struct sandbox *sandbox, struct buffer *to, struct text bytes)
{
    struct text kept = text_slice(bytes, 0, (size_t)sandbox->output_room);
    buffer_add_text(to, kept);
    sandbox->output_room -= kept.size;
    if (kept.size == bytes.size)
        return to->failed ? STOP_NO_MEMORY : STOP_NONE;
    sandbox->excess = EXCESS_OUTPUT;
    return STOP_LIMIT;
}

static enum stop print(struct sandbox *sandbox, struct text bytes)
{
    const struct machine *machine = sandbox->machine;
    struct output_origin printing = {(uint32_t)sandbox->output.size, machine->now.pc};
    if (machine->calls.frames.count > 0)
        printing.caller = VEC_LAST(&machine->calls.frames)->site;
    bool goes_on = sandbox->origins.count > 0 && VEC_LAST(&sandbox->origins)->pc == printing.pc &&
                   VEC_LAST(&sandbox->origins)->caller == printing.caller;
    if (bytes.size > 0 && !goes_on && !VEC_PUSH(&sandbox->origins, printing))
        return STOP_NO_MEMORY;
    return emit(sandbox, &sandbox->output, bytes);
}

static enum stop overwrite(struct sandbox *sandbox, struct buffer *file, uint64_t offset,
                           struct text bytes)
{
    size_t there = text_from(buffer_text(file), (size_t)offset).size;
    struct text over = text_slice(bytes, 0, there);
    if (over.size > 0)
        memcpy(file->data + offset, over.data, over.size);
    return emit(sandbox, file, text_from(bytes, over.size));
}

static enum stop serve_file(struct sandbox *sandbox, const struct request *request,
                            struct reply *reply)
{
    bool opens_to_write =
        request->kind == HOST_OPEN_TO_REPLACE || request->kind == HOST_OPEN_TO_APPEND;
    struct sandbox_file *file = find_file(sandbox, request->name, opens_to_write);
    if (!file) {
        reply->number = -1;
    } else if (opens_to_write) {
        if (request->kind == HOST_OPEN_TO_REPLACE)
            buffer_truncate(&file->written, 0);
        else if (!file->changed)
            buffer_add_text(&file->written, file->given);
        file->changed = true;
    } else if (request->kind == HOST_READ_FILE) {
        struct text rest = text_from(contents_of(file), (size_t)request->offset);
        buffer_add_text(&reply->bytes, text_slice(rest, 0, request->amount));
    } else if (request->kind == HOST_WRITE_FILE) {
        return emit(sandbox, &file->written, request->bytes);
    } else if (request->kind == HOST_OVERWRITE_FILE) {
        return overwrite(sandbox, &file->written, request->offset, request->bytes);
    }
    return sandbox->output.failed ? STOP_NO_MEMORY : STOP_NONE;
}

static enum stop note_seam(struct sandbox *sandbox)
{
    uint32_t offset = (uint32_t)sandbox->output.size;
    if (sandbox->seams.count > 0 && *VEC_LAST(&sandbox->seams) == offset)
        return STOP_NONE;
    return VEC_PUSH(&sandbox->seams, offset) ? STOP_NONE : STOP_NO_MEMORY;
}

static enum stop read_console(struct sandbox *sandbox, const struct request *request,
                              struct reply *reply)
{
    /* The request's offset counts only what syscalls have read. */
    struct text input = text_from(buffer_text(&sandbox->input), sandbox->keys_taken);
    if (sandbox->expected &&
        !host_input_size(request, text_from(input, (size_t)request->offset), false))
        return STOP_WAITING;
    host_read_from(input, request, reply);
    sandbox->bytes_read = (size_t)request->offset + reply->bytes.size;
    if (request->kind == HOST_READ_KEY && strpbrk(buffer_string(&reply->bytes), "\r\n"))
        sandbox->gave_newline_as_key = true;
    return note_seam(sandbox);
}

/* With the option `mmio`, the keyboard takes its keys from the console's input. */
static void press_key(struct sandbox *sandbox, struct reply *reply)
{
    size_t next = sandbox->bytes_read + sandbox->keys_taken;
    if (next < sandbox->input.size) {
        buffer_add_char(&reply->bytes, sandbox->input.data[next]);
        sandbox->keys_taken++;
    }
}

static enum stop serve(struct host *self, const struct request *request, struct reply *reply)
{
    struct sandbox *sandbox = (struct sandbox *)self;
    if (machine_bytes(sandbox->machine) > sandbox->most_memory) {
        sandbox->excess = EXCESS_MEMORY;
        return STOP_LIMIT;
    }
    switch (request->kind) {
    case HOST_READ_LINE:
    case HOST_READ_KEY:
    case HOST_READ_BYTES:
        return read_console(sandbox, request, reply);
    case HOST_POLL_KEY:
        if (request->amount > 0)
            press_key(sandbox, reply);
        return STOP_NONE;
    case HOST_PRINT:
        return print(sandbox, request->bytes);
    case HOST_PRINT_ERROR:
        return emit(sandbox, &sandbox->error_output, request->bytes);
    case HOST_OPEN_TO_READ:
    case HOST_OPEN_TO_REPLACE:
    case HOST_OPEN_TO_APPEND:
    case HOST_READ_FILE:
    case HOST_WRITE_FILE:
    case HOST_OVERWRITE_FILE:
        return serve_file(sandbox, request, reply);
    default: /* a seeded process keeps its own clock, and a sleep takes no real time */
        return STOP_NONE;
    }
}

struct sandbox sandbox_make(struct file_list files, const struct test_settings *limits)
{
    return (struct sandbox){{serve},
                            .given = files,
                            .output_room = limits->max_output,
                            .most_memory = limits->max_memory};
}

void sandbox_free(struct sandbox *sandbox)
{
    VEC_EACH(struct sandbox_file, file, &sandbox->files) {
        free(file->name);
        buffer_free(&file->written);
    }
    VEC_FREE(&sandbox->files);
    VEC_FREE(&sandbox->origins);
    VEC_FREE(&sandbox->seams);
    buffer_free(&sandbox->input);
    buffer_free(&sandbox->output);
    buffer_free(&sandbox->error_output);
}

const struct output_origin *sandbox_printer(const struct sandbox *sandbox, size_t offset)
{
    const struct output_origin *found = NULL;
    VEC_EACH(const struct output_origin, printing, &sandbox->origins) {
        if (printing->offset > offset)
            break;
        found = printing;
    }
    return found;
}
