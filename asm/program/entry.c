#include "program/entry.h"

#include "isa/isa.h"

enum {
    EXIT_SERVICE = 10,
    EXIT_WITH_STATUS_SERVICE = 17
};

/* A search of the code that can be reached from the start of text. */
struct walk {
    const struct program *program;
    const struct symbol *goal;
    uint32_t base, words;
    bool *seen;
    VEC(uint32_t) pending;
};

static bool loads_exit_service(uint32_t word)
{
    enum insn insn = isa_decode(word);
    uint32_t service = isa_field(OPERAND_UNSIGNED, word);
    return (insn == INSN_ADDIU || insn == INSN_ADDI || insn == INSN_ORI) &&
           isa_field(OPERAND_RS, word) == REG_ZERO &&
           (service == EXIT_SERVICE || service == EXIT_WITH_STATUS_SERVICE);
}

static bool always_leaves(uint32_t word)
{
    enum insn insn = isa_decode(word);
    bool zeros = isa_field(OPERAND_RS, word) == REG_ZERO;
    return (isa_insns[insn].flags & (JUMPS | LINKS)) == JUMPS || (insn == INSN_BGEZ && zeros) ||
           (insn == INSN_BEQ && zeros && isa_field(OPERAND_RT, word) == REG_ZERO);
}

/* Follows one straight run of code, noting where it branches. True if it meets the goal, or takes
 * its address, or memory runs out: in each case the start of text should stand. */
static bool follow(struct walk *walk, uint32_t address)
{
    bool exiting = false;
    for (uint32_t word; address != walk->goal->address; address += 4) {
        uint32_t index = (address - walk->base) / 4;
        if (index >= walk->words || walk->seen[index] ||
            !program_word_at(walk->program, address, &word))
            return false;
        walk->seen[index] = true;

        const struct statement *statement = program_statement_at(walk->program, address);
        uint32_t target;
        if ((statement && statement->label == walk->goal) ||
            (isa_target(word, address, &target) && !VEC_PUSH(&walk->pending, target)))
            return true;

        struct reg_use use = isa_reg_use(word);
        if (use.write_count > 0 && use.writes[0] == REG_V0)
            exiting = loads_exit_service(word);
        if (always_leaves(word) || (exiting && isa_decode(word) == INSN_SYSCALL))
            return false;
    }
    return true;
}

static bool start_leads_to(const struct program *program, const struct symbol *goal)
{
    struct range text = program->map.regions[REGION_TEXT];
    struct walk walk = {program, goal, text.first, (text.last - text.first) / 4 + 1};
    walk.seen = calloc(walk.words, sizeof *walk.seen);
    bool leads = !walk.seen || follow(&walk, text.first);
    while (!leads && walk.pending.count > 0)
        leads = follow(&walk, walk.pending.items[--walk.pending.count]);
    free(walk.seen);
    VEC_FREE(&walk.pending);
    return leads;
}

uint32_t entry_choose(const struct program *program, enum entry_rule rule)
{
    uint32_t start = program->map.regions[REGION_TEXT].first;
    const struct symbol *goal = program_find_symbol(program, text_of("main"));
    if (rule == ENTRY_FIRST || !goal || !goal->global || goal->address == start ||
        memory_map_region(&program->map, goal->address) != REGION_TEXT)
        return start;
    if (rule == ENTRY_MAIN)
        return goal->address;

    const struct symbol *opening = program_symbol_before(program, start);
    return opening && !start_leads_to(program, goal) ? goal->address : start;
}
