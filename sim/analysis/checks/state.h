/* What the files of this folder share.
 *
 *   follow.c      carries tags through each instruction
 *   quick/        does the same, and runs the program too, for as long as nothing is suspect
 *   arguments.c   carries tags through each syscall
 *   convention.c  follows calls, and judges each return
 *   findings.c    puts what those find into words
 *   stores.c      traces a value that came back from memory to its store
 *   formats.c     finds integers and floats that are taken for each other
 *   services.c    finds arguments that do not suit their syscall */
#ifndef PHOBOS_ANALYSIS_CHECKS_STATE_H
#define PHOBOS_ANALYSIS_CHECKS_STATE_H

#include "analysis/checks/checks.h"
#include "analysis/checks/objects.h"
#include "analysis/explain/message.h"
#include "system/syscalls.h"

/* An instruction that moved a whole register to or from memory. Zeroed, there was none. */
struct movement {
    uint32_t pc, address;
};

/* A call that has not returned. */
struct activation {
    struct frame call;
    uint32_t first_change;      /* the first of its changes */
    uint32_t drift;             /* as it was at the call */
    uint32_t lowest_sp;         /* the caller's */
    struct movement saved_link; /* the caller's latest store of $ra */
};

/* A register as it was before a call first wrote it. A return looks only at these, so it costs in
 * proportion to what the function did. */
struct change {
    uint32_t value;
    uint32_t writer, owner; /* as they were */
    uint32_t pc;            /* of that first write */
    struct movement saved;  /* the latest store of the register before it */
    uint8_t reg;
    bool was_unset;
    bool updated; /* the write read the register too, so the function meant to work on it */
};

enum {
    MAX_FAILED_OPENS = 8
};

/* All that a snapshot can copy as it is. */
struct knowledge {
    uint32_t tag[REG_COUNT + 1];
    uint32_t writer[REG_COUNT + 1]; /* the instruction that last wrote each register */

    /* The depth of the innermost call with a change for each register; NEVER_OWNED for those that
     * the convention leaves free. */
    uint32_t owner[REG_COUNT + 1];

    struct movement loaded[REG_COUNT + 1], saved[REG_COUNT + 1]; /* the latest of each register */

    uint32_t stored_to[REG_COUNT + 1]; /* the latest address that each register was the base of */
    bool cursor[REG_COUNT + 1];        /* a call has moved it along what that call wrote */

    uint32_t depth;       /* the count of the activations */
    uint64_t forgotten;   /* outer ones that were dropped because there were too many */
    uint32_t lowest_sp;   /* that the innermost call has had */
    uint32_t drift;       /* the sum of the errors in $sp that have been reported */
    uint32_t pc;          /* of the latest instruction */
    uint32_t returned_to; /* by the latest return */

    /* A call or a jump through a register, until it has taken effect. */
    struct transfer {
        enum {
            TRANSFER_NONE,
            TRANSFER_CALL,
            TRANSFER_JUMP,
            TRANSFER_RETURN
        } kind;
        uint32_t pc, target;
    } transfer;

    /* The syscall under way, as it was asked for. */
    struct service_call {
        uint32_t pc, number, a0, f12;
    } service;

    struct failed_open failed_opens[MAX_FAILED_OPENS]; /* the latest first */

    uint32_t overwritten; /* the tag of the pointer that last stored outside its object */
    uint32_t finding_count;
};

#define NEVER_OWNED UINT32_MAX

enum number_type {
    NUMBER_NONE,
    NUMBER_WORD,
    NUMBER_SINGLE,
    NUMBER_DOUBLE,
};

/* What an instruction of floating-point arithmetic takes, and the tags of the one or two registers
 * that it writes. Any other takes NUMBER_NONE. */
struct signature {
    enum number_type takes;
    uint16_t result_tags[2];
};

/* User text as the quick loop runs it. */
struct quick_code {
    uint32_t first, count; /* the address of the first word, and the number of words */
    struct quick_op *ops;  /* one more than there are words */
};

struct checks {
    struct observer observer;
    struct knowledge known;
    VEC(struct activation) activations;
    VEC(struct change) changes; /* its items are never NULL */
    struct objects objects;

    struct process *process;
    struct machine *machine;
    const struct program *program;
    struct check_options options;
    struct diagnostics *findings;
    struct range blank_stack; /* the part that was unwritten at the start */
    uint32_t heap_first;      /* likewise, up to the heap's end */
    bool reads_argument_list; /* it seems, from $a1 */
    struct signature signatures[INSN_COUNT + 1];
    uint8_t roles[REG_COUNT + 1]; /* of each register; see convention.c */
    struct quick_code code;
    struct shadow shadow;
    struct shadow stores; /* for each word, what last wrote to it; see remember_store */
};

/* follow.c. The observer has `after` and `access` only while it needs them. */
void follow_before(struct observer *self, struct machine *machine, const struct decoded *insn);
void follow_after(struct observer *self, struct machine *machine, const struct decoded *insn);

/* The tag that a load of up to a word at `pc` gives. */
uint32_t follow_load(struct checks *checks, uint32_t pc, uint32_t address, uint32_t size);
void follow_store(struct checks *checks, uint32_t address, uint32_t size, uint32_t tag);

/* quick/loop.c. Starting is false when out of memory; the other two are the observer's. */
bool quick_start(struct checks *checks);
void quick_run(struct observer *self, struct machine *machine);
void quick_note_breakpoint(struct observer *self, uint32_t address);

/* arguments.c */
void arguments_check(struct checks *checks, const struct decoded *syscall);
void arguments_finish(struct checks *checks);

/* formats.c. Each check reports if `reg`, which is about to be used, is of another type. */
void formats_start(struct checks *checks);
void formats_check_float(struct checks *checks, unsigned reg, enum number_type wanted);
void formats_check_integer(struct checks *checks, unsigned reg);
void formats_check_arithmetic(struct checks *checks, const struct decoded *insn, unsigned reg);

/* services.c. `before` is the syscall that came before the one under way. */
void services_check(struct checks *checks, const struct syscall_info *info,
                    struct service_call before);
void services_finish(struct checks *checks, const struct syscall_info *info);

/* stores.c. Notes the store that `reg` has its value from, if it was loaded and that is known. */
void stores_note(struct checks *checks, struct message *message, unsigned reg);

/* Notes why a load did not bring back what `reg` held at the call. Returns whether the load is
 * right, because it matches `save` and something else has stored there since. */
bool stores_note_reload(struct checks *checks, struct message *message, unsigned reg,
                        struct movement save);

/* convention.c */
void convention_start(struct checks *checks);
void convention_assume_call(struct checks *checks, struct frame call);
void convention_call(struct checks *checks); /* these two take the known `transfer` */
void convention_jump(struct checks *checks);
void convention_note_change(struct checks *checks, const struct decoded *insn, unsigned reg,
                            uint32_t old_value);

/* The transfer that was waiting, if there is one, has taken effect. */
static ALWAYS_INLINE void finish_transfer(struct checks *checks)
{
    if (checks->known.transfer.kind == TRANSFER_CALL)
        convention_call(checks);
    else if (checks->known.transfer.kind != TRANSFER_NONE)
        convention_jump(checks);
    checks->known.transfer.kind = TRANSFER_NONE;
}

/* `insn` replaces the `old_value` of `reg` with one tagged `tag`. */
static ALWAYS_INLINE void replace_register(struct checks *checks, const struct decoded *insn,
                                           unsigned reg, uint32_t old_value, uint32_t tag)
{
    struct knowledge *known = &checks->known;
    if (UNLIKELY(known->owner[reg] < known->depth))
        convention_note_change(checks, insn, reg, old_value);
    known->tag[reg] = tag;
    known->writer[reg] = insn->address;
}

/* Call before `insn` writes `reg` with a value tagged `tag`. */
static ALWAYS_INLINE void write_register(struct checks *checks, const struct decoded *insn,
                                         unsigned reg, uint32_t tag)
{
    replace_register(checks, insn, reg, checks->machine->reg[reg], tag);
}

/* An instruction's address as the detail of a tag; 0 if it is not in text. */
static ALWAYS_INLINE uint32_t place_of(const struct checks *checks, uint32_t pc)
{
    uint32_t index = (pc - checks->objects.text_first) / 4;
    return index < MAX_DETAIL ? index + 1 : 0;
}

static inline uint32_t address_of_place(const struct checks *checks, uint32_t place)
{
    return checks->objects.text_first + (place - 1) * 4;
}

enum {
    SERVICE_BITS = 8
};

/* What `stores` keeps for a word that `pc` wrote. `service` is 0 unless that is a syscall. */
static inline uint32_t store_record(const struct checks *checks, uint32_t pc, uint32_t service)
{
    return place_of(checks, pc) << SERVICE_BITS | service;
}

/* The latest instruction writes to the word of `address`. */
static ALWAYS_INLINE void remember_store(struct checks *checks, uint32_t address, uint32_t service)
{
    shadow_set(&checks->stores, address, store_record(checks, checks->known.pc, service));
}

/* The service that the running instruction asks for, or NULL. */
static inline const struct syscall_info *running_service(const struct checks *checks)
{
    const struct service_call *call = &checks->known.service;
    return call->pc == checks->known.pc ? syscall_find(call->number) : NULL;
}

/* findings.c. Begins a finding at the latest instruction, unless it is no news. Say it and end it.
 */
bool checks_report_begin(struct checks *checks, enum check check, struct message *message);
void checks_report_end(struct checks *checks, struct message *message);

/* Each reports at the latest instruction, unless it is given a `pc`. */
void checks_report_bad_register(struct checks *checks, unsigned reg);
void checks_report_bad_byte(struct checks *checks, uint32_t address, uint32_t tag);
void checks_report_overrun(struct checks *checks, uint32_t tag, const struct access *access);
void checks_report_zero_divisor(struct checks *checks, unsigned reg);
void checks_report_fall_through(struct checks *checks, uint32_t pc);
void checks_report_saved_registers(struct checks *checks, uint32_t pc,
                                   const struct change changes[], size_t count);
void checks_report_stack_pointer(struct checks *checks, uint32_t pc, const struct change *change);
void checks_report_return_address(struct checks *checks, struct transfer jump);

#endif
