#include "assemble/assembler.h"

#include "assemble/neighbours.h"
#include "source/limits.h"
#include "source/number.h"

#include <inttypes.h>

static bool index_has(const void *index, struct text name)
{
    struct forms forms;
    return forms_find(index, name, &forms);
}

bool is_mnemonic(const struct assembler *as, struct text name)
{
    return index_has(&as->mnemonics, name);
}

bool assembler_start(struct assembler *as, size_t count, const struct assemble_options *options,
                     const struct file_reader *reader, struct diagnostics *messages)
{
    const struct memory_map *map = &options->map;
    as->options = options;
    as->program = program_new(map);
    as->reporter = (struct reporter){messages, options->mars_warnings};
    as->reporter.stops_at_error = options->stops_at_error;
    as->source = (struct source){as->program, reader,         &as->reporter,
                                 index_has,   &as->mnemonics, options->decode_files};
    as->source.most_tokens = options->most_tokens ? options->most_tokens : MOST_TOKENS;
    forms_index(&as->mnemonics, options->dialect);

    as->counters[SECTION_TEXT] = map->regions[REGION_TEXT].first;
    as->counters[SECTION_KERNEL_TEXT] = map->regions[REGION_KERNEL_TEXT].first;
    as->counters[SECTION_DATA] = map->data_base;
    as->counters[SECTION_KERNEL_DATA] = map->regions[REGION_KERNEL_DATA].first;
    as->extern_counter = map->extern_base;

    as->modules = calloc(count + 1, sizeof *as->modules);
    if (!report_allocated(&as->reporter, as->program && as->modules))
        return false;
    as->module_count = count;
    as->program->dialect = options->dialect;
    as->program->delay_slots = options->delay_slots;
    as->program->writable_text = options->writable_text;
    return true;
}

struct program *assembler_finish(struct assembler *as)
{
    for (size_t i = 0; i < as->module_count; i++) {
        struct module *module = &as->modules[i];
        source_unit_free(&module->unit);
        macros_free(&module->macros);
        map_free(&module->labels);
        map_free(&module->constants);
        map_free(&module->excused);
        VEC_FREE(&module->exports);
    }
    free(as->modules);
    map_free(&as->globals);
    map_free(&as->unexported);
    map_free(&as->shared_labels);
    map_free(&as->shared_constants);
    VEC_FREE(&as->constants);
    neighbours_free(as->neighbours);
    VEC_FREE(&as->words);
    VEC_FREE(&as->runs);
    VEC_FREE(&as->code_fixups);
    VEC_FREE(&as->data_fixups);
    for (int section = 0; section < SECTION_COUNT; section++)
        VEC_FREE(&as->placed[section]);
    map_free(&as->late_eqvs);
    VEC_FREE(&as->late_tokens);
    VEC_FREE(&as->folded);
    source_free(&as->source);

    report_finish(&as->reporter, as->options->mars_ordering);
    if (!as->reporter.out_of_memory)
        return as->program;
    program_free(as->program);
    return NULL;
}

bool count_statement(struct assembler *as, struct span span)
{
    if (++as->statements_used > MOST_STATEMENTS)
        report_limit(&as->reporter, span_outermost(span), "statements", MOST_STATEMENTS);
    return !as->reporter.stopped;
}

void check_integer(struct assembler *as, struct line line, size_t index)
{
    struct text text = token_text(&line.tokens[index]);
    uint32_t value;
    if (text.size >= 10 && number_integer_in(as->options->dialect, text, &value) == INTEGER_WRAPS)
        report_warning(&as->reporter, CODE_OUT_OF_RANGE, token_span(line, index),
                       "%.*s does not fit in 32 bits, so it becomes %" PRId32, QUOTED(text),
                       (int32_t)value);
}
