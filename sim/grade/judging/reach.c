#include "grade/judging/reach.h"

#include "isa/isa.h"
#include "system/syscalls.h"

struct search {
    const struct machine *image;
    bool *reached;
    VEC(uint32_t) pending;
    bool failed;
};

static void lead_to(struct search *search, const struct symbol *label)
{
    if (label && label->code)
        search->failed |= !VEC_PUSH(&search->pending, label->address);
}

static bool has_zero(uint32_t word, enum operand operand)
{
    return isa_field(operand, word) == REG_ZERO;
}

static bool asks_to_exit(uint32_t word)
{
    uint32_t service = isa_field(OPERAND_UNSIGNED, word);
    return has_zero(word, OPERAND_RS) && (service == SYSCALL_exit || service == SYSCALL_exit2);
}

static bool never_runs_on(uint32_t word)
{
    enum insn insn = isa_decode(word);
    bool b = has_zero(word, OPERAND_RS) &&
             (insn == INSN_BGEZ || (insn == INSN_BEQ && has_zero(word, OPERAND_RT)));
    return b || (isa_insns[insn].flags & (JUMPS | LINKS)) == JUMPS;
}

/* Marks one straight run of statements. */
static void run_on(struct search *search, uint32_t address)
{
    const struct program *program = search->image->program;
    bool exiting = false, in_delay_slot = false;
    for (const struct statement *statement; (statement = program_statement_at(program, address));) {
        bool *reached = &search->reached[statement - program->statements.items];
        if (*reached)
            return;
        lead_to(search, statement->label);
        *reached = true;
        address = statement->address + 4 * statement->words;

        uint32_t word = 0;
        machine_peek(search->image, address - 4, &word, sizeof word);
        struct reg_use use = isa_reg_use(word);
        if (in_delay_slot || (exiting && isa_decode(word) == INSN_SYSCALL) ||
            (never_runs_on(word) && !program->delay_slots))
            return;
        if (use.write_count > 0 && use.writes[0] == REG_V0)
            exiting = asks_to_exit(word);
        in_delay_slot = never_runs_on(word);
    }
}

bool *reach_from(const struct build *build, const struct machine *image, struct names labels)
{
    struct search search = {image, calloc(build->program->statements.count + 1, sizeof(bool))};
    VEC_EACH(const char *const, name, &labels)
        lead_to(&search, build_find_label(build, *name));
    while (search.reached && search.pending.count > 0)
        run_on(&search, search.pending.items[--search.pending.count]);
    VEC_FREE(&search.pending);
    if (!search.failed)
        return search.reached;
    free(search.reached);
    return NULL;
}
