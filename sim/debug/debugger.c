#include "debug/debugger.h"

struct debugger *debugger_new(const struct debug_target *target)
{
    struct debugger *debugger = calloc(1, sizeof *debugger);
    if (!debugger)
        return NULL;
    debugger->target = *target;
    debugger->target.setup.history = HISTORY_REWIND;
    if (debugger_require(debugger, atlas_open(&debugger->atlas, target->setup.program)))
        debugger_restart(debugger);
    if (!debugger->broken)
        return debugger;
    debugger_free(debugger);
    return NULL;
}

static void end_run(struct debugger *debugger)
{
    session_free(debugger->session);
    debugger->session = NULL;
    VEC_FREE(&debugger->edits);
    debugger->stranding.stop = STOP_NONE;
}

void debugger_free(struct debugger *debugger)
{
    if (!debugger)
        return;
    end_run(debugger);
    breakpoints_free(&debugger->breakpoints);
    VEC_EACH(struct display, display, &debugger->displays)
        expression_free(display->expression);
    VEC_FREE(&debugger->displays);
    changes_free(&debugger->changes);
    atlas_close(&debugger->atlas);
    program_free(debugger->reloaded);
    free(debugger);
}

static bool is_stranded(const struct debugger *debugger)
{
    return debugger->stranding.stop && debugger->stranding.step == timeline_now(debugger->timeline);
}

enum stop debugger_ended(const struct debugger *debugger)
{
    return is_stranded(debugger) ? debugger->stranding.stop : debugger_machine(debugger)->now.ended;
}

uint32_t debugger_pc(const struct debugger *debugger)
{
    return is_stranded(debugger) ? debugger->stranding.last_pc : debugger_machine(debugger)->now.pc;
}

uint32_t debugger_callee(const struct debugger *debugger, uint64_t depth)
{
    const struct call_stack *calls = &debugger_machine(debugger)->calls;
    if (depth > calls->forgotten && depth <= calls_depth(calls))
        return calls->frames.items[depth - 1 - calls->forgotten].callee;
    return debugger->target.setup.program->entry;
}

uint32_t debugger_position(const struct debugger *debugger, uint64_t depth)
{
    const struct call_stack *calls = &debugger_machine(debugger)->calls;
    if (depth >= calls->forgotten && depth < calls_depth(calls))
        return calls->frames.items[depth - calls->forgotten].site;
    return debugger_pc(debugger);
}

bool debugger_in_handler(const struct debugger *debugger, uint64_t depth)
{
    const struct memory_map *map = &debugger->target.setup.program->map;
    return memory_map_region(map, debugger_position(debugger, depth)) == REGION_KERNEL_TEXT &&
           memory_map_region(map, debugger_callee(debugger, depth)) != REGION_KERNEL_TEXT;
}

struct scope debugger_scope(const struct debugger *debugger)
{
    const struct program *program = debugger->target.setup.program;
    const struct source_file *file =
        span_outermost(program_span_at(program, debugger_pc(debugger))).file;
    if (!file && program->modules.count > 0)
        file = program->modules.items[0];
    return (struct scope){&debugger->atlas, file};
}

/* The better mark of `best` and those at `address`, which must be on `line` if that is not 0. */
static const struct breakpoint *better_mark(const struct debugger *debugger, uint32_t address,
                                            uint32_t line, const struct breakpoint *best)
{
    size_t cursor = 0;
    for (const struct breakpoint *found;
         (found = breakpoints_at(&debugger->breakpoints, address, &cursor));) {
        if (found->kind == BREAK_AT_CODE && (!line || found->location.line.line == line) &&
            (!best || found->enabled))
            best = found;
    }
    return best;
}

const struct breakpoint *debugger_breakpoint_on(const struct debugger *debugger,
                                                const struct source_file *file, uint32_t line)
{
    const struct line_entry *entries;
    const struct breakpoint *best = NULL;
    size_t count = atlas_find_line(&debugger->atlas, file, line, &entries);
    for (size_t i = 0; i < count && entries[i].line == line; i++)
        best = better_mark(debugger, entries[i].address, line, best);
    return best;
}

const struct breakpoint *debugger_breakpoint_at(const struct debugger *debugger, uint32_t address)
{
    return better_mark(debugger, address, 0, NULL);
}

bool debugger_require(struct debugger *debugger, bool whole)
{
    debugger->broken |= !whole;
    return whole;
}

bool debugger_is_interrupted(const struct debugger *debugger)
{
    struct reply ignored = {0};
    const struct session_setup *setup = &debugger->target.setup;
    struct host *host = setup->viewer ? setup->viewer : setup->world;
    enum stop stop = host->serve(host, &(struct request){HOST_TICK}, &ignored);
    buffer_free(&ignored.bytes);
    return stop == STOP_INTERRUPTED;
}

bool debugger_register_matters(const struct debugger *debugger, enum reg reg)
{
    return reg < REG_VADDR || debugger->atlas.used[reg] ||
           machine_has_handler(debugger_machine(debugger));
}

static bool begin_run(struct debugger *debugger)
{
    debugger->session = session_new(&debugger->target.setup);
    if (!debugger->session)
        return false;
    debugger->timeline = session_timeline(debugger->session);
    debugger->findings = session_findings(debugger->session);
    changes_clear(&debugger->changes, debugger_machine(debugger));
    return true;
}

void debugger_restart(struct debugger *debugger)
{
    end_run(debugger);
    debugger_require(debugger,
                     begin_run(debugger) &&
                         breakpoints_install(&debugger->breakpoints, debugger_machine(debugger)));
}

/* Parses an expression of the old program again. It is NULL afterwards if that fails. */
static bool reparse(struct expression **expression, struct scope scope, struct buffer *error)
{
    if (!*expression)
        return true;
    struct expression *old = *expression;
    *expression = expression_parse(text_of(expression_text(old)), scope, error);
    expression_free(old);
    return *expression != NULL;
}

/* Memory that was watched by its label is still watched by that label. */
static bool follow_watch(struct watch *watch, const struct program *old, const struct atlas *atlas,
                         struct buffer *error)
{
    struct place place = watch->place;
    if (place.reg != REG_NONE || !program_datum_at(old, place.address))
        return true;
    const struct symbol *was = program_symbol_before(old, place.address);
    if (!was)
        return true;
    const struct source_file *file = location_follow_file(atlas, span_outermost(was->span).file);
    const struct symbol *label = atlas_find_label(atlas, text_of(was->name), file);
    if (!label) {
        atlas_refuse_label(error, atlas, text_of(was->name));
        return false;
    }
    place.address += label->address - was->address;
    *watch = watch_make(place, watch->reads, watch->writes);
    return true;
}

static bool follow_breakpoint(struct debugger *debugger, struct breakpoint *breakpoint,
                              const struct program *old, struct buffer *error)
{
    const struct atlas *atlas = &debugger->atlas;
    struct location was = breakpoint->location, *location = &breakpoint->location;
    bool found;
    if (breakpoint->kind == BREAK_ON_ACCESS)
        found = follow_watch(&breakpoint->watch, old, atlas, error);
    else if (breakpoint->kind == BREAK_AT_SYSCALL)
        found = location_of_syscalls(location, atlas, error);
    else
        found = location_follow(location, &was, atlas, debugger_machine(debugger), error);
    location_free(&was);
    struct scope scope = debugger_scope(debugger);
    scope.file = location->line.file ? location->line.file : scope.file;
    return found && reparse(&breakpoint->condition, scope, error);
}

static void report_loss(struct buffer *out, const char *what, size_t number, struct buffer *error)
{
    buffer_printf(out, "%s %zu is deleted: ", what, number);
    format_source(out, buffer_text(error));
    buffer_add_char(out, '\n');
    buffer_free(error);
}

static void follow_program(struct debugger *debugger, const struct program *old, struct buffer *out)
{
    struct buffer error = {0};
    VEC_EACH(struct breakpoint *, entry, &debugger->breakpoints.all) {
        struct breakpoint *breakpoint = *entry;
        if (breakpoint && !follow_breakpoint(debugger, breakpoint, old, &error)) {
            report_loss(out, "Breakpoint", breakpoint->number, &error);
            breakpoint->enabled = false; /* the new machine does not have it */
            breakpoints_delete(&debugger->breakpoints, breakpoint);
        }
    }
    size_t kept = 0;
    VEC_EACH(struct display, display, &debugger->displays) {
        if (reparse(&display->expression, debugger_scope(debugger), &error))
            debugger->displays.items[kept++] = *display;
        else
            report_loss(out, "Display", display->number, &error);
    }
    debugger->displays.count = kept;
    buffer_free(&error);
}

void debugger_replace_program(struct debugger *debugger, struct program *program,
                              struct buffer *out)
{
    const struct program *old = debugger->target.setup.program;
    struct program *owned = debugger->reloaded;
    end_run(debugger);
    atlas_close(&debugger->atlas);
    debugger->target.setup.program = debugger->reloaded = program;
    if (debugger_require(debugger, atlas_open(&debugger->atlas, program) && begin_run(debugger))) {
        follow_program(debugger, old, out);
        debugger_require(debugger,
                         breakpoints_install(&debugger->breakpoints, debugger_machine(debugger)));
    }
    program_free(owned);
}

void debugger_set(struct debugger *debugger, struct place place, struct value value)
{
    if (!debugger_require(debugger, place_write(debugger_machine(debugger), place, value)))
        return;
    debugger->stranding.stop = STOP_NONE;
    struct range extent = place_extent(place);
    if (place.reg == REG_NONE) {
        session_assume_written(debugger->session, place.address, value_type_size(place.type));
    } else if (place.reg != PLACE_PC) {
        session_assume_set(debugger->session, (enum reg)extent.first);
        session_assume_set(debugger->session, (enum reg)extent.last);
    }
    debugger_note_edit(debugger, place, "set");
}

void debugger_note_edit(struct debugger *debugger, struct place place, const char *command)
{
    struct edit edit = {timeline_now(debugger->timeline), place, command};
    while (debugger->edits.count > 0 && VEC_LAST(&debugger->edits)->step > edit.step)
        debugger->edits.count--;
    debugger_require(debugger,
                     timeline_edit(debugger->timeline) && VEC_PUSH(&debugger->edits, edit));
}

void debugger_explain(struct debugger *debugger, enum stop stop, struct diagnostics *messages)
{
    debugger_require(debugger, session_explain(debugger->session, stop, true, messages));
}
