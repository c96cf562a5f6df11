/* Where the instructions went. Labels do not say which of them are functions, so a function is
 * whatever is called, and an instruction belongs to the call in which it runs. */
#include "analysis/measure/counters.h"
#include "analysis/measure/lines.h"
#include "analysis/measure/measure.h"
#include "analysis/measure/ranking.h"

enum {
    MOST_ACTIVE = 1 << 20 /* deeper calls count as part of their caller */
};

struct function {
    uint32_t address;
    bool declared; /* by a compiler, so that a jump to it is a call too */
    uint64_t calls, own, total;
    uint64_t active; /* calls under way */
    uint64_t since;  /* the count of instructions when the outermost of them began */
};

struct activation {
    uint32_t function;
    bool handler;   /* an exception began it */
    uint64_t depth; /* of the machine's call stack within it */
};

struct position {
    uint64_t instructions; /* counted so far */
    uint64_t depth;        /* of the machine's call stack when last seen */
};

struct profile {
    struct measure measure;
    struct profile_options options;
    const struct program *program;
    struct code_index index;
    struct counters runs;       /* for each word */
    uint32_t *function_numbers; /* for each word; from 1, or 0 if none starts there */
    VEC(struct function) functions;
    VEC(struct activation) stack; /* never empty */
    struct position now;
    bool out_of_memory;
};

static uint32_t *function_number(const struct profile *profile, uint32_t address)
{
    return &profile->function_numbers[code_index_find(&profile->index, address)];
}

/* The function that starts at `address`, made if need be. All outside the program's code are one.
 */
static struct function *function_at(struct profile *profile, uint32_t address)
{
    uint32_t *number = function_number(profile, address);
    if (*number == 0 && VEC_PUSH(&profile->functions, (struct function){address}))
        *number = (uint32_t)profile->functions.count;
    profile->out_of_memory |= *number == 0;
    return *number ? &profile->functions.items[*number - 1] : NULL;
}

static void enter(struct profile *profile, uint32_t address, bool handler)
{
    struct function *function = function_at(profile, address);
    if (!function || profile->stack.count == MOST_ACTIVE)
        return;
    struct activation call = {(uint32_t)(function - profile->functions.items), handler,
                              profile->now.depth};
    if (!VEC_PUSH(&profile->stack, call)) {
        profile->out_of_memory = true;
        return;
    }
    function->calls++;
    if (function->active++ == 0)
        function->since = profile->now.instructions;
}

static struct function *running(const struct profile *profile)
{
    return &profile->functions.items[VEC_LAST(&profile->stack)->function];
}

static void leave(struct profile *profile)
{
    struct function *function = running(profile);
    if (--function->active == 0)
        function->total += profile->now.instructions - function->since;
    profile->stack.count--;
}

/* Brings the stack up to date with the calls and returns that led to `pc`. */
static void follow_calls(struct profile *profile, const struct machine *machine, uint32_t pc)
{
    uint64_t before = profile->now.depth;
    profile->now.depth = calls_depth(&machine->calls);
    while (VEC_LAST(&profile->stack)->depth > profile->now.depth)
        leave(profile);
    if (VEC_LAST(&profile->stack)->handler && profile->now.depth <= before &&
        !range_has(profile->program->map.regions[REGION_KERNEL_TEXT], pc))
        leave(profile);

    if (profile->now.depth > before) {
        enter(profile, pc, false);
    } else if (profile->program->compiled && running(profile)->address != pc) {
        uint32_t number = *function_number(profile, pc);
        if (number == 0 || !profile->functions.items[number - 1].declared)
            return;
        if (profile->stack.count > 1) /* a tail call takes its caller's place */
            leave(profile);
        enter(profile, pc, false);
    }
}

static void count(struct observer *self, struct machine *machine, const struct decoded *insn)
{
    struct profile *profile = (struct profile *)self;
    if (!machine->now.in_delay_slot)
        follow_calls(profile, machine, insn->address);
    counters_increment(&profile->runs, code_index_find(&profile->index, insn->address));
    profile->now.instructions++;
    running(profile)->own++;
}

static void on_exception(struct observer *self, struct machine *machine)
{
    struct profile *profile = (struct profile *)self;
    follow_calls(profile, machine, machine->now.fault.pc);
    if (VEC_LAST(&profile->stack)->handler)
        leave(profile);
    enter(profile, machine->now.pc, true);
}

/* The run may begin inside a call that was made from outside. It is never left. */
static void enter_outermost(struct profile *profile, const struct machine *machine)
{
    profile->now.depth = 0;
    enter(profile, machine->now.pc, false);
    profile->now.depth = calls_depth(&machine->calls);
}

static void on_call(struct observer *self, struct machine *machine)
{
    struct profile *profile = (struct profile *)self;
    if (!function_at(profile, machine->now.pc))
        return;
    while (profile->stack.count > 0)
        leave(profile);
    enter_outermost(profile, machine);
}

static void *save(struct observer *self, size_t *size)
{
    const struct profile *profile = (struct profile *)self;
    size_t functions = profile->functions.count, calls = profile->stack.count;
    struct buffer parts = {0};
    buffer_add(&parts, &functions, sizeof functions);
    buffer_add(&parts, profile->functions.items, functions * sizeof(struct function));
    buffer_add(&parts, &calls, sizeof calls);
    buffer_add(&parts, profile->stack.items, calls * sizeof(struct activation));
    buffer_add(&parts, &profile->now, sizeof profile->now);
    counters_save(&profile->runs, &parts);
    return saved_finish(&parts, size);
}

/* The two vectors never shrink, so they have room for whatever was saved. */
static bool restore(struct observer *self, const void *state)
{
    struct profile *profile = (struct profile *)self;
    size_t *functions = &profile->functions.count, *calls = &profile->stack.count;
    VEC_EACH(const struct function, function, &profile->functions)
        *function_number(profile, function->address) = 0;

    const char *saved = state;
    saved_read(&saved, functions, sizeof *functions);
    saved_read(&saved, profile->functions.items, *functions * sizeof(struct function));
    saved_read(&saved, calls, sizeof *calls);
    saved_read(&saved, profile->stack.items, *calls * sizeof(struct activation));
    saved_read(&saved, &profile->now, sizeof profile->now);
    counters_restore(&profile->runs, &saved);

    for (uint32_t i = 0; i < *functions; i++)
        *function_number(profile, profile->functions.items[i].address) = i + 1;
    return true;
}

static void add_name(struct buffer *out, const struct program *program, uint32_t address)
{
    const struct symbol *symbol = program_symbol_before(program, address);
    bool labelled = symbol && symbol->address == address;
    if (!labelled && (address == program->entry || address == program->map.handler))
        buffer_add_string(out, address == program->entry ? "(start)" : "(handler)");
    else
        program_name_address(out, program, address);
}

static void write_functions(const struct profile *profile, struct sheet *sheet)
{
    static const struct name columns[] = {
        {"function", "Function"},  {"calls", "Calls"}, {"own", "Own"},    {NULL, "Share"},
        {"total", "With callees"}, {NULL, "Share"},    {"place", "Line"},
    };
    ranking order = {0};
    for (size_t i = 0; i < profile->functions.count; i++) {
        const struct function *function = &profile->functions.items[i];
        if (function->calls > 0)
            sheet->out.failed |= !VEC_PUSH(&order, (struct ranked){function->own, i});
    }
    ranking_sort(&order);
    sheet_open_table(sheet, "functions", columns, COUNT_OF(columns));
    VEC_EACH(const struct ranked, rank, &order) {
        const struct function *function = &profile->functions.items[rank->index];
        uint64_t total = function->total;
        if (function->active > 0)
            total += profile->now.instructions - function->since;
        struct buffer name = {0};
        add_name(&name, profile->program, function->address);
        struct span span = span_outermost(program_span_at(profile->program, function->address));
        sheet_row(sheet, (struct cell[]){
                             cell_text(buffer_text(&name)),
                             cell_number(function->calls),
                             cell_number(function->own),
                             cell_share(function->own, profile->now.instructions),
                             cell_number(total),
                             cell_share(total, profile->now.instructions),
                             cell_place(span),
                         });
        sheet->out.failed |= name.failed;
        buffer_free(&name);
    }
    sheet_close_table(sheet);
    VEC_FREE(&order);
}

static void write_profile(struct measure *self, struct sheet *sheet)
{
    const struct profile *profile = (struct profile *)self;
    line_counts lines = {0};
    if (!lines_gather(&lines, profile->program, &profile->index, profile->runs.values) ||
        profile->out_of_memory)
        sheet->out.failed = true;

    if (profile->options.hot_spots) {
        sheet_section(sheet, (struct name){"profile", "Profile"});
        sheet_fact(sheet, (struct name){"instructions", "Instructions"},
                   cell_number(profile->now.instructions));
        write_functions(profile, sheet);
        lines_write_hottest(&lines, sheet, profile->now.instructions);
    }
    lines_write_coverage(&lines, sheet);
    if (profile->options.listing)
        lines_write_listing(&lines, sheet);
    VEC_FREE(&lines);
}

static void destroy(struct measure *self)
{
    struct profile *profile = (struct profile *)self;
    counters_free(&profile->runs);
    free(profile->function_numbers);
    VEC_FREE(&profile->functions);
    VEC_FREE(&profile->stack);
    free(profile);
}

static void declare_functions(struct profile *profile)
{
    VEC_EACH(struct symbol *const, symbol, &profile->program->symbols) {
        struct function *function = (*symbol)->code && (*symbol)->size > 0
                                        ? function_at(profile, (*symbol)->address)
                                        : NULL;
        if (function)
            function->declared = true;
    }
}

struct measure *profile_new(struct machine *machine, struct profile_options options)
{
    struct profile *profile = malloc(sizeof *profile);
    if (!profile)
        return NULL;
    struct code_index index = code_index_of(machine->program);
    *profile = (struct profile){
        .measure = {{.before = count,
                     .exception = on_exception,
                     .called = on_call,
                     .save = save,
                     .restore = restore,
                     .discard = discard_bytes},
                    write_profile,
                    destroy},
        .options = options,
        .program = machine->program,
        .index = index,
        .function_numbers = calloc(index.count + (size_t)1, sizeof *profile->function_numbers),
    };
    if (counters_init(&profile->runs, index.count + (size_t)1) && profile->function_numbers) {
        declare_functions(profile);
        enter_outermost(profile, machine);
    }
    if (profile->stack.count == 0) {
        destroy(&profile->measure);
        return NULL;
    }
    machine->calls.kept = true;
    return &profile->measure;
}
