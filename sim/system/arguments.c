/* What a program finds on its stack and in its registers when it starts. */
#include "system/services.h"

/* Stores `string` just below `*top`, and moves that down to it. */
static bool push_string(struct process *process, const char *string, uint32_t *top)
{
    struct machine *machine = process->machine;
    struct buffer *text = scratch_text(process);
    if (dialect_of(process)->raw_bytes)
        buffer_add_string(text, string);
    else
        text_to_guest(text, text_of(string), process->options.utf8_text);
    if (text->failed || text->size >= *top - machine->program->map.regions[REGION_STACK].first)
        return false;
    *top -= (uint32_t)text->size + 1;
    return machine_poke(machine, *top, buffer_string(text), text->size + 1);
}

/* As in MARS: the strings go down from the top of the stack, and below them and the usual $sp lie
 * the count and the null-ended pointers. */
static bool push_as_mars(struct process *process)
{
    struct machine *machine = process->machine;
    const struct process_options *options = &process->options;
    struct range stack = machine->program->map.regions[REGION_STACK];
    size_t count = options->argument_count;
    VEC(uint32_t) words = {0};
    bool fits = VEC_PUSH(&words, (uint32_t)count);

    uint32_t top = stack.last - 2;
    for (size_t i = 0; fits && i < count; i++)
        fits = push_string(process, options->arguments[i], &top) && VEC_PUSH(&words, top);
    fits = fits && VEC_PUSH(&words, 0);

    uint32_t end = machine->reg[REG_SP] + 4;
    if (top - 1 < machine->reg[REG_SP])
        end = (top - 1) & ~3U;
    else if (top < end)
        end -= 4;
    uint32_t sp = end - (uint32_t)words.count * 4;
    if (machine->program->compiled)
        sp &= ~7U;
    fits = fits && sp >= stack.first && sp < end &&
           machine_poke(machine, sp, words.items, words.count * 4);
    VEC_FREE(&words);
    /* A C function may keep $a0 to $a3 in the four words at $sp. */
    machine->reg[REG_SP] =
        machine->program->compiled && machine->program->entry_link ? sp - 16 : sp;
    machine->reg[REG_A0] = (uint32_t)count;
    machine->reg[REG_A1] = sp + 4;
    return fits;
}

/* As in SPIM: the environment's strings go down from the top of the stack, and then those of the
 * arguments. Below them lie the count and the two null-ended lists of pointers. */
static bool push_as_unix(struct process *process)
{
    struct machine *machine = process->machine;
    const struct process_options *options = &process->options;
    struct range stack = machine->program->map.regions[REGION_STACK];
    size_t count = 1 + options->argument_count, variables = 0;
    while (options->environment && options->environment[variables])
        variables++;
    size_t word_count = 1 + (count + 1) + (variables + 1);
    uint32_t *words = calloc(word_count, sizeof *words);
    if (!words)
        return false;
    uint32_t *argv = words + 1, *envp = argv + count + 1, top = stack.last + 1;
    words[0] = (uint32_t)count;

    bool fits = true;
    for (size_t i = 0; fits && i < variables; i++) {
        fits = push_string(process, options->environment[i], &top);
        envp[i] = top;
    }
    const char *name = options->program_name ? options->program_name : "main";
    for (size_t i = 0; fits && i < count; i++) {
        fits = push_string(process, i == 0 ? name : options->arguments[i - 1], &top);
        argv[i] = top;
    }
    uint32_t last_word = (top - 5) & ~7U, sp = last_word - 4 * (uint32_t)(word_count - 1);
    fits =
        fits && sp >= stack.first && sp < top && machine_poke(machine, sp, words, 4 * word_count);
    free(words);

    machine->reg[REG_SP] = sp;
    machine->reg[REG_A0] = (uint32_t)count;
    machine->reg[REG_A1] = sp + 4;
    bool called = machine->program->entry_link != 0;
    if (called || variables > 0)
        machine->reg[REG_A2] = sp + 4 + 4 * ((uint32_t)count + 1);
    if (called) /* SPIM's start-up code leaves this behind */
        machine->reg[REG_V0] = 4 * (uint32_t)count;
    return fits;
}

bool arguments_push(struct process *process)
{
    const struct start_up *start_up = &dialect_of(process)->start_up;
    if (start_up->sets_fp)
        process->machine->reg[REG_FP] = process->machine->reg[REG_SP];
    if (start_up->unix_arguments)
        return push_as_unix(process);
    return process->options.argument_count == 0 || push_as_mars(process);
}
