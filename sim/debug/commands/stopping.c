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
    buffer_printf(out, "%s %zu ", report_breakpoint_title(breakpoint->kind, breakpoint->temporary),
                  breakpoint->number);
    if (breakpoint->kind == BREAK_ON_ACCESS) {
        if (watch->reads && watch->writes)
            buffer_add_string(out, "on any use of ");
        else
            buffer_add_string(out, watch->reads ? "on reads of " : "on writes to ");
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
    if (!breakpoint->enabled)
        buffer_add_string(out, ", disabled");
    if (breakpoint->hits > 0)
        buffer_printf(out, ", hit %" PRIu64 " time%s", breakpoint->hits,
                      text_plural((size_t)breakpoint->hits));
    if (breakpoint->ignored_hits > 0)
        buffer_printf(out, ", ignoring the next %" PRIu64, breakpoint->ignored_hits);
    buffer_add_char(out, '\n');
}

/* Adds a breakpoint like `model`, whose location it takes. `condition` is NULL for none. */
static bool add(struct interpreter *interpreter, struct breakpoint model,
                const struct text *condition)
{
    struct debugger *debugger = interpreter->debugger;
    if (!commands_advise(interpreter, debugger_add_breakpoint(debugger, model, condition,
                                                              interpreter_scope(interpreter),
                                                              &interpreter->error)))
        return false;
    if (!debugger->broken)
        describe(interpreter, *VEC_LAST(&debugger->breakpoints.all));
    return true;
}

static bool add_break(struct interpreter *interpreter, struct text arguments, bool temporary)
{
    struct breakpoint model = {BREAK_AT_CODE, .temporary = temporary};
    struct text condition;
    bool conditional = scan_cut_condition(&arguments, &condition);
    return commands_read_location(interpreter, arguments, &model.location) &&
           add(interpreter, model, conditional ? &condition : NULL);
}

bool commands_break(struct interpreter *interpreter, struct text arguments)
{
    struct text rest = arguments, first = scan_word(&rest);
    if (text_is(first, "syscall") &&
        !program_find_symbol(interpreter->debugger->target.setup.program, first))
        return commands_catch(interpreter, arguments);
    return add_break(interpreter, arguments, false);
}

bool commands_tbreak(struct interpreter *interpreter, struct text arguments)
{
    return add_break(interpreter, arguments, true);
}

static bool add_watch(struct interpreter *interpreter, struct text arguments, bool reads,
                      bool writes)
{
    struct text condition;
    bool conditional = scan_cut_condition(&arguments, &condition);
    struct place place;
    if (!commands_read_place(interpreter, arguments, true, &place))
        return false;
    struct breakpoint model = {BREAK_ON_ACCESS, .watch = watch_make(place, reads, writes)};
    return add(interpreter, model, conditional ? &condition : NULL);
}

bool commands_watch(struct interpreter *interpreter, struct text arguments)
{
    return add_watch(interpreter, arguments, false, true);
}

bool commands_rwatch(struct interpreter *interpreter, struct text arguments)
{
    return add_watch(interpreter, arguments, true, false);
}

bool commands_awatch(struct interpreter *interpreter, struct text arguments)
{
    return add_watch(interpreter, arguments, true, true);
}

static bool read_service(struct interpreter *interpreter, struct text name, uint32_t *service)
{
    uint64_t number = 0;
    bool numbered = scan_parse_number(name, &number);
    struct suggestion suggestion = suggest_for(name);
    for (*service = 1; *service < SYSCALL_END; ++*service) {
        const struct syscall_info *info = syscall_find(*service);
        if (info && (numbered ? number == *service : text_is(name, info->name)))
            return true;
        if (info)
            suggest_consider(&suggestion, text_of(info->name));
    }
    commands_refuse(interpreter, "there is no service '%.*s'", TEXT_ARG(name));
    return suggestion.best.size > 0 &&
           commands_refuse(interpreter, "; did you mean '%.*s'?", TEXT_ARG(suggestion.best));
}

bool commands_catch(struct interpreter *interpreter, struct text arguments)
{
    struct breakpoint model = {BREAK_AT_SYSCALL};
    struct text condition;
    bool conditional = scan_cut_condition(&arguments, &condition);
    if (!scan_abbreviates(scan_word(&arguments), "syscalls"))
        return commands_refuse(interpreter,
                               "write it as 'catch syscall' or 'catch syscall print_int'");
    arguments = text_trim(arguments);
    return (arguments.size == 0 || read_service(interpreter, arguments, &model.service)) &&
           location_of_syscalls(&model.location, &interpreter->debugger->index,
                                &interpreter->error) &&
           add(interpreter, model, conditional ? &condition : NULL);
}

static bool refuse_number(struct interpreter *interpreter, struct text word)
{
    return commands_refuse(interpreter,
                           "no breakpoint has the number '%.*s'; 'info breakpoints' lists them",
                           TEXT_ARG(word));
}

static struct breakpoint *read_breakpoint(struct interpreter *interpreter, struct text word)
{
    uint64_t number;
    struct breakpoint *breakpoint =
        scan_parse_number(word, &number)
            ? breakpoints_find(&interpreter->debugger->breakpoints, number)
            : NULL;
    if (word.size == 0)
        commands_refuse(interpreter,
                        "name a breakpoint by its number; 'info breakpoints' lists them");
    else if (!breakpoint)
        refuse_number(interpreter, word);
    return breakpoint;
}

bool commands_condition(struct interpreter *interpreter, struct text arguments)
{
    struct breakpoint *breakpoint = read_breakpoint(interpreter, scan_word(&arguments));
    const struct text *condition = arguments.size > 0 ? &arguments : NULL;
    if (!breakpoint || debugger_set_condition(breakpoint, condition, interpreter_scope(interpreter),
                                              &interpreter->error))
        return false;
    describe(interpreter, breakpoint);
    return true;
}

bool commands_ignore(struct interpreter *interpreter, struct text arguments)
{
    struct breakpoint *breakpoint = read_breakpoint(interpreter, scan_word(&arguments));
    uint64_t count;
    if (!breakpoint || !commands_read_count(interpreter, text_trim(arguments), &count))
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
    for (struct text rest = list, word; (word = scan_word(&rest)).size > 0;) {
        if (!scan_parse_range(word, &first, &last) || !take_numbered(breakpoints, &first, last))
            return refuse_number(interpreter, word);
    }
    size_t size = interpreter->out.size;
    for (size_t i = 0; list.size == 0 && i < breakpoints->all.count; i++) {
        if (breakpoints->all.items[i])
            act_on(interpreter, breakpoints->all.items[i], action);
    }
    while (scan_parse_range(scan_word(&list), &first, &last)) {
        for (struct breakpoint *next; (next = take_numbered(breakpoints, &first, last));)
            act_on(interpreter, next, action);
    }
    if (interpreter->out.size == size)
        buffer_add_string(&interpreter->out, "There are no breakpoints.\n");
    return true;
}

bool commands_delete(struct interpreter *interpreter, struct text arguments)
{
    return act_on_listed(interpreter, arguments, DELETED);
}

bool commands_disable(struct interpreter *interpreter, struct text arguments)
{
    return act_on_listed(interpreter, arguments, DISABLED);
}

bool commands_enable(struct interpreter *interpreter, struct text arguments)
{
    return act_on_listed(interpreter, arguments, ENABLED);
}

bool commands_clear(struct interpreter *interpreter, struct text arguments)
{
    struct breakpoints *breakpoints = &interpreter->debugger->breakpoints;
    struct location location;
    if (!commands_read_location(interpreter, arguments, &location))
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
    return any || commands_refuse(interpreter, "there is no breakpoint there");
}

void interpreter_toggle_breakpoint(struct interpreter *interpreter, struct text location)
{
    if (commands_clear(interpreter, location))
        return;
    struct buffer command = {0};
    buffer_printf(&command, "break %.*s", TEXT_ARG(location));
    interpreter_execute(interpreter, buffer_text(&command));
    buffer_free(&command);
}

bool commands_info_breakpoints(struct interpreter *interpreter, struct text arguments)
{
    return act_on_listed(interpreter, arguments, DESCRIBED);
}
