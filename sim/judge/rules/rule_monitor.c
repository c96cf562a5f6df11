#include "judge/rules/rule_monitor.h"

#include "judge/rules/reach.h"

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

static bool holds(monitor_addresses sorted, uint32_t address)
{
    return sorted.count > 0 &&
           bsearch(&address, sorted.items, sorted.count, sizeof address, compare_addresses);
}

static void watch_syscalls(struct rule_monitor *monitor)
{
    VEC_EACH(const struct statement, statement, &monitor->build->program->statements) {
        if (strcmp(statement->mnemonic, "syscall") == 0 &&
            (build_is_students(monitor->build, statement->span.file) ||
             build_is_students(monitor->build, span_outermost(statement->span).file)))
            monitor->failed |= !VEC_PUSH(&monitor->syscalls, statement->address);
    }
}

static bool links(const struct statement *statement)
{
    return strstr(statement->mnemonic, "al") != NULL;
}

/* A function is a label of code that is called, or whose address is taken. */
static void watch_functions(struct rule_monitor *monitor)
{
    VEC_EACH(const struct statement, statement, &monitor->build->program->statements) {
        const struct symbol *label = statement->label;
        bool calls = links(statement) || strcmp(statement->mnemonic, "la") == 0;
        if (label && label->code && calls && build_is_students(monitor->build, label->span.file) &&
            monitor->functions.count < MOST_FUNCTIONS)
            monitor->failed |= !VEC_PUSH(&monitor->functions, label->address);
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
static void watch_returns(struct rule_monitor *monitor)
{
    const struct program *program = monitor->build->program;
    VEC_EACH(const struct statement, statement, &program->statements) {
        const struct symbol *callee = callee_before(program, statement->address);
        if (callee && callee->address < statement->address &&
            holds(monitor->functions, callee->address))
            monitor->failed |= !VEC_PUSH(&monitor->returns, statement->address);
    }
}

/* Where a jump table or a pointer leads shows only in a run. */
static void watch_jumps(struct rule_monitor *monitor, struct name_list functions)
{
    VEC_EACH(const char *const, name, &functions) {
        const struct symbol *label = build_find_label(monitor->build, *name);
        if (label && label->code)
            monitor->failed |= !VEC_PUSH(&monitor->covered, label->address);
    }
    if (monitor->covered.count == 0 || monitor->jumps.count > 0)
        return;
    VEC_EACH(const struct statement, statement, &monitor->build->program->statements) {
        if (statement->mnemonic[0] == 'j' && !statement->label) /* in SPIM, j $t0 is one too */
            monitor->failed |= !VEC_PUSH(&monitor->jumps, statement->address);
    }
}

static void watch_calls(struct rule_monitor *monitor, const struct rule *rule)
{
    struct machine *image = rule->within.count > 0
                                ? machine_new(monitor->build->program, (struct environment){0})
                                : NULL;
    VEC_EACH(const char *const, name, &rule->names) {
        const struct symbol *label = build_find_label(monitor->build, *name);
        if (!label || !label->code)
            continue;
        if (!VEC_RESERVE(&monitor->wanted_calls, 1)) {
            monitor->failed = true;
            break;
        }
        enum reach *within = image ? reach_from(monitor, image, rule->within) : NULL;
        monitor->failed |= rule->within.count > 0 && !within;
        monitor->wanted_calls.items[monitor->wanted_calls.count++] =
            (struct wanted_call){rule, label->address, within};
    }
    machine_free(image);
}

void rule_monitor_watch_for(struct rule_monitor *monitor, struct rule_list rules)
{
    VEC_EACH(const struct rule, rule, &rules) {
        if (rule->syscalls && monitor->syscalls.count == 0)
            watch_syscalls(monitor);
        if (rule->kind == RULE_CALLS)
            watch_calls(monitor, rule);
        else if (rule->kind != RULE_HEADER)
            watch_jumps(monitor, rule->within);
        if (rule->kind != RULE_RECURSION && rule->kind != RULE_NO_RECURSION)
            continue;
        if (monitor->functions.count == 0)
            watch_functions(monitor);

        /* One that the rule names may be called only through a table. */
        VEC_EACH(const char *const, name, &rule->names) {
            const struct symbol *label = build_find_label(monitor->build, *name);
            if (label && label->code && build_is_students(monitor->build, label->span.file))
                monitor->failed |= !VEC_PUSH(&monitor->functions, label->address);
        }
    }
    if (monitor->functions.count == 0)
        return;
    qsort(monitor->functions.items, monitor->functions.count, sizeof(uint32_t), compare_addresses);
    monitor->returns.count = 0;
    watch_returns(monitor);
}

void rule_monitor_free(struct rule_monitor *monitor)
{
    VEC_FREE(&monitor->syscalls);
    VEC_FREE(&monitor->functions);
    VEC_FREE(&monitor->returns);
    VEC_FREE(&monitor->recursive);
    VEC_FREE(&monitor->covered);
    VEC_FREE(&monitor->jumps);
    VEC_EACH(struct wanted_call, wanted, &monitor->wanted_calls)
        free(wanted->within);
    VEC_FREE(&monitor->wanted_calls);
    VEC_FREE(&monitor->register_jumps);
}

bool rule_monitor_saw_recursion(const struct rule_monitor *monitor, uint32_t function)
{
    VEC_EACH(const uint32_t, address, &monitor->recursive) {
        if (*address == function)
            return true;
    }
    return false;
}

bool rule_monitor_saw_call(const struct rule_monitor *monitor, const struct rule *rule,
                           uint32_t callee)
{
    VEC_EACH(const struct wanted_call, wanted, &monitor->wanted_calls) {
        if (wanted->rule == rule && wanted->callee == callee && wanted->seen)
            return true;
    }
    return false;
}

/* Whether there is still something to learn at `address`. */
static bool is_watched(const struct rule_monitor *monitor, uint32_t address)
{
    const struct program *program = monitor->build->program;
    VEC_EACH(const struct wanted_call, wanted, &monitor->wanted_calls) {
        if (wanted->callee == address && !wanted->seen)
            return true;
    }
    return holds(monitor->jumps, address) ||
           (holds(monitor->functions, address) && !rule_monitor_saw_recursion(monitor, address)) ||
           (holds(monitor->returns, address) &&
            !rule_monitor_saw_recursion(monitor, callee_before(program, address)->address));
}

static void note_syscall(void *context, const struct machine *machine)
{
    struct rule_monitor *monitor = context;
    uint32_t pc = machine->now.pc, service = machine->reg[REG_V0];
    if (service >= SYSCALL_END || monitor->made_by_student[service] ||
        !holds(monitor->syscalls, pc))
        return;
    monitor->made[service] = program_span_at(machine->program, pc);
    monitor->made_by_student[service] =
        build_is_students(monitor->build, monitor->made[service].file);
}

void rule_monitor_attach(struct rule_monitor *monitor, const struct test *test,
                         struct process *process)
{
    struct machine *machine = process->machine;
    if (monitor->syscalls.count > 0)
        process->syscall_listener = (struct syscall_listener){monitor, note_syscall};
    const monitor_addresses *lists[] = {&monitor->functions, &monitor->returns, &monitor->jumps};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        VEC_EACH(const uint32_t, address, lists[i]) {
            if (is_watched(monitor, *address))
                monitor->failed |= !machine_set_breakpoint(machine, *address, true);
        }
    }
    VEC_EACH(const struct wanted_call, wanted, &monitor->wanted_calls) {
        if (!wanted->seen)
            monitor->failed |= !machine_set_breakpoint(machine, wanted->callee, true);
    }
    monitor->test = test;
    monitor->start = machine->now.pc;
    rule_monitor_observe(monitor, machine);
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

static void note_recursion(struct rule_monitor *monitor, uint32_t function)
{
    if (!rule_monitor_saw_recursion(monitor, function))
        monitor->failed |= !VEC_PUSH(&monitor->recursive, function);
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
static bool is_running(const struct rule_monitor *monitor, const struct machine *machine,
                       uint32_t function)
{
    return (function == monitor->start && monitor->test->calls.count < 2) ||
           has_call(machine, function, NO_ADDRESS) ||
           is_labelled(machine->program, machine->now.pc, function);
}

/* A function that the test hands over is the teacher's choice, not the student's. */
static bool is_given_by_test(const struct rule_monitor *monitor, uint32_t target)
{
    VEC_EACH(const char *const, name, &monitor->test->labels) {
        const struct symbol *label = build_find_label(monitor->build, *name);
        if (label && label->address == target)
            return true;
    }
    return false;
}

static void note_excursion(struct rule_monitor *monitor, struct register_jump taken)
{
    VEC_EACH(const struct register_jump, known, &monitor->register_jumps) {
        if (known->function == taken.function && known->target == taken.target)
            return;
    }
    if (monitor->register_jumps.count < MOST_EXCURSIONS)
        monitor->failed |= !VEC_PUSH(&monitor->register_jumps, taken);
}

static void observe_jump(struct rule_monitor *monitor, struct machine *machine)
{
    const struct decoded *jump = machine_fetch(machine, machine->now.pc);
    if (!jump)
        return;
    uint32_t target = machine->reg[jump->operands.s];
    bool returns = has_call(machine, NO_ADDRESS, target) ||
                   (jump->operands.s == REG_RA && !is_labelled(machine->program, target, target));
    if (returns || !program_statement_at(machine->program, target) ||
        is_given_by_test(monitor, target))
        return;
    VEC_EACH(const uint32_t, function, &monitor->covered) {
        if (is_running(monitor, machine, *function))
            note_excursion(monitor, (struct register_jump){*function, target});
    }
}

/* The program is at the label of the function. A call by the test or by the teacher's code does not
 * count, nor a loop back to its own start. Coming from another function without a call does, since
 * a tail call looks so. */
static bool is_wanted_call(const struct rule_monitor *monitor, const struct machine *machine,
                           const struct wanted_call *wanted)
{
    const struct program *program = machine->program;
    bool is_call = machine->calls.frames.count > 0 &&
                   VEC_LAST(&machine->calls.frames)->callee == machine->now.pc;
    const struct statement *site =
        is_call ? program_statement_at(program, VEC_LAST(&machine->calls.frames)->site) : NULL;
    if (machine->now.steps == 0 ||
        (is_call && !(site && build_is_students(monitor->build, span_outermost(site->span).file))))
        return false;
    if (site && wanted->within && wanted->within[site - program->statements.items])
        return true;
    VEC_EACH(const char *const, name, &wanted->rule->within) {
        const struct symbol *caller = build_find_label(monitor->build, *name);
        if (caller && is_running(monitor, machine, caller->address))
            return true;
    }
    return wanted->rule->within.count == 0;
}

void rule_monitor_observe(struct rule_monitor *monitor, struct machine *machine)
{
    uint32_t pc = machine->now.pc;
    VEC_EACH(struct wanted_call, wanted, &monitor->wanted_calls) {
        if (wanted->callee == pc && !wanted->seen)
            wanted->seen = is_wanted_call(monitor, machine, wanted);
    }
    if (holds(monitor->functions, pc) && enters_itself(machine))
        note_recursion(monitor, pc);
    const struct symbol *callee =
        holds(monitor->returns, pc) ? callee_before(machine->program, pc) : NULL;
    if (callee && returns_to_itself(machine, callee->address))
        note_recursion(monitor, callee->address);
    if (holds(monitor->jumps, pc))
        observe_jump(monitor, machine);
    if (!is_watched(monitor, pc))
        machine_set_breakpoint(machine, pc, false);
}
