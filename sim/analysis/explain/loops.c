/* Explains where a program was when it was stopped, and why its loop had not ended. */
#include "analysis/explain/causes.h"
#include "system/syscalls.h"

#include <inttypes.h>

enum {
    MAX_LOOP_WORDS = 2000, /* that are searched */
    MAX_TESTS_NOTED = 2,
};

/* With no history to go by, the closest jump back over pc is the best guess. */
static struct loop guess_loop(const struct evidence *evidence)
{
    uint32_t pc = evidence->now.pc, target;
    for (uint32_t tail = pc; tail - pc < 4 * MAX_LOOP_WORDS; tail += 4) {
        struct decoded insn = evidence_insn_at(evidence, tail);
        if (insn.insn == INSN_UNDEFINED || insn.insn == INSN_JR)
            break;
        if (!(insn.flags & LINKS) && program_target(evidence->program, insn.word, tail, &target) &&
            target <= pc)
            return (struct loop){target, tail};
    }
    return (struct loop){NO_PC, NO_PC};
}

static bool can_leave(const struct loop *loop, const struct decoded *insn)
{
    bool always = insn->operands.s == insn->operands.t && insn->use.read_count == 0 &&
                  (insn->insn == INSN_BEQ || insn->insn == INSN_BGEZ);
    uint32_t target = insn->operands.imm;
    if (!(insn->flags & BRANCHES) || insn->flags & LINKS || always)
        return false;
    return insn->address == loop->tail || target < loop->head || target > loop->tail;
}

/* Notes the branch at `pc`, with what it compares, or what the slt before it does. Returns
 * whether that is known to be always the same. */
static bool note_test(struct message *message, const struct evidence *evidence, uint32_t pc)
{
    struct decoded insn = evidence_insn_at(evidence, pc),
                   before = evidence_insn_at(evidence, pc - 4);
    if (sets_on_less(&before) && memchr(insn.use.reads, before.operands.d, insn.use.read_count))
        insn = before;
    const struct comparison *seen = evidence_comparison(evidence, insn.address);
    const unsigned regs[] = {insn.operands.s, insn.operands.t};
    bool stuck = seen && seen->count > 1;
    struct buffer values = {0};
    for (size_t i = 0; seen && i < COUNT_OF(regs); i++) {
        stuck &= !seen->varied[i] && insn.insn != INSN_BC1T && insn.insn != INSN_BC1F;
        if (regs[i] > REG_AT && regs[i] < REG_F0)
            buffer_printf(&values, "%s %s %s %s", values.size ? "," : ":", reg_name(regs[i]),
                          seen->count > 1 && !seen->varied[i] ? "is always" : "was last",
                          message_value(message, seen->values[i]));
    }
    message_note_at(message, pc, "this test has not ended the loop%s", buffer_string(&values));
    buffer_free(&values);
    return stuck;
}

/* Whether the loop loads from a device. */
static bool polls(const struct evidence *evidence, const struct loop *loop)
{
    for (size_t reg = 0; reg < REG_F0; reg++) {
        struct origin origin = evidence->origins[reg];
        if (origin.address != NO_PC && origin.source >= loop->head && origin.source <= loop->tail &&
            memory_map_region(&evidence->program->map, origin.address) == REGION_MMIO)
            return true;
    }
    return false;
}

static void explain_loop(struct message *message, const struct evidence *evidence,
                         const struct loop *loop)
{
    size_t tests = 0;
    bool stuck = true, tail_noted = false;
    for (uint32_t pc = loop->head; pc <= loop->tail && pc - loop->head < 4 * MAX_LOOP_WORDS;
         pc += 4) {
        struct decoded insn = evidence_insn_at(evidence, pc);
        if (can_leave(loop, &insn) && tests++ < MAX_TESTS_NOTED) {
            stuck &= note_test(message, evidence, pc);
            tail_noted = pc == loop->tail;
        }
    }
    if (!tail_noted)
        message_note_at(message, loop->tail, "the loop goes back from here");
    if (polls(evidence, loop))
        message_help(message, "the loop waits for a device; see --mmio and --keys");
    else if (tests == 0)
        message_help(message, "no branch leaves this loop; add a test, or check this label");
    else if (stuck && tests <= MAX_TESTS_NOTED)
        message_help(message, "what is tested is the same on every pass: is a step missing, or is "
                              "the counter set again inside the loop?");
    else
        message_help(message, "check that the test can come true; if the program only needs more "
                              "time, raise the limit");
}

static void explain_stray_return(struct message *message, const struct evidence *evidence)
{
    message_note_at(message, evidence->origins[REG_RA].source, "$ra is left over from this call");
    if (evidence->calls.frames.count > 0)
        message_help(message,
                     "save $ra on the stack at the start of %s, and restore it before jr $ra",
                     message_name(message, VEC_LAST(&evidence->calls.frames)->callee));
    else
        message_help(message, "end the main program with li $v0, 10 and syscall, and enter a "
                              "function only with jal");
}

static void explain_interruption(struct message *message, const struct evidence *evidence,
                                 const struct loop *loop)
{
    const struct syscall_info *service =
        evidence->insn.insn == INSN_SYSCALL ? syscall_find(evidence->reg[REG_V0]) : NULL;
    uint64_t steps = evidence->now.steps;
    message->code = CODE_INTERRUPTED;
    if (service)
        message_say(message, "interrupted in %s, after %" PRIu64 " step%s", service->name, steps,
                    plural(steps));
    else if (loop->head != NO_PC)
        message_say(message, "interrupted in the loop at %s, after %" PRIu64 " step%s",
                    message_name(message, loop->head), steps, plural(steps));
    else
        message_say(message, "interrupted at %s, after %" PRIu64 " step%s",
                    message_name(message, evidence->now.pc), steps, plural(steps));
    if (evidence->stray_return != NO_PC && !service)
        explain_stray_return(message, evidence);
}

void explain_unfinished(struct message *message, const struct evidence *evidence, enum stop stop)
{
    struct loop loop = evidence->loop.head == NO_PC ? guess_loop(evidence) : evidence->loop;
    if (stop == STOP_INTERRUPTED) {
        explain_interruption(message, evidence, &loop);
        return;
    }
    struct buffer limit = {0};
    message->code = stop == STOP_LIMIT ? CODE_WORK_LIMIT : CODE_STEP_LIMIT;
    if (stop == STOP_LIMIT)
        buffer_add_string(&limit, "stopped for too much input or output");
    else
        buffer_printf(&limit, "still running after %" PRIu64 " step%s", evidence->now.steps,
                      plural(evidence->now.steps));

    if (evidence->stray_return != NO_PC) {
        message->pc = evidence->stray_return;
        message_say(message, "%s, because jr $ra keeps going back to the wrong place",
                    buffer_string(&limit));
        explain_stray_return(message, evidence);
    } else if (loop.head != NO_PC) {
        message->pc = loop.head;
        message_say(message, "%s, in the loop at %s", buffer_string(&limit),
                    message_name(message, loop.head));
        explain_loop(message, evidence, &loop);
    } else {
        message_say(message, "%s, at %s", buffer_string(&limit),
                    message_name(message, evidence->now.pc));
    }
    buffer_free(&limit);
}
