/* What is known about a run that has stopped: its last state and, if it could be run again, what
 * happened on the last stretch. */
#ifndef PHOBOS_ANALYSIS_EXPLAIN_EVIDENCE_H
#define PHOBOS_ANALYSIS_EXPLAIN_EVIDENCE_H

#include "analysis/explain/explain.h"
#include "analysis/explain/message.h"

/* No instruction is at an odd address. */
#define NO_PC UINT32_MAX

/* The history of a value, through copies, the stack and additions. Any address may be NO_PC. */
struct origin {
    uint32_t source;   /* the instruction that made or loaded it */
    uint32_t address;  /* where that loaded it from */
    uint32_t adjuster; /* the latest that added to it */
    uint32_t writer;   /* the latest that wrote the register */
    uint32_t service;  /* the number of the syscall that is the source, or 0 */

    struct store store; /* that put it in memory, if it has been there */
    uint32_t stored_at;

    uint32_t function; /* that the writer was in */
    uint64_t depth;    /* of the calls then */
};

/* The jump back that the program kept taking, from `tail` to `head`. */
struct loop {
    uint32_t head, tail; /* NO_PC if there is none */
};

/* The call, at `site`, that kept entering a function which had not returned. */
struct recursion {
    uint32_t site; /* NO_PC if there is none */
    uint32_t function;
    bool pushes; /* $sp moves from one round to the next */
};

/* What a branch or a set-on-less-than compared: its operands s and t. */
struct compared_values {
    uint32_t pc;
    uint32_t values[2]; /* the latest */
    bool varied[2];
    uint64_t count;
};

enum {
    COMPARISON_COUNT = 256
};

struct evidence {
    const struct program *program;
    uint32_t reg[REG_COUNT];
    struct progress now;
    struct decoded insn; /* at pc */
    struct failure failure;
    struct failed_open failed_open;
    struct call_stack calls; /* `kept` if they are known */
    bool has_finding;        /* the checks have said something of the line that faulted */
    bool waited;             /* lately, for time to pass or for a device */
    bool uses_devices;       /* it has a picture, or listens for keys */

    bool repeated;   /* so that what follows is known */
    bool from_start; /* the stretch was the whole run */
    struct origin origins[REG_COUNT + 1];
    uint32_t last_jump;    /* the latest branch or jump, or NO_PC */
    uint32_t stray_return; /* a jr $ra that kept returning from no call, or NO_PC */
    uint32_t last_syscall; /* if $v0 has not been written since; else NO_PC */
    struct loop loop;
    struct recursion recursion;                           /* only if there is no loop */
    struct compared_values comparisons[COMPARISON_COUNT]; /* by the low bits of the word number */
};

/* Calls are taken for an endless recursion from this depth on, if nothing else is known. */
enum {
    DEEP_RECURSION = 1000
};

/* Fills in `evidence`, with as much as time and memory allow. Free it afterwards. */
void evidence_gather(struct evidence *evidence, const struct process *process, enum stop stop,
                     const struct rerun *rerun);
void evidence_free(struct evidence *evidence);

static inline bool sets_on_less(const struct decoded *insn)
{
    return insn->insn == INSN_SLT || insn->insn == INSN_SLTU || insn->insn == INSN_SLTI ||
           insn->insn == INSN_SLTIU;
}

/* What the instruction at `pc` compared, or NULL if that is not known. */
const struct compared_values *evidence_comparison(const struct evidence *evidence, uint32_t pc);

/* The instruction that was assembled at `address`; INSN_UNDEFINED if there is none. */
struct decoded evidence_insn_at(const struct evidence *evidence, uint32_t address);

#endif
