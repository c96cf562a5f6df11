/* A program at run time: a machine, and the services behind its syscalls. Run it, observe it and
 * take snapshots of it through its machine; a snapshot holds the state of the services too. */
#ifndef PHOBOS_SYSTEM_PROCESS_H
#define PHOBOS_SYSTEM_PROCESS_H

#include "system/devices/options.h"
#include "system/journal.h"
#include "system/random.h"

struct process_options {
    const char *const *arguments; /* the program's own, borrowed only by process_new */
    size_t argument_count;
    const char *program_name;       /* likewise; only some dialects pass these two */
    const char *const *environment; /* NULL, or strings that end with it */

    bool announces_exceptions; /* on the error stream, in spim's words */

    /* Where MARS's command line and the native commands differ. */
    bool read_char_takes_line;
    bool utf8_text; /* text above U+00FF is UTF-8 in memory, and passes to and from the console */

    /* A person is typing: a mistyped number is asked for again unless the program has a handler. */
    bool interactive;

    /* Whether the Host serves HOST_NOTE and HOST_DIALOG. If not, notes are silent, and dialogs are
     * asked on the console. */
    bool sounds, dialogs;

    /* Fixes the random streams that the program does not seed, and makes the clock virtual. */
    bool seeded;
    uint64_t seed;

    /* What random_int and random_range return first, borrowed for the life of the process. */
    const int32_t *random_numbers;
    size_t random_number_count;

    uint64_t most_work; /* bytes that syscalls may handle in all before STOP_LIMIT; 0 for any */

    struct device_options devices;
};

/* The two presets. */
struct process_options process_options_native(void);
struct process_options process_options_mars(void);

/* Why the latest TRAP_SYSCALL was raised. */
struct failure {
    enum failure_kind {
        FAILURE_UNKNOWN_SERVICE,
        FAILURE_INPUT_ENDED,
        FAILURE_BAD_INPUT,
        FAILURE_BAD_ARGUMENT,
        FAILURE_HEAP_FULL,
    } kind;
    char text[200]; /* one printable line; empty if a handler hears of the failure */
};

/* An open that gave -1. */
struct failed_open {
    uint32_t pc;
    char name[200];   /* or its end, after "..." */
    char reason[80];  /* a phrase */
    bool refused;     /* by the Host, so the name is what to look at */
    uint32_t used_by; /* the number of the latest service that was given -1 since, or 0 */
};

enum {
    FIRST_FILE = 3,
    MAX_FILES = 29,
    MOST_NOTED_FAULTS = 3,
};

/* What the services remember. */
struct system_state {
    int32_t exit_status; /* 0 unless exit2 gave one */
    uint32_t heap_end;
    uint64_t work;
    uint64_t slept_ms;
    uint64_t waited_step; /* the latest to sleep, read the clock or use a device, counted from 1 */
    uint32_t later_calls; /* that the `caller` has made */
    uint64_t call_step;   /* at which the latest of them began */
    struct failure failure;
    uint32_t faulty_pcs[MOST_NOTED_FAULTS]; /* the first that the default handler ignored, then 0 */
    struct failed_open failed_open;         /* the latest; its reason is empty if there was none */

    /* The conversation with the Host, which a refused exchange leaves as it found it. */
    struct conversation {
        uint64_t requests; /* the serial number of the next one */
        uint64_t input_offset;
        bool after_cr;      /* so that an LF coming next is part of the same line end */
        bool after_char;    /* so that a line end coming next is not an empty line */
        char unfinished[4]; /* output that may be the start of a UTF-8 character */
        uint8_t unfinished_size;
    } talk;

    struct open_file {
        const char *name; /* NULL if the descriptor is free */
        bool reading, writing, appending;
        uint64_t offset;
    } files[MAX_FILES];

    struct random_streams random;
};

struct process {
    struct observer keeper; /* puts `state` into the machine's snapshots */
    struct machine *machine;
    struct process_options options;
    struct system_state state;
    struct devices *devices; /* or NULL */
    struct request refused;  /* the one behind STOP_WAITING; only its kind and amount last */

    /* If `gave` is set, it hears of each block that sbrk gives. */
    struct heap_listener {
        void *context;
        void (*gave)(void *context, uint32_t address, uint32_t size);
    } heap_listener;

    /* If `begins` is set, it hears of each syscall before it is served, and again if it resumes. */
    struct syscall_listener {
        void *context;
        void (*begins)(void *context, const struct machine *machine);
    } syscall_listener;

    /* If `ignores` is set, it hears that the default handler is about to pass over the machine's
     * fault, once for each of the first few places. */
    struct fault_listener {
        void *context;
        void (*ignores)(void *context);
    } fault_listener;

    /* If `call_next` is set, it may call a function when the program leaves its code. */
    struct process_caller {
        void *context;
        bool (*call_next)(void *context, struct process *process);
    } caller;

    /* The rest belongs to this folder. */
    struct journal answered; /* the Host, behind its replies to the exchange in progress */
    struct reply reply;
    struct buffer text, output; /* scratch */
    struct map file_names;
    struct arena arena;
};

/* Loads `program` and its arguments. The program and the Host are borrowed. NULL when out of
 * memory, or if the arguments do not fit on the stack. */
struct process *process_new(const struct program *program, const struct process_options *options,
                            struct host *host);
void process_free(struct process *process);

/* machine_run, except that output held back as half a character is printed if the program ends. */
enum stop process_run(struct process *process, uint64_t step_limit);

/* Whether the program has ended by returning from a `main` that was called. */
static inline bool process_has_returned(const struct process *process)
{
    const struct machine *machine = process->machine;
    uint32_t link = machine->program->entry_link;
    return link && machine->now.pc == link && !machine_is_filled(machine, link);
}

/* Carries out `exchange`, such as a syscall, which may make several requests. After a refusal
 * call this again for the same one: it starts over, but what it had done reaches neither the Host
 * nor the observers twice. */
enum stop process_exchange(struct process *process, enum stop (*exchange)(struct process *));

/* Within an exchange, sends a request to the Host, numbering it. The answer is in `reply`. */
enum stop process_send(struct process *process, struct request *request);

/* The same. It is inline because copying a request that has just been built stalls the processor.
 */
static inline enum stop process_ask(struct process *process, struct request request)
{
    return process_send(process, &request);
}

/* How many requests of the run have been answered, those of an unfinished exchange included. */
static inline uint64_t process_requests_answered(const struct process *process)
{
    return process->machine->resuming ? process->answered.count : process->state.talk.requests;
}

enum {
    VIRTUAL_STEPS_PER_MS = 1000
};

/* How long the program has run by the virtual clock, in steps; sleeping counts as steps too. */
static inline uint64_t process_virtual_steps(const struct process *process)
{
    return process->machine->now.steps + process->state.slept_ms * VIRTUAL_STEPS_PER_MS;
}

/* Appends the machine's latest fault as a phrase, such as "arithmetic overflow". */
void process_describe_fault(struct buffer *out, const struct process *process);

#endif
