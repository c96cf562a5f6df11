/* The helpers of every service, and the services for memory, time and ending. */
#include "system/services.h"

#include "support/bytes.h"
#include "system/devices/devices.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    MOST_MIDI_VALUE = 127,

    /* What MARS plays for a value that is out of range. */
    DEFAULT_PITCH = 60,
    DEFAULT_INSTRUMENT = 0,
    DEFAULT_VOLUME = 100,
    DEFAULT_NOTE_MS = 1000,
};

#define VIRTUAL_EPOCH_MS UINT64_C(1577836800000) /* the start of 2020 */

double double_argument(const struct process *process)
{
    uint64_t high = argument(process, REG_F12 + 1);
    return double_from_bits(high << 32 | argument(process, REG_F12));
}

enum stop give_double(struct process *process, double value)
{
    uint64_t bits = double_to_bits(value);
    give(process, REG_F0 + 1, (uint32_t)(bits >> 32));
    return give(process, REG_F0, (uint32_t)bits);
}

enum stop give_real(struct process *process, double value, bool single)
{
    return single ? give(process, REG_F0, float_to_bits((float)value))
                  : give_double(process, value);
}

void guest_text_for_world(const struct process *process, struct buffer *out, struct text bytes)
{
    if (dialect_of(process)->raw_bytes)
        buffer_add_text(out, bytes);
    else
        text_from_guest(out, bytes, process->options.utf8_text);
}

enum stop service_fail(struct process *process, enum failure_kind kind, const char *format, ...)
{
    struct failure *failure = &process->state.failure;
    failure->kind = kind;
    failure->text[0] = '\0';
    /* Nobody will read the text if a handler hears of the failure, and a loop may fail often. */
    if (machine_has_handler(process->machine) && !dialect_of(process)->fatal_services)
        return machine_trap(process->machine, TRAP_SYSCALL);
    va_list args;
    va_start(args, format);
    vsnprintf(failure->text, sizeof failure->text, format, args);
    va_end(args);
    return machine_trap(process->machine, TRAP_SYSCALL);
}

struct buffer *scratch_text(struct process *process)
{
    buffer_truncate(&process->text, 0);
    return &process->text;
}

static enum stop read_bytes(struct process *process, uint32_t address, size_t most, bool to_nul,
                            struct buffer *out)
{
    for (size_t done = 0; done < most;) {
        uint32_t next = address + (uint32_t)done, word;
        struct text part = text_slice(machine_plain_bytes(process->machine, next), 0, most - done);
        char byte;
        if (part.size == 0) {
            enum stop stop = machine_load(process->machine, next, 1, &word);
            if (stop)
                return stop;
            byte = (char)word;
            part = (struct text){&byte, 1};
        }
        const char *nul = to_nul ? memchr(part.data, 0, part.size) : NULL;
        if (nul)
            part.size = (size_t)(nul - part.data);
        buffer_add_text(out, part);
        process->state.work += part.size;
        if (nul)
            break;
        done += part.size;
    }
    return STOP_NONE;
}

enum stop guest_read_string(struct process *process, uint32_t address, struct buffer *out)
{
    return read_bytes(process, address, UINT32_MAX, true, out);
}

enum stop guest_read(struct process *process, uint32_t address, size_t size, struct buffer *out)
{
    return read_bytes(process, address, size, false, out);
}

enum stop guest_write(struct process *process, uint32_t address, struct text bytes)
{
    enum stop stop = STOP_NONE;
    for (size_t i = 0; !stop && i < bytes.size; i++)
        stop = machine_store(process->machine, address + (uint32_t)i, 1, (uint8_t)bytes.data[i]);
    return stop;
}

enum stop guest_write_line(struct process *process, uint32_t address, int32_t size,
                           struct text line)
{
    if (size <= 0)
        return STOP_NONE;
    struct buffer *bytes = scratch_text(process);
    text_to_guest(bytes, line, process->options.utf8_text);
    buffer_add_char(bytes, '\n');
    buffer_truncate(bytes, (size_t)size - 1);
    buffer_add_char(bytes, '\0');
    return guest_write(process, address, buffer_text(bytes));
}

static enum stop shrink_heap(struct process *process, uint32_t size)
{
    uint32_t end = process->state.heap_end, used = end - process->machine->program->map.heap_base;
    process->state.heap_end -= size < used ? size : used;
    return give(process, REG_V0, end);
}

enum stop serve_sbrk(struct process *process)
{
    int32_t size = (int32_t)argument(process, REG_A0);
    bool exact = dialect_of(process)->exact_sbrk;
    if (size < 0 && exact)
        return shrink_heap(process, -(uint32_t)size);
    if (size < 0)
        return service_fail(process, FAILURE_BAD_ARGUMENT,
                            "sbrk was asked for %" PRId32 " bytes, and cannot give memory back",
                            size);
    /* In MARS the heap must end below the last address of its region. */
    uint32_t start = process->state.heap_end;
    uint32_t last = process->machine->program->map.regions[REGION_DATA].last;
    uint64_t end = (uint64_t)start + (uint32_t)size;
    if (!exact)
        end = (end + 3) & ~UINT64_C(3);
    if (end > last)
        return service_fail(process, FAILURE_HEAP_FULL,
                            "sbrk was asked for %" PRId32 " bytes, and the heap has %" PRIu32
                            " left",
                            size, start < last ? (last - start) & ~3U : 0);
    process->state.heap_end = (uint32_t)end;
    if (process->heap_listener.gave)
        process->heap_listener.gave(process->heap_listener.context, start, (uint32_t)size);
    return give(process, REG_V0, start);
}

enum stop serve_exit(struct process *process)
{
    (void)process;
    return STOP_EXIT;
}

enum stop serve_exit2(struct process *process)
{
    process->state.exit_status = (int32_t)argument(process, REG_A0);
    return STOP_EXIT;
}

enum stop serve_time(struct process *process)
{
    uint64_t now_ms;
    if (process->options.seeded) {
        /* It starts at a time of the seed's choosing, since many programs seed from the clock. */
        now_ms = VIRTUAL_EPOCH_MS + (uint32_t)process->options.seed +
                 process_virtual_steps(process) / VIRTUAL_STEPS_PER_MS;
    } else {
        enum stop stop = process_ask(process, (struct request){HOST_CLOCK});
        if (stop)
            return stop;
        now_ms = (uint64_t)process->reply.number;
    }
    give(process, REG_A1, (uint32_t)(now_ms >> 32));
    return give(process, REG_A0, (uint32_t)now_ms);
}

static enum stop wait_for(struct process *process, int32_t ms)
{
    if (ms <= 0)
        return STOP_NONE;
    enum stop stop = process_ask(process, (struct request){HOST_SLEEP, .amount = (size_t)ms});
    if (stop)
        return stop;
    process->state.slept_ms += (uint32_t)ms;
    if (process->devices)
        devices_after_sleep(process->devices);
    return STOP_NONE;
}

enum stop serve_sleep(struct process *process)
{
    return wait_for(process, (int32_t)argument(process, REG_A0));
}

static uint8_t midi_argument(const struct process *process, enum reg reg, uint8_t usual)
{
    uint32_t value = argument(process, reg);
    return value <= MOST_MIDI_VALUE ? (uint8_t)value : usual;
}

static int32_t note_duration_ms(const struct process *process)
{
    int32_t ms = (int32_t)argument(process, REG_A1);
    return ms < 0 ? DEFAULT_NOTE_MS : ms;
}

enum stop serve_midi(struct process *process)
{
    if (!process->options.sounds)
        return STOP_NONE;
    struct note note = {
        .pitch = midi_argument(process, REG_A0, DEFAULT_PITCH),
        .instrument = midi_argument(process, REG_A2, DEFAULT_INSTRUMENT),
        .volume = midi_argument(process, REG_A3, DEFAULT_VOLUME),
        .duration_ms = note_duration_ms(process),
    };
    return process_ask(process, (struct request){HOST_NOTE, .note = note});
}

enum stop serve_midi_wait(struct process *process)
{
    enum stop stop = serve_midi(process);
    return stop ? stop : wait_for(process, note_duration_ms(process));
}
