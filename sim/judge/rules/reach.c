#include "judge/rules/reach.h"

#include "program/straight_run.h"

struct search {
    const struct machine *image;
    enum reach *reached, how;
    VEC(uint32_t) pending;
    bool failed;
};

static void lead_to(struct search *search, const struct symbol *label)
{
    if (label && label->code)
        search->failed |= !VEC_PUSH(&search->pending, label->address);
}

/* Marks one straight run of statements. */
static void run_on(struct search *search, uint32_t address)
{
    const struct program *program = search->image->program;
    bool exiting = false, in_delay_slot = false;
    for (const struct statement *statement; (statement = program_statement_at(program, address));) {
        enum reach *reached = &search->reached[statement - program->statements.items];
        if (*reached)
            return;
        lead_to(search, statement->label);
        *reached = search->how;
        address = statement->address + 4 * statement->words;

        uint32_t word = 0;
        machine_peek(search->image, address - 4, &word, sizeof word);
        bool leaves = straight_run_leaves(word);
        if (in_delay_slot || straight_run_exits(word, &exiting) ||
            (leaves && !program->delay_slots))
            return;
        in_delay_slot = leaves;
    }
}

static void run_pending(struct search *search, enum reach how)
{
    search->how = how;
    while (search->reached && search->pending.count > 0)
        run_on(search, search->pending.items[--search->pending.count]);
}

enum reach *reach_from(const struct rule_monitor *monitor, const struct machine *image,
                       struct name_list labels)
{
    const struct build *build = monitor->build;
    struct search search = {image,
                            calloc(build->program->statements.count + 1, sizeof(enum reach))};
    VEC_EACH(const char *const, name, &labels)
        lead_to(&search, build_find_label(build, *name));
    run_pending(&search, REACH_WRITTEN);
    VEC_EACH(const char *const, name, &labels) {
        const struct symbol *label = build_find_label(build, *name);
        VEC_EACH(const struct register_jump, taken, &monitor->register_jumps) {
            if (label && taken->function == label->address)
                search.failed |= !VEC_PUSH(&search.pending, taken->target);
        }
    }
    run_pending(&search, REACH_JUMPED);
    VEC_FREE(&search.pending);
    if (!search.failed)
        return search.reached;
    free(search.reached);
    return NULL;
}
