#include "grade/judging/conduct.h"

enum {
    MOST_FRAMES_SEARCHED = 64,
    MOST_FUNCTIONS = 4096,
};

static int compare_addresses(const void *a, const void *b)
{
    uint32_t first = *(const uint32_t *)a, second = *(const uint32_t *)b;
    return (first > second) - (first < second);
}

static bool holds(const uint32_t *sorted, size_t count, uint32_t address)
{
    return count > 0 && bsearch(&address, sorted, count, sizeof address, compare_addresses);
}

static void watch_syscalls(struct conduct *conduct)
{
    VEC_EACH(const struct statement, statement, &conduct->build->program->statements) {
        if (strcmp(statement->mnemonic, "syscall") == 0 &&
            (build_is_students(conduct->build, statement->span.file) ||
             build_is_students(conduct->build, span_outermost(statement->span).file)))
            conduct->failed |= !VEC_PUSH(&conduct->syscalls, statement->address);
    }
}

/* A function is a label of code that is called, or whose address is taken. */
static void watch_functions(struct conduct *conduct)
{
    VEC_EACH(const struct statement, statement, &conduct->build->program->statements) {
        const struct symbol *label = statement->label;
        bool calls = strstr(statement->mnemonic, "al") || strcmp(statement->mnemonic, "la") == 0;
        if (label && label->code && calls && build_is_students(conduct->build, label->span.file) &&
            conduct->functions.count < MOST_FUNCTIONS)
            conduct->failed |= !VEC_PUSH(&conduct->functions, label->address);
    }
}

/* One that a rule names may be called only through a table. */
static void watch_named(struct conduct *conduct, struct names names)
{
    VEC_EACH(const char *const, name, &names) {
        const struct symbol *label = build_find_label(conduct->build, *name);
        if (label && label->code && build_is_students(conduct->build, label->span.file))
            conduct->failed |= !VEC_PUSH(&conduct->functions, label->address);
    }
}

void conduct_watch_for(struct conduct *conduct, struct rules rules)
{
    VEC_EACH(const struct rule, rule, &rules) {
        if (rule->syscalls && conduct->syscalls.count == 0)
            watch_syscalls(conduct);
        if (rule->kind != RULE_RECURSION && rule->kind != RULE_NO_RECURSION)
            continue;
        if (conduct->functions.count == 0)
            watch_functions(conduct);
        watch_named(conduct, rule->names);
    }
    if (conduct->functions.count > 0)
        qsort(conduct->functions.items, conduct->functions.count, sizeof(uint32_t),
              compare_addresses);
}

void conduct_free(struct conduct *conduct)
{
    VEC_FREE(&conduct->syscalls);
    VEC_FREE(&conduct->functions);
    VEC_FREE(&conduct->recursive);
}

bool conduct_saw_recursion(const struct conduct *conduct, uint32_t function)
{
    VEC_EACH(const uint32_t, address, &conduct->recursive) {
        if (*address == function)
            return true;
    }
    return false;
}

void conduct_attach(struct conduct *conduct, struct machine *machine)
{
    VEC_EACH(const uint32_t, address, &conduct->syscalls)
        conduct->failed |= !machine_set_breakpoint(machine, *address, true);
    VEC_EACH(const uint32_t, address, &conduct->functions) {
        if (!conduct_saw_recursion(conduct, *address))
            conduct->failed |= !machine_set_breakpoint(machine, *address, true);
    }
    conduct_observe(conduct, machine);
}

/* A jal that is used as a jump leaves $sp where it was, and is no recursion. */
static bool has_just_recursed(const struct machine *machine)
{
    const struct frame *frames = machine->calls.frames.items;
    size_t count = machine->calls.frames.count;
    if (count < 2 || frames[count - 1].callee != machine->now.pc)
        return false;
    for (size_t back = 2; back <= count && back < MOST_FRAMES_SEARCHED; back++) {
        if (frames[count - back].callee == machine->now.pc &&
            frames[count - back].sp > frames[count - 1].sp)
            return true;
    }
    return false;
}

void conduct_observe(struct conduct *conduct, struct machine *machine)
{
    uint32_t pc = machine->now.pc, service = machine->reg[REG_V0];
    bool syscall = holds(conduct->syscalls.items, conduct->syscalls.count, pc);
    if (syscall && service < SYSCALL_END &&
        !build_is_students(conduct->build, conduct->made[service].file))
        conduct->made[service] = program_span_at(machine->program, pc);
    if (holds(conduct->functions.items, conduct->functions.count, pc) &&
        has_just_recursed(machine) && !conduct_saw_recursion(conduct, pc)) {
        conduct->failed |= !VEC_PUSH(&conduct->recursive, pc);
        machine_set_breakpoint(machine, pc, syscall);
    }
}
