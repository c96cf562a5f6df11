/* When to compile, where the code is kept, and how it is run. */
#include "machine/jit/jit.h"

#include "machine/jit/translate.h"
#include "machine/loops.h"

enum {
    HOT = 32,              /* arrivals at a word before it is compiled */
    CODE_BYTES = 16 << 20, /* enough for about 200,000 instructions */
    BURST_STEPS = 1 << 15, /* which bounds the depth of calls on the host's stack */
    COLD_BURST_STEPS = 1 << 12,

    /* If compiled code gives up this soon, this many times running, the fast loop has a turn. It
     * can do a few things that compiled code leaves to the observed loop. */
    STUMBLE_STEPS = 64,
    MOST_STUMBLES = 8,

    /* Running earns the right to compile, so a program can never spend much longer on that than it
     * would have taken to interpret. The prices are in steps of the fast loop. */
    PRICE_OF_STARTING = 200000,
    PRICE_OF_UNIT = 10000,
    PRICE_OF_ITEM = 200,
};

#define WINDOW_BYTES (UINT64_C(1) << 32)

struct jit {
    struct machine *machine;
    struct jit_options options;
    int64_t credit;
    uint64_t steps; /* that compiled code has run */
    unsigned stumbles;
    bool refused; /* by the system, so only the fast loop runs */

    /* One reservation: the code, the entries, the rights and the window, with margins. */
    uint8_t *space;
    size_t space_bytes;
    struct code_layout layout;

    struct text_marks text;
    uint8_t *heat; /* for each word */
    struct convention convention;
    size_t code_bytes; /* that are in use */
    code_runner *runner;
};

struct jit *jit_new(struct machine *machine, struct jit_options options)
{
    struct jit *jit = calloc(1, sizeof *jit);
    if (!jit)
        return NULL;
    if (options.most_code_bytes == 0 || options.most_code_bytes > CODE_BYTES)
        options.most_code_bytes = CODE_BYTES;
    *jit = (struct jit){machine, options, -PRICE_OF_STARTING};
    return jit;
}

void jit_free(struct jit *jit)
{
    if (!jit)
        return;
    if (jit->space)
        jit->options.pages->release(jit->space, jit->space_bytes);
    free(jit->text.marks);
    free(jit->heat);
    free(jit);
}

static size_t whole_margins(size_t size)
{
    return (size + MARGIN_BYTES - 1) / MARGIN_BYTES * MARGIN_BYTES;
}

static bool reserve_space(struct jit *jit)
{
    struct word_span words = text_words(jit->machine->program);
    jit->heat = calloc(words.count + 1, 1);
    uint8_t *marks = calloc(words.count + 1, 1);
    jit->text = (struct text_marks){words.first, 0, marks};

    size_t rights = CODE_BYTES + whole_margins(words.count * sizeof(void *)) + MARGIN_BYTES;
    size_t window = rights + WINDOW_PAGES + 2 * (size_t)MARGIN_BYTES;
    jit->space_bytes = (size_t)(window + WINDOW_BYTES + 2 * (size_t)MARGIN_BYTES);
    if (jit->heat && marks && window <= INT32_MAX)
        jit->space = jit->options.pages->reserve(jit->space_bytes);
    if (!jit->space)
        return false;

    jit->text.count = words.count;
    jit->convention.entries = (const uint8_t **)(jit->space + CODE_BYTES);
    jit->layout =
        (struct code_layout){-(int32_t)(window - rights), -(int32_t)(window - CODE_BYTES),
                             words.first, words.count, jit->machine->program->dialect->x86_floats};
    memory_open_window(&jit->machine->memory, jit->space + window, jit->space + rights);
    return true;
}

static void drop_code(struct jit *jit)
{
    size_t count = jit->text.count;
    memset(jit->convention.entries, 0, count * sizeof(void *));
    memset(jit->text.marks, 0, count);
    memset(jit->heat, 0, count);
    jit->code_bytes = 0;
    jit->runner = NULL;
    jit->credit = -PRICE_OF_STARTING - (int64_t)count;
}

void jit_forget(struct jit *jit, uint32_t address)
{
    uint32_t index = text_marks_index(&jit->text, address);
    if (index < jit->text.count && jit->text.marks[index])
        drop_code(jit);
}

void jit_forget_all(struct jit *jit)
{
    if (jit->space)
        drop_code(jit);
}

/* The most of a region that can be read with no more ado, and tested for with one mask. A stack is
 * used from the top. */
static struct range plain_part(const struct machine *machine, enum region region)
{
    struct range part = machine->program->map.regions[region];
    uint32_t last_offset = UINT32_MAX >> 1 >> leading_zeros(part.last - part.first + 1) % 32;
    if (region == REGION_STACK)
        part.first = part.last - last_offset;
    else
        part.last = part.first + last_offset;
    bool could_wrap = part.first < MARGIN_BYTES || part.last > UINT32_MAX - MARGIN_BYTES;
    if (could_wrap || part.first % PAGE_BYTES != 0 || last_offset < PAGE_BYTES ||
        !machine_reads_are_plain(machine, part))
        return (struct range){0};
    return part;
}

static struct assumptions assumptions_of(const struct machine *machine)
{
    return (struct assumptions){machine->calls.kept, plain_part(machine, REGION_DATA),
                                plain_part(machine, REGION_STACK)};
}

void jit_check_assumptions(struct jit *jit)
{
    if (!jit->runner)
        return;
    struct assumptions now = assumptions_of(jit->machine), then = jit->convention.assumed;
    if (now.plain_data.last != then.plain_data.last ||
        now.plain_stack.last != then.plain_stack.last)
        drop_code(jit);
}

/* Copies code into place. False if there is no room for it, or the system refuses. */
static bool install(struct jit *jit, struct emitter *e)
{
    const struct system_pages *pages = jit->options.pages;
    struct text code = emitter_finish(e);
    uint8_t *at = jit->space + jit->code_bytes;
    if (!code.data || code.size > jit->options.most_code_bytes - jit->code_bytes)
        return false;
    jit->refused = !pages->protect(at, code.size, false);
    if (jit->refused)
        return false;
    memcpy(at, code.data, code.size);
    jit->refused = !pages->protect(at, code.size, true);
    jit->code_bytes += code.size + -code.size % CODE_ALIGNMENT;
    return !jit->refused;
}

static bool compile_unit(struct jit *jit, struct jit_unit *unit, struct emitter *e)
{
    if (!jit->runner)
        jit->convention = (struct convention){assumptions_of(jit->machine),
                                              holding_home(jit->machine), jit->convention.entries};
    translate(e, unit, &jit->convention);
    struct label runner = {0};
    if (!jit->runner)
        runner = emit_code_runner(e, jit->convention.home.held);
    if (!install(jit, e))
        return false;

    if (!jit->runner)
        jit->runner = (code_runner *)(uintptr_t)emitter_address(e, runner);
    VEC_EACH(const struct item, item, &unit->items) {
        const uint8_t **entry =
            &jit->convention.entries[text_marks_index(&jit->text, item->insn.address)];
        if (item->is_label && !*entry)
            *entry = emitter_address(e, item->entry);
    }
    return true;
}

/* On any failure all code is dropped, to be compiled again as it is needed. */
static void compile(struct jit *jit, uint32_t start)
{
    struct jit_unit unit = {jit->machine, &jit->text};
    struct emitter *e = emitter_new(jit->space + jit->code_bytes, jit->layout);
    bool done =
        e && unit_find(&unit, start) && (unit.items.count == 0 || compile_unit(jit, &unit, e));
    jit->credit -= PRICE_OF_UNIT + PRICE_OF_ITEM * (int64_t)unit.items.count;
    if (!done)
        drop_code(jit);
    VEC_FREE(&unit.items);
    emitter_free(e);
}

static bool may_compile(const struct jit *jit)
{
    return !jit->refused && (jit->credit >= 0 || jit->options.eager);
}

enum prospect {
    HAS_CODE,
    WARMING, /* it may have some after more arrivals */
    COLD,
};

/* Counts an arrival at the machine's pc, which is compiled now if that makes it hot. */
static enum prospect arrive(struct jit *jit)
{
    if (!jit->space && may_compile(jit))
        jit->refused = !reserve_space(jit);
    uint32_t pc = jit->machine->now.pc, index = text_marks_index(&jit->text, pc);
    if (index >= jit->text.count)
        return COLD;
    unsigned hot = jit->options.eager ? 1 : HOT;
    if (!jit->convention.entries[index] && may_compile(jit) && jit->heat[index] < hot) {
        if (++jit->heat[index] < hot)
            return WARMING;
        compile(jit, pc);
    }
    if (jit->runner && jit->convention.entries[index])
        return HAS_CODE;
    return jit->options.eager ? WARMING : COLD;
}

/* Returns as fast_run. */
static bool run_code(struct jit *jit, uint64_t steps)
{
    struct machine *machine = jit->machine;
    int64_t given = steps < BURST_STEPS ? (int64_t)steps : BURST_STEPS;
    struct code_result result = jit->runner(machine, machine->memory.window.bytes, given);
    uint64_t ran = (uint64_t)(given - result.steps_left);
    machine->now.steps += ran;
    machine->now.in_delay_slot = result.reason == LEFT_GIVING_UP_IN_SLOT;
    jit->steps += ran;
    jit->stumbles = result.reason != LEFT_TO_PAUSE && ran < STUMBLE_STEPS ? jit->stumbles + 1 : 0;
    return result.reason == LEFT_TO_PAUSE;
}

/* Returns as fast_run. */
static bool run_a_while(struct jit *jit, uint64_t last_step)
{
    uint64_t start = jit->machine->now.steps;
    enum prospect prospect = COLD;
    if (jit->stumbles >= MOST_STUMBLES && !jit->options.eager)
        jit->stumbles = 0;
    else if (last_step - start > MOST_OVERRUN)
        prospect = arrive(jit);
    if (prospect == HAS_CODE)
        return run_code(jit, last_step - start - MOST_OVERRUN);

    /* To learn where jumps go, the fast loop stops at the next. */
    return fast_run(jit->machine, start + (prospect == WARMING ? 1 : COLD_BURST_STEPS), last_step);
}

void jit_run(struct jit *jit, uint64_t last_step)
{
    const struct machine *machine = jit->machine;
    if (jit->runner && jit->convention.assumed.calls_kept != machine->calls.kept)
        drop_code(jit);
    for (bool going = true; going && machine->now.steps < last_step;) {
        uint64_t start = machine->now.steps;
        going = run_a_while(jit, last_step);
        jit->credit += (int64_t)(machine->now.steps - start);
    }
}

uint64_t jit_steps(const struct jit *jit)
{
    return jit->steps;
}
