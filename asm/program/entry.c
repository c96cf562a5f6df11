#include "program/entry.h"

#include "isa/isa.h"
#include "program/straight_run.h"
#include "support/bytes.h"

/* A search of the code that can be reached from the start of text. */
struct walk {
    const struct program *program;
    const struct symbol *goal;
    uint32_t base, words;
    const uint8_t **unseen; /* for each word of text its bytes, or NULL if it is empty or seen */
    VEC(uint32_t) pending;
};

/* Follows one straight run of code, noting where it branches. True if it meets the goal, or takes
 * its address, or memory runs out: in each case the start of text should stand. */
static bool follow(struct walk *walk, uint32_t address)
{
    bool exiting = false;
    for (; address != walk->goal->address; address += 4) {
        uint32_t index = (address - walk->base) / 4;
        if (index >= walk->words || !walk->unseen[index])
            return false;
        uint32_t word = bytes_get(walk->unseen[index], 4);
        walk->unseen[index] = NULL;

        const struct statement *statement = program_statement_at(walk->program, address);
        uint32_t target;
        if ((statement && statement->label == walk->goal) ||
            (program_target(walk->program, word, address, &target) &&
             !VEC_PUSH(&walk->pending, target)))
            return true;

        if (straight_run_leaves(word) || straight_run_exits(word, &exiting))
            return false;
    }
    return true;
}

/* Finds every word of text at once, since a program may have any number of segments. */
static bool index_text(struct walk *walk, struct range text)
{
    VEC_EACH(const struct segment, segment, &walk->program->segments) {
        size_t end = (segment->address - text.first + segment->bytes.count) / 4;
        if (range_has(text, segment->address) && end > walk->words)
            walk->words = (uint32_t)end;
    }
    walk->unseen = calloc((size_t)walk->words + 1, sizeof *walk->unseen);
    VEC_EACH(const struct segment, segment, &walk->program->segments) {
        if (!walk->unseen || !range_has(text, segment->address))
            continue;
        for (size_t at = 0; at + 4 <= segment->bytes.count; at += 4)
            walk->unseen[(segment->address - text.first + at) / 4] = segment->bytes.items + at;
    }
    return walk->unseen;
}

static bool start_leads_to(const struct program *program, const struct symbol *goal)
{
    struct range text = program->map.regions[REGION_TEXT];
    struct walk walk = {program, goal, text.first};
    bool leads = !index_text(&walk, text) || follow(&walk, text.first);
    while (!leads && walk.pending.count > 0)
        leads = follow(&walk, walk.pending.items[--walk.pending.count]);
    free(walk.unseen);
    VEC_FREE(&walk.pending);
    return leads;
}

/* For a program whose `main` is called: the main file's, if it has one. */
static uint32_t first_main(const struct program *program)
{
    VEC_EACH(struct symbol *const, symbol, &program->symbols) {
        if ((*symbol)->module == 0 && (*symbol)->code && strcmp((*symbol)->name, "main") == 0)
            return (*symbol)->address;
    }
    return program->entry;
}

uint32_t entry_choose(const struct program *program, enum entry_rule rule)
{
    if (program->dialect->start_up.address)
        return rule == ENTRY_FIRST && program->entry_link ? first_main(program) : program->entry;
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
