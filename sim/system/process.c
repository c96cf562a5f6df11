#include "system/devices/devices.h"
#include "system/services.h"

#include <inttypes.h>

/* A few milliseconds' worth of syscalls. */
enum {
    POLL_REQUESTS = 1 << 12,
    POLL_WORK = 1 << 17,
};

struct process_options process_options_native(void)
{
    return (struct process_options){.utf8_text = true};
}

struct process_options process_options_mars(void)
{
    return (struct process_options){.read_char_takes_line = true};
}

static bool copy_state(struct system_state *to, const struct system_state *from)
{
    struct random_streams streams = to->random;
    if (!random_streams_copy(&streams, &from->random))
        return false;
    *to = *from;
    to->random = streams;
    return true;
}

static void discard_state(struct observer *self, void *saved)
{
    (void)self;
    random_streams_free(&((struct system_state *)saved)->random);
    free(saved);
}

static void *save_state(struct observer *self, size_t *size)
{
    const struct system_state *state = &((struct process *)self)->state;
    struct system_state *saved = calloc(1, sizeof *saved);
    if (!saved || !copy_state(saved, state)) {
        free(saved);
        return NULL;
    }
    *size = sizeof *saved + saved->random.slot_count * sizeof *saved->random.slots;
    return saved;
}

static bool restore_state(struct observer *self, const void *saved)
{
    return copy_state(&((struct process *)self)->state, saved);
}

static ALWAYS_INLINE enum stop carry_out(struct process *process,
                                         enum stop (*exchange)(struct process *))
{
    struct conversation talk = process->state.talk;
    uint64_t work = process->state.work;
    if (!process->machine->resuming)
        journal_restart(&process->answered, talk.requests);
    enum stop stop = exchange(process);
    process->machine->resuming = stop_is_refusal(stop);
    if (process->machine->resuming) {
        process->state.talk = talk;
        process->state.work = work;
    }
    return process->answered.full ? STOP_NO_MEMORY : stop;
}

enum stop process_exchange(struct process *process, enum stop (*exchange)(struct process *))
{
    return carry_out(process, exchange);
}

static enum stop on_syscall(void *context)
{
    struct process *process = context;
    uint64_t requests = process->state.talk.requests, work = process->state.work;
    if (process->syscall_listener.begins)
        process->syscall_listener.begins(process->syscall_listener.context, process->machine);
    enum stop stop = carry_out(process, syscall_serve);
    if (stop_is_refusal(stop))
        return stop;
    if (process->text.failed || process->output.failed)
        return STOP_NO_MEMORY;
    if (process->options.most_work && process->state.work > process->options.most_work)
        return STOP_LIMIT;
    /* The machine polls by its steps, and a syscall is one step however long it takes. */
    if (process->state.talk.requests / POLL_REQUESTS != requests / POLL_REQUESTS ||
        process->state.work / POLL_WORK != work / POLL_WORK)
        machine_poll_now(process->machine);
    return stop;
}

static enum stop on_poll(void *context)
{
    struct process *process = context;
    struct host *host = process->answered.world;
    enum stop stop = host->serve(host, &(struct request){HOST_TICK}, &process->reply);
    if (stop == STOP_WAITING)
        process->refused = (struct request){HOST_TICK};
    return stop;
}

static bool on_leaving(void *context)
{
    struct process *process = context;
    return process->caller.call_next && process->caller.call_next(process->caller.context, process);
}

struct process *process_new(const struct program *program, const struct process_options *options,
                            struct host *host)
{
    struct process *process = calloc(1, sizeof *process);
    if (!process)
        return NULL;
    process->keeper =
        (struct observer){.save = save_state, .restore = restore_state, .discard = discard_state};
    process->answered = journal_make(host, SIZE_MAX);
    process->options = *options;
    process->state.heap_end = program->map.heap_base;
    struct environment environment = {process, on_syscall, on_poll, on_leaving};
    if (program->dialect->default_handler || program->dialect->fatal_services)
        environment.fault = exceptions_hear;
    /* A Bitmap Display may lie anywhere, and in a compact map the stack is part of the data. */
    if (program->dialect->data_ends_at_heap && !options->devices.has_bitmap &&
        !program->map.compact)
        environment.data_end = &process->state.heap_end;
    process->machine = machine_new(program, environment);
    if (!process->machine || !arguments_push(process)) {
        process_free(process);
        return NULL;
    }
    machine_attach(process->machine, &process->keeper);
    if (devices_are_wanted(&options->devices)) {
        process->devices = devices_new(process, &options->devices);
        if (!process->devices) {
            process_free(process);
            return NULL;
        }
    }
    return process;
}

void process_free(struct process *process)
{
    if (!process)
        return;
    machine_free(process->machine);
    devices_free(process->devices);
    random_streams_free(&process->state.random);
    journal_free(&process->answered);
    buffer_free(&process->reply.bytes);
    buffer_free(&process->text);
    buffer_free(&process->output);
    map_free(&process->file_names);
    arena_free(&process->arena);
    free(process);
}

enum stop process_run(struct process *process, uint64_t step_limit)
{
    enum stop stop = machine_run(process->machine, step_limit);
    if (!stop_is_final(stop))
        return stop;
    if (process_has_returned(process) && dialect_of(process)->start_up.exits_with_result)
        process->state.exit_status = (int32_t)process->machine->reg[REG_V0];
    enum stop flushed = process_exchange(process, console_finish_character);
    return stop_is_final(flushed) || flushed == STOP_WAITING ? flushed : stop;
}

enum stop process_send(struct process *process, struct request *request)
{
    struct reply *reply = &process->reply;
    reply->number = 0;
    buffer_truncate(&reply->bytes, 0);
    request->serial = process->state.talk.requests;
    if (request->serial == process->answered.count)
        process->machine->resuming = false; /* this is where it had to wait */
    enum stop stop = process->answered.host.serve(&process->answered.host, request, reply);
    if (stop == STOP_WAITING)
        process->refused = *request;
    if (stop)
        return stop;
    if (request->kind == HOST_SLEEP || request->kind == HOST_CLOCK)
        process->state.waited_step = process->machine->now.steps + 1;
    process->state.talk.requests++;
    process->state.work += request->bytes.size + reply->bytes.size;
    return reply->bytes.failed ? STOP_NO_MEMORY : STOP_NONE;
}

/* The service that the instruction at pc asks for, or NULL if it is no syscall. */
static const struct syscall_info *service_at_pc(const struct machine *machine)
{
    uint32_t word = 0;
    machine_peek(machine, machine->now.pc, &word, sizeof word);
    return isa_decode(word) == INSN_SYSCALL ? syscall_find(machine->reg[REG_V0]) : NULL;
}

static void describe_access(struct buffer *out, const struct machine *machine)
{
    const struct program *program = machine->program;
    const struct fault *fault = &machine->now.fault;
    const struct syscall_info *service = service_at_pc(machine);
    if (service)
        buffer_printf(out, "%s ", service->name);
    const char *thing = fault->size == 1   ? "byte"
                        : fault->size == 2 ? "halfword"
                        : fault->size == 4 ? "word"
                                           : "double";
    buffer_printf(out, "cannot %s a %s at 0x%08" PRIx32 ", which is ",
                  fault->store ? "store" : "load", thing, fault->address);
    if (fault->trap == TRAP_MISALIGNED)
        buffer_printf(out, "not a multiple of %" PRIu32, fault->size);
    else if (!region_is_text(memory_map_region(&program->map, fault->address)))
        buffer_add_string(out, "outside the program's memory");
    else
        buffer_add_string(out, "in the program's code");
}

void process_describe_fault(struct buffer *out, const struct process *process)
{
    static const char *const phrases[] = {
        [TRAP_OVERFLOW] = "arithmetic overflow",
        [TRAP_BREAK] = "a break instruction ran, as one does on dividing by zero",
        [TRAP_CONDITION] = "the condition of a trap instruction holds",
        [TRAP_UNDEFINED] = "this word is not an instruction",
        [TRAP_ODD_REGISTER] = "a double needs an even-numbered register",
        [TRAP_INTERRUPT] = "an interrupt came, and the program has no exception handler",
    };
    const struct fault *fault = &process->machine->now.fault;
    if (fault->trap == TRAP_MISALIGNED || fault->trap == TRAP_BAD_ADDRESS)
        describe_access(out, process->machine);
    else if (fault->trap == TRAP_BAD_JUMP)
        buffer_printf(out, "jumped to 0x%08" PRIx32 ", where there is no code", fault->pc);
    else if (fault->trap == TRAP_SYSCALL)
        buffer_add_string(out, process->state.failure.text);
    else
        buffer_add_string(out, phrases[fault->trap]);
}
