/* Explains where a program was when it was stopped, and why its loop had not ended. */
#include "analysis/explain/causes.h"
#include "system/syscalls.h"

#include <inttypes.h>

enum {
    MAX_LOOP_WORDS = 2000, /* that are searched */
    MAX_TESTS_NOTED = 2,
};

/* With no history, the closest jump back over pc is the best guess. */
static struct loop guess_loop(const struct evidence *evidence)
{
    uint32_t pc = evidence->now.pc, target;
    for (uint32_t tail = pc; tail - pc < 4 * MAX_LOOP_WORDS; tail += 4) {
        struct decoded insn = evidence_insn_at(evidence, tail);
        if (insn.insn == INSN_UNDEFINED || insn.insn == INSN_JR)
            break;
        if (!(insn.flags & LINKS) && isa_target(insn.word, tail, &target) && target <= pc)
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

/* Notes the test at `pc`, with the registers that its source line reads. Returns whether all of
 * them are known to stay the same. */
static bool note_test(struct message *message, const struct evidence *evidence,
                      const struct loop *loop, uint32_t pc)
{
    const struct statement *statement = program_statement_at(evidence->program, pc);
    struct buffer values = {0};
    bool stuck = loop->passes > 1;
    for (uint32_t word = statement ? statement->address : pc; word <= pc; word += 4) {
        struct reg_use use = evidence_insn_at(evidence, word).use;
        for (size_t i = 0; i < use.read_count; i++) {
            unsigned reg = use.reads[i];
            if (reg == REG_AT)
                continue;
            stuck &= !loop->changes[reg];
            if (reg < REG_F0)
                buffer_printf(&values, "%s %s is %s %s", values.size ? "," : ":", reg_name(reg),
                              loop->passes > 1 && !loop->changes[reg] ? "always" : "now",
                              message_value(message, evidence->reg[reg]));
        }
    }
    message_note_at(message, pc, "this test has not ended the loop%s", buffer_string(&values));
    buffer_free(&values);
    return stuck;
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
            stuck &= note_test(message, evidence, loop, pc);
            tail_noted = pc == loop->tail;
        }
    }
    if (!tail_noted)
        message_note_at(message, loop->tail, "the loop goes back from here");
    if (tests == 0)
        message_help(message, "no branch leaves this loop; add a test, or check this label");
    else if (stuck)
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
    struct loop loop = evidence->last_jump == NO_PC && !evidence->from_start ? guess_loop(evidence)
                                                                             : evidence->loop;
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
