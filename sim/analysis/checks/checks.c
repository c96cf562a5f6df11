/* The life of the checks, and their part in snapshots. */
#include "analysis/checks/state.h"

_Static_assert(CODE_UNINIT_REGISTER + (int)CHECK_COUNT == CODE_FAILED_OPEN + 1,
               "the codes of the checks stand together, in their order");

enum code check_code(enum check check)
{
    return (enum code)(CODE_UNINIT_REGISTER + (int)check);
}

enum check check_find(struct text name)
{
    enum check check = 0;
    while (check < CHECK_COUNT && !text_is(name, code_infos[check_code(check)].name))
        check++;
    return check;
}

struct saved_checks {
    struct knowledge known;
    VEC(struct activation) activations;
    VEC(struct change) changes;
    VEC(struct object) objects;
    struct memory_image shadow, stores;
};

/* Makes one vector a copy of another. False when out of memory. */
#define VEC_COPY(to, from)                                                                     \
    ((to)->count = 0,                                                                          \
     (from)->count == 0 ||                                                                     \
         (VEC_RESERVE(to, (from)->count) &&                                                    \
          (memcpy((to)->items, (from)->items, (from)->count * sizeof *(from)->items), true) && \
          ((to)->count = (from)->count, true)))

#define VEC_BYTES(vec) ((vec)->capacity * sizeof *(vec)->items)

static void discard(struct observer *self, void *state)
{
    struct saved_checks *saved = state;
    memory_drop_image(&((struct checks *)self)->shadow.memory, &saved->shadow);
    memory_drop_image(&((struct checks *)self)->stores.memory, &saved->stores);
    VEC_FREE(&saved->activations);
    VEC_FREE(&saved->changes);
    VEC_FREE(&saved->objects);
    free(saved);
}

/* The pages of tags that no earlier snapshot holds, and so are this one's cost. */
static size_t unshared_bytes(const struct memory *memory)
{
    size_t bytes = 0;
    VEC_EACH(const uint32_t, address, &memory->written)
        bytes += memory_page(memory, *address)->references == 1 ? sizeof(struct page) : 0;
    return bytes;
}

static void *save(struct observer *self, size_t *size)
{
    struct checks *checks = (struct checks *)self;
    struct saved_checks *saved = calloc(1, sizeof *saved);
    if (!saved)
        return NULL;
    saved->known = checks->known;
    *size = sizeof *saved + unshared_bytes(&checks->shadow.memory) +
            unshared_bytes(&checks->stores.memory);
    if (!VEC_COPY(&saved->activations, &checks->activations) ||
        !VEC_COPY(&saved->changes, &checks->changes) ||
        !VEC_COPY(&saved->objects, &checks->objects.all) ||
        !memory_take_image(&checks->shadow.memory, &saved->shadow) ||
        !memory_take_image(&checks->stores.memory, &saved->stores)) {
        discard(self, saved);
        return NULL;
    }
    *size += VEC_BYTES(&saved->activations) + VEC_BYTES(&saved->changes) +
             VEC_BYTES(&saved->objects) + memory_image_bytes(&saved->shadow) +
             memory_image_bytes(&saved->stores);
    return saved;
}

static bool restore(struct observer *self, const void *state)
{
    struct checks *checks = (struct checks *)self;
    const struct saved_checks *saved = state;
    checks->known = saved->known;
    self->after = follow_after; /* a call may be waiting for its delay slot */
    self->access = NULL;
    memory_restore_image(&checks->shadow.memory, &saved->shadow);
    memory_restore_image(&checks->stores.memory, &saved->stores);
    return VEC_COPY(&checks->activations, &saved->activations) &&
           VEC_COPY(&checks->changes, &saved->changes) &&
           VEC_COPY(&checks->objects.all, &saved->objects);
}

static bool reads_register(struct machine *machine, unsigned reg)
{
    VEC_EACH(const struct statement, statement, &machine->program->statements) {
        const struct decoded *insn = machine_fetch(machine, statement->address);
        if (insn && memchr(insn->use.reads, (int)reg, insn->use.read_count))
            return true;
    }
    return false;
}

static void take_stock(struct checks *checks)
{
    const struct memory_map *map = &checks->program->map;
    const uint32_t *value = checks->machine->reg;
    for (unsigned reg = 0; reg <= REG_COUNT; reg++) {
        bool unset = reg != REG_ZERO && reg <= REG_FLAGS && value[reg] == 0;
        checks->known.tag[reg] = unset ? tag_make(TAG_UNSET, reg) : PLAIN_TAG;
    }

    /* What start-up code leaves there is no syscall's number. */
    if (checks->program->entry_link && checks->machine->reg[REG_RA] == checks->program->entry_link)
        checks->known.tag[REG_V0] = tag_make(TAG_UNSET, REG_V0);
    checks->known.pc = checks->machine->now.pc;
    checks->heap_first = checks->process->state.heap_end;
    checks->blank_stack = map->regions[REGION_STACK];
    if (value[REG_SP] != map->sp)
        checks->blank_stack.last = value[REG_SP] - 1;
    checks->reads_argument_list = reads_register(checks->machine, REG_A1);
    convention_start(checks);
    formats_start(checks);
}

struct checks *checks_new(struct process *process, const struct check_options *options,
                          struct diagnostics *findings)
{
    struct checks *checks = calloc(1, sizeof *checks);
    if (!checks)
        return NULL;
    checks->observer = (struct observer){.before = follow_before,
                                         .run = quick_run,
                                         .breakpoint = quick_note_breakpoint,
                                         .watched = EVERY_ADDRESS,
                                         .save = save,
                                         .restore = restore,
                                         .discard = discard};
    checks->process = process;
    checks->machine = process->machine;
    checks->program = process->machine->program;
    checks->options = *options;
    checks->options.fatal |= 1U << CHECK_RETURN_ADDRESS;
    checks->findings = findings;
    checks->shadow.map = checks->stores.map = &checks->program->map;
    memory_init(&checks->shadow.memory);
    memory_init(&checks->stores.memory);
    if (!objects_init(&checks->objects, checks->machine, &checks->shadow) || !quick_start(checks) ||
        !VEC_RESERVE(&checks->changes, 1)) {
        checks_free(checks);
        return NULL;
    }
    take_stock(checks);
    if (checks->program->entry_link)
        checks_assume_call(checks);
    process->machine->calls.kept = true;
    machine_attach(process->machine, &checks->observer);
    return checks;
}

void checks_free(struct checks *checks)
{
    if (!checks)
        return;
    machine_detach(checks->machine, &checks->observer);
    memory_free(&checks->shadow.memory);
    memory_free(&checks->stores.memory);
    objects_free(&checks->objects);
    VEC_FREE(&checks->activations);
    VEC_FREE(&checks->changes);
    free(checks->code.ops);
    free(checks);
}

static void judge_end_of_code(struct checks *checks)
{
    const struct decoded *last = machine_fetch(checks->machine, checks->known.pc);
    uint32_t end = checks->machine->now.pc;
    const struct symbol *label = program_symbol_before(checks->program, end);
    if (!last)
        return;
    /* A jump to a label after the last instruction is a way to end on purpose. */
    bool ran_on = end == last->address + 4 && (last->flags & (JUMPS | LINKS)) != JUMPS;
    bool strayed =
        last->flags & LINKS || (last->insn == INSN_JR && (!label || label->address != end));
    if (!ran_on && end == checks->known.returned_to)
        checks_report_fall_through(checks, checks->known.writer[REG_RA]);
    else if (ran_on || strayed)
        checks_report_fall_through(checks, last->address);
}

void checks_finish(struct checks *checks, enum stop stop)
{
    if (stop == STOP_END_OF_CODE)
        judge_end_of_code(checks);
    checks->findings->out_of_memory |= checks->shadow.failed || checks->stores.failed;
}

void checks_assume_set(struct checks *checks, enum reg reg)
{
    checks->known.tag[reg] = PLAIN_TAG;
}

void checks_assume_written(struct checks *checks, uint32_t address, uint32_t size)
{
    for (uint32_t i = 0; i < size; i++) {
        follow_store(checks, address + i, 1, PLAIN_TAG);
        shadow_set(&checks->stores, address + i, 0);
    }
}

void checks_assume_call(struct checks *checks)
{
    const struct machine *machine = checks->machine;
    uint32_t link = machine->reg[REG_RA];
    checks->known.tag[REG_RA] = tag_make(TAG_LINK, 0);
    convention_assume_call(checks,
                           (struct frame){link - 4, machine->now.pc, link, machine->reg[REG_SP]});
}

void checks_forget_call(struct checks *checks)
{
    for (unsigned reg = 0; reg <= REG_COUNT; reg++) {
        if (checks->machine->reg[reg] != 0)
            checks->known.tag[reg] = PLAIN_TAG;
        checks->known.writer[reg] = 0;
    }
    checks->known.pc = checks->machine->now.pc;
}
