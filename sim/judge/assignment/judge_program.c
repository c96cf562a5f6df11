/* The teacher's judge program, as a test names it. */
#include "diagnostics/render.h"
#include "judge/assignment/schema_parts.h"
#include "source/path.h"

static enum read_status read_for_judge(void *context, const char *path, size_t most,
                                       struct buffer *out)
{
    struct text bytes;
    enum read_status status = schema_fetch_file(context, text_of(path), &bytes);
    if (bytes.size > most)
        return READ_TOO_LARGE;
    buffer_add_text(out, bytes);
    return status;
}

static const struct program *assemble_judge(struct schema_reading *reading,
                                            const struct yaml_node *node, const char *path)
{
    struct program *program = map_get(&reading->judges, text_of(path));
    if (program)
        return program;
    const struct file_reader reader = {reading, read_for_judge, reader_list_nothing};
    const struct assemble_options options = assemble_options_native();
    struct diagnostics messages = {0};
    program = assemble(&path, 1, &options, &reader, &messages);
    if (program && messages.errors > 0) {
        struct buffer text = {0};
        render_diagnostics(&text, &messages, RENDER_PLAIN);
        schema_reject(reading, node, "the judge does not assemble:\n%s", buffer_string(&text));
        buffer_free(&text);
    }
    diagnostics_free(&messages);
    if (!program || !VEC_PUSH(&reading->assignment->judges, program)) {
        program_free(program);
        reading->pool->failed = true;
        return NULL;
    }
    reading->pool->failed |= !map_put(&reading->judges, text_of(path), program);
    return program;
}

const struct judge_program *schema_read_judge(struct schema_reading *reading,
                                              const struct yaml_node *node)
{
    struct judge_program *judge = schema_reserve(reading, node, 1, sizeof *judge);
    if (!judge)
        return NULL;
    struct name_list *words = &judge->words;
    schema_read_names(reading, node, words);
    if (words->count == 0)
        schema_reject(reading, node,
                      "a judge is a MIPS source file, or a command as a list of words");
    if (!schema_ok(reading))
        return NULL;
    if (path_is_source(path_name(text_of(words->items[0])))) {
        judge->program = assemble_judge(reading, node, words->items[0]);
        *words = (struct name_list){words->items + 1, words->count - 1};
        return judge;
    }
    judge->commands = reading->system.commands;
    judge->folder = reading->assignment->folder;
    if (!judge->commands && !reading->system.self_test)
        schema_reject(reading, node, "a judge that is a command cannot run here; write it in MIPS");

    /* The words that name files beside the assignment are part of it. */
    VEC_EACH(const char *, word, words) {
        struct text bytes;
        if (!path_is_absolute(text_of(*word)))
            schema_fetch_file(reading, text_of(*word), &bytes);
    }
    return judge;
}
