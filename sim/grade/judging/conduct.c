#include "grade/judging/conduct.h"

#define NO_ADDRESS UINT32_MAX /* of code, which lies at multiples of 4 */

enum {
    MOST_FRAMES_SEARCHED = 64,
    MOST_FUNCTIONS = 4096,
    MOST_EXCURSIONS = 4096,
};

static int compare_addresses(const void *a, const void *b)
{
    uint32_t first = *(const uint32_t *)a, second = *(const uint32_t *)b;
    return (first > second) - (first < second);
}

static bool holds(address_vec sorted, uint32_t address)
{
    return sorted.count > 0 &&
           bsearch(&address, sorted.items, sorted.count, sizeof address, compare_addresses);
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

static bool links(const struct statement *statement)
{
    return strstr(statement->mnemonic, "al") != NULL;
}

/* A function is a label of code that is called, or whose address is taken. */
static void watch_functions(struct conduct *conduct)
{
    VEC_EACH(const struct statement, statement, &conduct->build->program->statements) {
        const struct symbol *label = statement->label;
        bool calls = links(statement) || strcmp(statement->mnemonic, "la") == 0;
        if (label && label->code && calls && build_is_students(conduct->build, label->span.file) &&
            conduct->functions.count < MOST_FUNCTIONS)
            conduct->failed |= !VEC_PUSH(&conduct->functions, label->address);
    }
}

/* The function that the call which returns to `address` names, or NULL. */
static const struct symbol *callee_before(const struct program *program, uint32_t address)
{
    const struct statement *call =
        program_statement_at(program, address - (program->delay_slots ? 8 : 4));
    return call && links(call) ? call->label : NULL;
}

/* A function's calls of itself lie after its label. */
static void watch_returns(struct conduct *conduct)
{
    const struct program *program = conduct->build->program;
    VEC_EACH(const struct statement, statement, &program->statements) {
        const struct symbol *callee = callee_before(program, statement->address);
        if (callee && callee->address < statement->address &&
            holds(conduct->functions, callee->address))
            conduct->failed |= !VEC_PUSH(&conduct->returns, statement->address);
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

/* Where a jump table or a pointer leads shows only in a run. */
static void watch_jumps(struct conduct *conduct, struct names functions)
{
    VEC_EACH(const char *const, name, &functions) {
        const struct symbol *label = build_find_label(conduct->build, *name);
        if (label && label->code)
            conduct->failed |= !VEC_PUSH(&conduct->covered, label->address);
    }
    if (conduct->covered.count == 0 || conduct->jumps.count > 0)
        return;
    VEC_EACH(const struct statement, statement, &conduct->build->program->statements) {
        if (strcmp(statement->mnemonic, "jr") == 0 || strcmp(statement->mnemonic, "jalr") == 0)
            conduct->failed |= !VEC_PUSH(&conduct->jumps, statement->address);
    }
}

void conduct_watch_for(struct conduct *conduct, struct rules rules)
{
    VEC_EACH(const struct rule, rule, &rules) {
        if (rule->syscalls && conduct->syscalls.count == 0)
            watch_syscalls(conduct);
        watch_jumps(conduct, rule->within);
        if (rule->kind != RULE_RECURSION && rule->kind != RULE_NO_RECURSION)
            continue;
        if (conduct->functions.count == 0)
            watch_functions(conduct);
        watch_named(conduct, rule->names);
    }
    if (conduct->functions.count == 0)
        return;
    qsort(conduct->functions.items, conduct->functions.count, sizeof(uint32_t), compare_addresses);
    conduct->returns.count = 0;
    watch_returns(conduct);
}

void conduct_free(struct conduct *conduct)
{
    VEC_FREE(&conduct->syscalls);
    VEC_FREE(&conduct->functions);
    VEC_FREE(&conduct->returns);
    VEC_FREE(&conduct->recursive);
    VEC_FREE(&conduct->covered);
    VEC_FREE(&conduct->jumps);
    VEC_FREE(&conduct->excursions);
}

bool conduct_saw_recursion(const struct conduct *conduct, uint32_t function)
{
    VEC_EACH(const uint32_t, address, &conduct->recursive) {
        if (*address == function)
            return true;
    }
    return false;
}

/* Whether there is still something to learn at `address`. */
static bool is_watched(const struct conduct *conduct, uint32_t address)
{
    const struct program *program = conduct->build->program;
    return holds(conduct->syscalls, address) || holds(conduct->jumps, address) ||
           (holds(conduct->functions, address) && !conduct_saw_recursion(conduct, address)) ||
           (holds(conduct->returns, address) &&
            !conduct_saw_recursion(conduct, callee_before(program, address)->address));
}

void conduct_attach(struct conduct *conduct, const struct test *test, struct machine *machine)
{
    const address_vec *lists[] = {&conduct->syscalls, &conduct->functions, &conduct->returns,
                                  &conduct->jumps};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        VEC_EACH(const uint32_t, address, lists[i]) {
            if (is_watched(conduct, *address))
                conduct->failed |= !machine_set_breakpoint(machine, *address, true);
        }
    }
    conduct->test = test;
    conduct->start = machine->now.pc;
    conduct_observe(conduct, machine);
}

/* A jal that is used as a jump is no recursion. A real call shows itself in one of two ways: the
 * stack has grown since the outer one... */
static bool enters_itself(const struct machine *machine)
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

/* ...or, where the function keeps its own stack elsewhere, it has come back to the outer one. */
static bool returns_to_itself(const struct machine *machine, uint32_t function)
{
    size_t count = machine->calls.frames.count;
    const struct frame *outer = count > 0 ? VEC_LAST(&machine->calls.frames) : NULL;
    return outer && outer->callee == function && outer->return_address != machine->now.pc &&
           machine->reg[REG_RA] == machine->now.pc;
}

static void note_recursion(struct conduct *conduct, uint32_t function)
{
    if (!conduct_saw_recursion(conduct, function))
        conduct->failed |= !VEC_PUSH(&conduct->recursive, function);
}

/* Whether one of the innermost calls went to `callee` or returns to `return_address`. */
static bool has_call(const struct machine *machine, uint32_t callee, uint32_t return_address)
{
    const struct frame *frames = machine->calls.frames.items;
    size_t count = machine->calls.frames.count;
    for (size_t back = 1; back <= count && back <= MOST_FRAMES_SEARCHED; back++) {
        if (frames[count - back].callee == callee ||
            frames[count - back].return_address == return_address)
            return true;
    }
    return false;
}

static bool is_labelled(const struct program *program, uint32_t address, uint32_t label_address)
{
    const struct symbol *label = program_symbol_before(program, address);
    return label && label->address == label_address;
}

/* No call need have led to it, if the run began there or it was jumped to. */
static bool is_running(const struct conduct *conduct, const struct machine *machine,
                       uint32_t function)
{
    return function == conduct->start || has_call(machine, function, NO_ADDRESS) ||
           is_labelled(machine->program, machine->now.pc, function);
}

/* A function that the test hands over is the teacher's choice, not the student's. */
static bool is_given_by_test(const struct conduct *conduct, uint32_t target)
{
    VEC_EACH(const struct binding, input, &conduct->test->inputs) {
        const struct symbol *label =
            input->value.label ? build_find_label(conduct->build, input->value.label) : NULL;
        if (label && label->address == target)
            return true;
    }
    return false;
}

static void note_excursion(struct conduct *conduct, struct excursion excursion)
{
    VEC_EACH(const struct excursion, known, &conduct->excursions) {
        if (known->function == excursion.function && known->target == excursion.target)
            return;
    }
    if (conduct->excursions.count < MOST_EXCURSIONS)
        conduct->failed |= !VEC_PUSH(&conduct->excursions, excursion);
}

static void observe_jump(struct conduct *conduct, struct machine *machine)
{
    const struct decoded *jump = machine_fetch(machine, machine->now.pc);
    if (!jump)
        return;
    uint32_t target = machine->reg[jump->operands.s];
    bool returns = has_call(machine, NO_ADDRESS, target) ||
                   (jump->operands.s == REG_RA && !is_labelled(machine->program, target, target));
    if (returns || !program_statement_at(machine->program, target) ||
        is_given_by_test(conduct, target))
        return;
    VEC_EACH(const uint32_t, function, &conduct->covered) {
        if (is_running(conduct, machine, *function))
            note_excursion(conduct, (struct excursion){*function, target});
    }
}

void conduct_observe(struct conduct *conduct, struct machine *machine)
{
    uint32_t pc = machine->now.pc, service = machine->reg[REG_V0];
    if (holds(conduct->syscalls, pc) && service < SYSCALL_END &&
        !build_is_students(conduct->build, conduct->made[service].file))
        conduct->made[service] = program_span_at(machine->program, pc);
    if (holds(conduct->functions, pc) && enters_itself(machine))
        note_recursion(conduct, pc);
    const struct symbol *callee =
        holds(conduct->returns, pc) ? callee_before(machine->program, pc) : NULL;
    if (callee && returns_to_itself(machine, callee->address))
        note_recursion(conduct, callee->address);
    if (holds(conduct->jumps, pc))
        observe_jump(conduct, machine);
    if (!is_watched(conduct, pc))
        machine_set_breakpoint(machine, pc, false);
}
