/* The services for files. The Host knows files by name; descriptors and positions are kept here,
 * so that they go back with a snapshot. */
#include "system/services.h"

#include <stdio.h>

enum {
    MAX_NAME_BYTES = 4096,
    MAX_READ_BYTES = 1 << 24,
};

/* Linux's flags, which are what SPIM passes on there. */
enum {
    OPEN_ACCESS = 0x3,
    OPEN_READ = 0x0,
    OPEN_WRITE = 0x1,
    OPEN_BOTH = 0x2,
    OPEN_CREATE = 0x40,
    OPEN_EXCLUSIVE = 0x80,
    OPEN_TRUNCATE = 0x200,
    OPEN_APPEND = 0x400,

    MODE_BITS = 0777,
    MODE_OWNER_READS_AND_WRITES = 0600,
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
    bool as_mars = !dialect_of(process)->posix_files;
    if (as_mars && flags > 1 && flags != 9)
        return "$a1 must be 0 to read, 1 to write or 9 to append";
    if (name.size > MAX_NAME_BYTES)
        return "the name is too long";
    for (uint32_t i = 0; as_mars && i < MAX_FILES; i++) {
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

/* Has the Host open `name`, and gives the program a descriptor for it, or -1. */
static enum stop open_with(struct process *process, struct request request, struct open_file file)
{
    struct text name = text_of(request.name);
    enum stop stop = process_ask(process, request);
    if (stop)
        return stop;
    if (process->reply.number < 0)
        return fail_to_open(process, name, refusal(process, request.kind), true);
    uint32_t descriptor = free_descriptor(process);
    file.name = keep_name(process, name);
    process->state.files[descriptor - FIRST_FILE] = file;
    return file.name ? give(process, REG_V0, descriptor) : STOP_NO_MEMORY;
}

static enum stop open_as_mars(struct process *process, const char *name, uint32_t flags)
{
    struct request request = {HOST_OPEN_TO_READ, .name = name};
    if (flags != 0)
        request.kind = flags == 1 ? HOST_OPEN_TO_REPLACE : HOST_OPEN_TO_APPEND;
    struct open_file file = {.reading = flags == 0, .writing = flags != 0, .appending = true};
    return open_with(process, request, file);
}

/* A Host creates whatever it opens to write, so it is first asked whether the file is there. */
static enum stop open_as_posix(struct process *process, const char *name, uint32_t flags)
{
    struct request request = {HOST_OPEN_TO_READ, .name = name};
    uint32_t access = flags & OPEN_ACCESS;
    struct open_file file = {.reading = access == OPEN_READ || access == OPEN_BOTH,
                             .writing = access == OPEN_WRITE || access == OPEN_BOTH,
                             .appending = flags & OPEN_APPEND};
    if (!file.writing && !(flags & (OPEN_CREATE | OPEN_TRUNCATE)))
        return open_with(process, request, file);

    if (!(flags & OPEN_CREATE) || flags & OPEN_EXCLUSIVE) {
        enum stop stop = process_ask(process, request);
        if (stop)
            return stop;
        bool exists = process->reply.number >= 0;
        if (exists && flags & OPEN_CREATE)
            return fail_to_open(process, text_of(name), "it exists already", false);
        if (!exists && !(flags & OPEN_CREATE))
            return fail_to_open(process, text_of(name),
                                "there is no such file, and $a1 lacks the flag 0x40 to create one",
                                false);
    }
    request.kind = flags & OPEN_TRUNCATE ? HOST_OPEN_TO_REPLACE : HOST_OPEN_TO_APPEND;
    request.mode = (argument(process, REG_A2) & MODE_BITS) | MODE_OWNER_READS_AND_WRITES;
    return open_with(process, request, file);
}

enum stop serve_open(struct process *process)
{
    struct buffer *guest_name = scratch_text(process), *name = &process->output;
    enum stop stop = guest_read_string(process, argument(process, REG_A0), guest_name);
    if (stop)
        return stop;
    buffer_truncate(name, 0);
    guest_text_for_world(process, name, buffer_text(guest_name));

    uint32_t flags = argument(process, REG_A1);
    const char *obstacle = obstacle_to_open(process, buffer_text(name), flags);
    if (obstacle)
        return fail_to_open(process, buffer_text(name), obstacle, false);
    if (dialect_of(process)->posix_files)
        return open_as_posix(process, buffer_string(name), flags);
    return open_as_mars(process, buffer_string(name), flags);
}

enum stop serve_read(struct process *process)
{
    uint32_t descriptor = argument(process, REG_A0);
    int32_t wanted = (int32_t)argument(process, REG_A2);
    struct open_file *file = file_of(process, descriptor);
    if (wanted < 0 || (descriptor != 0 && (!file || !file->reading)))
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
    struct open_file *file = file_of(process, descriptor);
    if (descriptor == 1 || descriptor == 2) {
        request.kind = descriptor == 1 ? HOST_PRINT : HOST_PRINT_ERROR;
        stop = console_finish_character(process);
    } else if (file && file->writing) {
        request.kind = file->appending ? HOST_WRITE_FILE : HOST_OVERWRITE_FILE;
        request.offset = file->offset;
        request.name = file->name;
    } else {
        return fail_to_transfer(process);
    }
    stop = stop ? stop : process_send(process, &request);
    if (stop || process->reply.number < 0)
        return stop ? stop : give(process, REG_V0, FAILED);
    if (file)
        file->offset += (uint32_t)size;
    return give(process, REG_V0, (uint32_t)size);
}

enum stop serve_close(struct process *process)
{
    uint32_t descriptor = argument(process, REG_A0);
    struct open_file *file = file_of(process, descriptor);
    if (file) {
        enum stop stop =
            process_ask(process, (struct request){HOST_CLOSE_FILE, .name = file->name});
        if (stop)
            return stop;
        file->name = NULL;
    }
    if (!dialect_of(process)->posix_files)
        return STOP_NONE;
    return give(process, REG_V0, file || descriptor < FIRST_FILE ? 0 : FAILED);
}
