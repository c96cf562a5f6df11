/* The commands for breakpoints and watchpoints. */
#include "debug/commands/handlers.h"

#include "support/suggest.h"
#include "system/syscalls.h"

#include <inttypes.h>

static void add_place(struct buffer *out, const struct machine *machine, struct place place)
{
    if (place.reg != REG_NONE)
        format_place(out, machine, place);
    else if (!format_label(out, machine->program, place.address))
        buffer_printf(out, "0x%08" PRIx32, place.address);
    struct range extent = place_extent(place);
    if (place.reg == REG_NONE && extent.last > extent.first)
        buffer_printf(out, " (%" PRIu32 " bytes)", extent.last - extent.first + 1);
}

static void add_location(struct buffer *out, const struct machine *machine,
                         const struct location *location)
{
    struct value address = {VALUE_WORD, location->addresses.items[0]};
    if (location->line.file) {
        format_line_name(out, location->line);
        buffer_add_string(out, ", ");
    }
    if (location->addresses.count == 1)
        format_value(out, machine, address, FORMAT_ADDRESS);
    else
        buffer_printf(out, "%zu places", location->addresses.count);
}

static void describe(struct interpreter *interpreter, const struct breakpoint *breakpoint)
{
    const struct machine *machine = debugger_machine(interpreter->debugger);
    const struct watch *watch = &breakpoint->watch;
    struct buffer *out = &interpreter->out;
    buffer_printf(out, "%s %zu ",
                  breakpoint->kind == BREAK_ON_ACCESS ? "Watchpoint"
                  : breakpoint->temporary             ? "Temporary breakpoint"
                                                      : "Breakpoint",
                  breakpoint->number);
    if (breakpoint->kind == BREAK_ON_ACCESS) {
        buffer_printf(out, "on %s ",
                      !watch->reads    ? "writes to"
                      : !watch->writes ? "reads of"
                                       : "any use of");
        add_place(out, machine, watch->place);
    } else if (breakpoint->service) {
        buffer_printf(out, "at syscall %" PRIu32 " (%s)", breakpoint->service,
                      syscall_find(breakpoint->service)->name);
    } else if (breakpoint->kind == BREAK_AT_SYSCALL) {
        buffer_add_string(out, "at every syscall");
    } else {
        buffer_add_string(out, "at ");
        add_location(out, machine, &breakpoint->location);
    }
    if (breakpoint->condition) {
        buffer_add_string(out, " if ");
        format_source(out, text_of(expression_text(breakpoint->condition)));
    }
    buffer_add_string(out, breakpoint->enabled ? "" : ", disabled");
    if (breakpoint->hits > 0)
        buffer_printf(out, ", hit %" PRIu64 " time%s", breakpoint->hits,
                      breakpoint->hits == 1 ? "" : "s");
    if (breakpoint->ignored_hits > 0)
        buffer_printf(out, ", ignoring the next %" PRIu64, breakpoint->ignored_hits);
    buffer_add_char(out, '\n');
}

/* A condition sees the labels of the file that its breakpoint is in. */
static struct expression *read_condition(struct interpreter *interpreter, struct text text,
                                         const struct breakpoint *breakpoint)
{
    struct scope scope = interpreter_scope(interpreter);
    if (breakpoint->location.line.file)
        scope.file = breakpoint->location.line.file;
    return expression_parse(text, scope, &interpreter->error);
}

/* Adds a breakpoint like `model`, whose location it takes. `condition` is NULL for none. */
static bool add(struct interpreter *interpreter, struct breakpoint model,
                const struct text *condition)
{
    struct debugger *debugger = interpreter->debugger;
    if (condition && !(model.condition = read_condition(interpreter, *condition, &model))) {
        location_free(&model.location);
        return false;
    }
    struct breakpoint *breakpoint = breakpoints_add(&debugger->breakpoints, model);
    if (debugger_require(debugger, breakpoint != NULL))
        describe(interpreter, breakpoint);
    return true;
}

static bool add_break(struct interpreter *interpreter, struct text arguments, bool temporary)
{
    struct breakpoint model = {BREAK_AT_CODE, .temporary = temporary};
    struct text condition;
    bool conditional = words_cut_condition(&arguments, &condition);
    return read_location(interpreter, arguments, &model.location) &&
           add(interpreter, model, conditional ? &condition : NULL);
}

bool do_break(struct interpreter *interpreter, struct text arguments)
{
    struct text rest = arguments, first = words_take(&rest);
    if (text_is(first, "syscall") &&
        !program_find_symbol(interpreter->debugger->target.setup.program, first))
        return do_catch(interpreter, arguments);
    return add_break(interpreter, arguments, false);
}

bool do_tbreak(struct interpreter *interpreter, struct text arguments)
{
    return add_break(interpreter, arguments, true);
}

static bool add_watch(struct interpreter *interpreter, struct text arguments, bool reads,
                      bool writes)
{
    struct text condition;
    bool conditional = words_cut_condition(&arguments, &condition);
    struct place place;
    if (!read_place(interpreter, arguments, true, &place))
        return false;
    if (place.reg == PLACE_PC)
        return refuse(interpreter, "every instruction changes $pc; use 'break' or 'step'");
    if (place.reg == REG_ZERO)
        return refuse(interpreter, "$zero is always 0");
    const struct program *program = interpreter->debugger->target.setup.program;
    if (place.reg == REG_NONE && program_statement_at(program, place.address) &&
        !program->writable_text)
        return refuse(interpreter, "that is code; to stop when it runs, use 'break'");
    if (interpreter->debugger->breakpoints.watchpoints.count == MAX_WATCHPOINTS)
        return refuse(interpreter, "there can be %d watchpoints at most", MAX_WATCHPOINTS);
    struct breakpoint model = {BREAK_ON_ACCESS, .watch = watch_make(place, reads, writes)};
    return add(interpreter, model, conditional ? &condition : NULL);
}

bool do_watch(struct interpreter *interpreter, struct text arguments)
{
    return add_watch(interpreter, arguments, false, true);
}

bool do_rwatch(struct interpreter *interpreter, struct text arguments)
{
    return add_watch(interpreter, arguments, true, false);
}

bool do_awatch(struct interpreter *interpreter, struct text arguments)
{
    return add_watch(interpreter, arguments, true, true);
}

static bool read_service(struct interpreter *interpreter, struct text name, uint32_t *service)
{
    uint64_t number = 0;
    bool numbered = words_parse_number(name, &number);
    struct suggestion suggestion = suggest_for(name);
    for (*service = 1; *service < SYSCALL_END; ++*service) {
        const struct syscall_info *info = syscall_find(*service);
        if (info && (numbered ? number == *service : text_is(name, info->name)))
            return true;
        if (info)
            suggest_consider(&suggestion, text_of(info->name));
    }
    refuse(interpreter, "there is no service '%.*s'", TEXT_ARG(name));
    return suggestion.best.size > 0 &&
           refuse(interpreter, "; did you mean '%.*s'?", TEXT_ARG(suggestion.best));
}

bool do_catch(struct interpreter *interpreter, struct text arguments)
{
    struct breakpoint model = {BREAK_AT_SYSCALL};
    struct text condition;
    bool conditional = words_cut_condition(&arguments, &condition);
    if (!words_abbreviates(words_take(&arguments), "syscalls"))
        return refuse(interpreter, "write it as 'catch syscall' or 'catch syscall print_int'");
    arguments = text_trim(arguments);
    return (arguments.size == 0 || read_service(interpreter, arguments, &model.service)) &&
           location_of_syscalls(&model.location, &interpreter->debugger->atlas,
                                &interpreter->error) &&
           add(interpreter, model, conditional ? &condition : NULL);
}

static bool refuse_number(struct interpreter *interpreter, struct text word)
{
    return refuse(interpreter, "no breakpoint has the number '%.*s'; 'info breakpoints' lists them",
                  TEXT_ARG(word));
}

static struct breakpoint *read_breakpoint(struct interpreter *interpreter, struct text word)
{
    uint64_t number;
    struct breakpoint *breakpoint =
        words_parse_number(word, &number)
            ? breakpoints_find(&interpreter->debugger->breakpoints, number)
            : NULL;
    if (word.size == 0)
        refuse(interpreter, "name a breakpoint by its number; 'info breakpoints' lists them");
    else if (!breakpoint)
        refuse_number(interpreter, word);
    return breakpoint;
}

bool do_condition(struct interpreter *interpreter, struct text arguments)
{
    struct breakpoint *breakpoint = read_breakpoint(interpreter, words_take(&arguments));
    struct expression *condition = NULL;
    if (!breakpoint ||
        (arguments.size > 0 && !(condition = read_condition(interpreter, arguments, breakpoint))))
        return false;
    expression_free(breakpoint->condition);
    breakpoint->condition = condition;
    describe(interpreter, breakpoint);
    return true;
}

bool do_ignore(struct interpreter *interpreter, struct text arguments)
{
    struct breakpoint *breakpoint = read_breakpoint(interpreter, words_take(&arguments));
    uint64_t count;
    if (!breakpoint || !read_count(interpreter, text_trim(arguments), &count))
        return false;
    breakpoint->ignored_hits = count;
    describe(interpreter, breakpoint);
    return true;
}

enum action {
    DELETED,
    DISABLED,
    ENABLED,
    DESCRIBED,
};

static void act_on(struct interpreter *interpreter, struct breakpoint *breakpoint,
                   enum action action)
{
    static const char *const verbs[] = {"Deleted", "Disabled", "Enabled"};
    struct debugger *debugger = interpreter->debugger;
    if (action == DESCRIBED) {
        describe(interpreter, breakpoint);
        return;
    }
    buffer_printf(&interpreter->out, "%s %s %zu\n", verbs[action],
                  breakpoint->kind == BREAK_ON_ACCESS ? "watchpoint" : "breakpoint",
                  breakpoint->number);
    if (action == DELETED)
        breakpoints_delete(&debugger->breakpoints, breakpoint);
    else
        debugger_require(debugger,
                         breakpoints_enable(&debugger->breakpoints, breakpoint, action == ENABLED));
}

/* The next breakpoint numbered from `*first` to `last`, or NULL. Moves `*first` past it. */
static struct breakpoint *take_numbered(const struct breakpoints *breakpoints, uint64_t *first,
                                        uint64_t last)
{
    struct breakpoint *found = NULL;
    while (!found && *first <= last && *first <= breakpoints->all.count)
        found = breakpoints_find(breakpoints, (*first)++);
    return found;
}

/* An empty list has them all. */
static bool act_on_listed(struct interpreter *interpreter, struct text list, enum action action)
{
    struct breakpoints *breakpoints = &interpreter->debugger->breakpoints;
    uint64_t first, last;
    for (struct text rest = list, word; (word = words_take(&rest)).size > 0;) {
        if (!words_parse_range(word, &first, &last) || !take_numbered(breakpoints, &first, last))
            return refuse_number(interpreter, word);
    }
    size_t size = interpreter->out.size;
    for (size_t i = 0; list.size == 0 && i < breakpoints->all.count; i++) {
        if (breakpoints->all.items[i])
            act_on(interpreter, breakpoints->all.items[i], action);
    }
    while (words_parse_range(words_take(&list), &first, &last)) {
        for (struct breakpoint *next; (next = take_numbered(breakpoints, &first, last));)
            act_on(interpreter, next, action);
    }
    buffer_add_string(&interpreter->out,
                      interpreter->out.size > size ? "" : "There are no breakpoints.\n");
    return true;
}

bool do_delete(struct interpreter *interpreter, struct text arguments)
{
    return act_on_listed(interpreter, arguments, DELETED);
}

bool do_disable(struct interpreter *interpreter, struct text arguments)
{
    return act_on_listed(interpreter, arguments, DISABLED);
}

bool do_enable(struct interpreter *interpreter, struct text arguments)
{
    return act_on_listed(interpreter, arguments, ENABLED);
}

bool do_clear(struct interpreter *interpreter, struct text arguments)
{
    struct breakpoints *breakpoints = &interpreter->debugger->breakpoints;
    struct location location;
    if (!read_location(interpreter, arguments, &location))
        return false;
    bool any = false;
    VEC_EACH(const uint32_t, address, &location.addresses) {
        size_t cursor = 0;
        for (struct breakpoint *found; (found = breakpoints_at(breakpoints, *address, &cursor));) {
            if (found->kind == BREAK_AT_CODE) {
                act_on(interpreter, found, DELETED);
                any = true;
            }
        }
    }
    location_free(&location);
    return any || refuse(interpreter, "there is no breakpoint there");
}

void interpreter_toggle_breakpoint(struct interpreter *interpreter, struct text location)
{
    if (do_clear(interpreter, location))
        return;
    struct buffer command = {0};
    buffer_printf(&command, "break %.*s", TEXT_ARG(location));
    interpreter_execute(interpreter, buffer_text(&command));
    buffer_free(&command);
}

bool info_breakpoints(struct interpreter *interpreter, struct text arguments)
{
    return act_on_listed(interpreter, arguments, DESCRIBED);
}
