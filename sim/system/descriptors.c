/* The services for files. The Host knows files by name; descriptors and positions are kept here,
 * so that they go back with a snapshot. */
#include "system/services.h"

#include <stdio.h>

enum {
    MAX_NAME_BYTES = 4096,
    MAX_READ_BYTES = 1 << 24,
};

#define FAILED UINT32_MAX

static struct open_file *file_of(struct process *process, uint32_t descriptor)
{
    uint32_t index = descriptor - FIRST_FILE;
    return index < MAX_FILES && process->state.files[index].name ? &process->state.files[index]
                                                                 : NULL;
}

/* The lowest free descriptor, or FAILED. */
static uint32_t free_descriptor(const struct process *process)
{
    for (uint32_t i = 0; i < MAX_FILES; i++) {
        if (!process->state.files[i].name)
            return FIRST_FILE + i;
    }
    return FAILED;
}

/* Why `name` cannot be opened whatever the Host would say, or NULL. */
static const char *obstacle_to_open(const struct process *process, struct text name, uint32_t flags)
{
    if (flags > 1 && flags != 9)
        return "$a1 must be 0 to read, 1 to write or 9 to append";
    if (name.size > MAX_NAME_BYTES)
        return "the name is too long";
    for (uint32_t i = 0; i < MAX_FILES; i++) {
        const char *open = process->state.files[i].name;
        if (open && text_is(name, open))
            return "it is open already, and has to be closed first"; /* as in MARS */
    }
    if (free_descriptor(process) == FAILED)
        return "too many files are open, so one has to be closed first";
    return NULL;
}

static void copy_string(char *to, struct text from)
{
    memcpy(to, from.data, from.size);
    to[from.size] = '\0';
}

/* Gives -1, and remembers why in case the program goes on to use it. */
static enum stop fail_to_open(struct process *process, struct text name, const char *reason,
                              bool refused)
{
    struct failed_open *failed = &process->state.failed_open;
    failed->pc = process->machine->now.pc;
    failed->refused = refused;
    failed->used_by = 0;
    if (name.size < sizeof failed->name)
        copy_string(failed->name, name);
    else
        snprintf(failed->name, sizeof failed->name, "...%s",
                 name.data + name.size - sizeof failed->name / 2);
    copy_string(failed->reason, text_slice(text_of(reason), 0, sizeof failed->reason - 1));
    failed->reason[0] = ascii_lower(reason[0]);
    return give(process, REG_V0, FAILED);
}

/* Why the Host has just refused an open. */
static const char *refusal(const struct process *process, enum request_kind kind)
{
    if (process->reply.bytes.size > 0)
        return buffer_string(&process->reply.bytes);
    if (kind == HOST_OPEN_TO_READ)
        return "there is no such file";
    return "it cannot be created";
}

/* Gives -1 for a read or a write. */
static enum stop fail_to_transfer(struct process *process)
{
    if (argument(process, REG_A0) == FAILED)
        process->state.failed_open.used_by = argument(process, REG_V0);
    return give(process, REG_V0, FAILED);
}

/* A copy of `name` that lasts as long as any snapshot; NULL when out of memory. */
static const char *keep_name(struct process *process, struct text name)
{
    char *kept = map_get(&process->file_names, name);
    if (kept)
        return kept;
    kept = arena_copy(&process->arena, name);
    return kept && map_put(&process->file_names, text_of(kept), kept) ? kept : NULL;
}

enum stop serve_open(struct process *process)
{
    struct buffer *guest_name = scratch_text(process), *name = &process->output;
    enum stop stop = guest_read_string(process, argument(process, REG_A0), guest_name);
    if (stop)
        return stop;
    buffer_truncate(name, 0);
    text_from_guest(name, buffer_text(guest_name), process->options.utf8_text);

    uint32_t flags = argument(process, REG_A1);
    const char *obstacle = obstacle_to_open(process, buffer_text(name), flags);
    if (obstacle)
        return fail_to_open(process, buffer_text(name), obstacle, false);
    enum request_kind kind = flags == 0   ? HOST_OPEN_TO_READ
                             : flags == 1 ? HOST_OPEN_TO_REPLACE
                                          : HOST_OPEN_TO_APPEND;
    stop = process_ask(process, (struct request){kind, .name = buffer_string(name)});
    if (stop)
        return stop;
    if (process->reply.number < 0)
        return fail_to_open(process, buffer_text(name), refusal(process, kind), true);

    uint32_t descriptor = free_descriptor(process);
    struct open_file file = {keep_name(process, buffer_text(name)), .writing = flags != 0};
    process->state.files[descriptor - FIRST_FILE] = file;
    return file.name ? give(process, REG_V0, descriptor) : STOP_NO_MEMORY;
}

enum stop serve_read(struct process *process)
{
    uint32_t descriptor = argument(process, REG_A0);
    int32_t wanted = (int32_t)argument(process, REG_A2);
    struct open_file *file = file_of(process, descriptor);
    if (wanted < 0 || (descriptor != 0 && (!file || file->writing)))
        return fail_to_transfer(process);
    if (wanted == 0)
        return give(process, REG_V0, 0);

    size_t most = wanted < MAX_READ_BYTES ? (size_t)wanted : MAX_READ_BYTES;
    enum stop stop =
        file ? process_ask(process, (struct request){HOST_READ_FILE, .name = file->name,
                                                     .offset = file->offset, .amount = most})
             : console_read(process, HOST_READ_BYTES, most);
    if (stop || process->reply.number < 0)
        return stop ? stop : give(process, REG_V0, FAILED);
    struct text bytes = buffer_text(&process->reply.bytes);
    if (file)
        file->offset += bytes.size;
    stop = guest_write(process, argument(process, REG_A1), bytes);
    return stop ? stop : give(process, REG_V0, (uint32_t)bytes.size);
}

enum stop serve_write(struct process *process)
{
    uint32_t descriptor = argument(process, REG_A0);
    int32_t size = (int32_t)argument(process, REG_A2);
    if (size < 0)
        return fail_to_transfer(process);
    struct buffer *bytes = scratch_text(process);
    enum stop stop = guest_read(process, argument(process, REG_A1), (size_t)size, bytes);
    if (stop)
        return stop;

    struct request request = {.bytes = buffer_text(bytes)};
    const struct open_file *file = file_of(process, descriptor);
    if (descriptor == 1 || descriptor == 2) {
        request.kind = descriptor == 1 ? HOST_PRINT : HOST_PRINT_ERROR;
        stop = console_finish_character(process);
    } else if (file && file->writing) {
        request.kind = HOST_WRITE_FILE;
        request.name = file->name;
    } else {
        return fail_to_transfer(process);
    }
    stop = stop ? stop : process_send(process, &request);
    return stop ? stop : give(process, REG_V0, process->reply.number < 0 ? FAILED : (uint32_t)size);
}

enum stop serve_close(struct process *process)
{
    struct open_file *file = file_of(process, argument(process, REG_A0));
    if (!file)
        return STOP_NONE;
    enum stop stop = process_ask(process, (struct request){HOST_CLOSE_FILE, .name = file->name});
    if (!stop)
        file->name = NULL;
    return stop;
}
