#include "judge/verdict/convention.h"

#include "judge/run/junk.h"
#include "judge/verdict/detail.h"

static bool is_checked(struct bindings checks, enum reg reg)
{
    VEC_EACH(const struct binding, check, &checks) {
        bool wide = test_value_is_wide(&check->value);
        if (check->place.kind == TEST_PLACE_REGISTER &&
            (reg == check->place.reg || reg == check->place.reg + wide))
            return true;
    }
    return false;
}

/* A register that a test looks at is a result, whatever the convention says. */
static bool must_be_kept(const struct test_run *run, enum reg reg)
{
    bool is_saved = (reg >= REG_S0 && reg <= REG_S7) || (reg >= REG_GP && reg <= REG_FP) ||
                    (reg >= REG_F0 + 20 && reg < REG_HI);
    return is_saved && !is_checked(test_run_call(run)->checks, reg) &&
           !is_checked(run->test->checks, reg);
}

/* There may be many blocks and many calls, so the blocks are looked at only after the last. */
void convention_check(struct breach *breach, const struct test_run *run, bool is_last)
{
    const uint32_t *reg = run->process->machine->reg;
    if (breach->summary.size > 0)
        return;
    breach->reg = REG_NONE;
    for (enum reg r = REG_AT; r < REG_COUNT; r++) {
        if (reg[r] == run->start.reg[r] || !must_be_kept(run, r))
            continue;
        buffer_printf(&breach->summary, "%s%s",
                      breach->reg == REG_NONE ? "it does not restore " : ", ", reg_name(r));
        if (breach->reg == REG_NONE)
            breach->reg = r;
    }
    breach->stack_moved = (int32_t)(reg[REG_SP] - run->start.reg[REG_SP]);
    breach->start = run->start;
    if (breach->reg != REG_NONE)
        return;
    if (is_last && junk_find_overrun(run, &breach->summary, &breach->address))
        breach->start = (struct run_start){NO_CALL};
    else
        junk_find_stack_overrun(run, &breach->summary, &breach->address);
}

void convention_explain(const struct breach *breach, const struct test_run *run,
                        struct test_outcome *outcome)
{
    struct test_notes *notes = &outcome->notes;
    buffer_add_text(&outcome->summary, buffer_text(&breach->summary));
    if (breach->reg == REG_SP) {
        test_notes_say(notes, "$sp ends %lld bytes %s than it began.", llabs(breach->stack_moved),
                       breach->stack_moved < 0 ? "lower" : "higher");
    } else if (breach->reg != REG_NONE) {
        test_notes_say(notes, "A function that uses %s must save it first and restore it.",
                       reg_name(breach->reg));
        detail_of_change(notes, run, breach->start.step, breach->reg);
    } else {
        detail_of_store(notes, run, breach->start.step, breach->address);
    }
}
