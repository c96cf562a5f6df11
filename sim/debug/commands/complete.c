/* Finishing a half-typed word. */
#include "debug/commands/handlers.h"

#include "support/utf8.h"

enum {
    MOST_LISTED = 100,
    LINE_WIDTH = 78,
};

struct completer {
    struct completion found;
    struct text typed;
    const char *last;
};

static void offer(struct completer *completer, const char *word)
{
    struct completion *found = &completer->found;
    if ((completer->typed.size > 0 && !scan_abbreviates(completer->typed, word)) ||
        (completer->last && strcmp(word, completer->last) == 0))
        return;
    size_t shared = completer->last ? 0 : strlen(word);
    while (completer->last && shared < found->shared && word[shared] == completer->last[shared])
        shared++;
    found->shared = shared;
    found->count++;
    completer->last = word;
    buffer_printf(&found->words, "%s\n", word);
}

static void offer_names(struct completer *completer, const struct debug_index *index, bool code)
{
    if (text_starts_with(completer->typed, "$")) {
        offer(completer, "$pc");
        for (enum reg reg = REG_ZERO; reg < REG_COUNT; reg++)
            offer(completer, reg_name(reg));
    }
    VEC_EACH(const struct symbol *const, label, &index->labels)
        offer(completer, (*label)->name);
    VEC_EACH(const struct constant, constant, &index->constants)
        offer(completer, constant->name);
    size_t names = completer->found.count;
    VEC_EACH(const struct source_file *const, file, &index->program->files) {
        if (code)
            offer(completer, format_file_name(*file));
    }
    completer->found.names_file = names == 0;
}

struct completion interpreter_complete(const struct interpreter *interpreter, struct text line)
{
    struct text rest = line, first = scan_word(&rest);
    struct buffer error = {0};
    const struct command_row *command = rest.size > 0 ? commands_find(first, &error) : NULL;
    buffer_free(&error);
    command_handler *run = command ? command->run : NULL;
    bool of_commands = rest.size == 0 || run == commands_help;

    size_t start = line.size;
    while (start > 0 && (scan_is_name_char(line.data[start - 1]) ||
                         (line.data[start - 1] == '-' && (of_commands || run == commands_info))))
        start--;
    struct completer completer = {{line.size - start}, {line.data + start, line.size - start}};
    for (size_t i = 0; of_commands && i < commands_table_size; i++) {
        if (commands_table[i].run)
            offer(&completer, commands_table[i].name);
    }
    if (run == commands_info) {
        for (const struct info_topic *topic = commands_info_topics; topic->name; topic++)
            offer(&completer, topic->name);
    } else if (run == commands_help || run == commands_catch) {
        offer(&completer, run == commands_help ? "expressions" : "syscall");
    } else if (!of_commands) {
        offer_names(&completer, &interpreter->debugger->index,
                    run == commands_break || run == commands_tbreak || run == commands_until ||
                        run == commands_list || run == commands_clear);
    }
    if (completer.found.words.failed)
        completer.found.count = 0;
    return completer.found;
}

bool completion_extend(const struct completion *completion, struct buffer *out)
{
    if (completion->count == 0 ||
        (completion->count > 1 && completion->shared == completion->typed))
        return false;
    buffer_add(out, completion->words.data + completion->typed,
               completion->shared - completion->typed);
    if (completion->count == 1)
        buffer_add_char(out, completion->names_file ? ':' : ' ');
    return true;
}

void completion_list(const struct completion *completion, struct buffer *out)
{
    struct text rest = buffer_text(&completion->words);
    size_t start = out->size;
    for (size_t i = 0; i < completion->count && i < MOST_LISTED; i++) {
        struct text word = scan_word(&rest);
        struct text line = {buffer_string(out) + start, out->size - start};
        if (i > 0 && utf8_width(line) + 2 + utf8_width(word) > LINE_WIDTH) {
            buffer_add_char(out, '\n');
            start = out->size;
        }
        if (out->size > start)
            buffer_add_string(out, "  ");
        format_source(out, word);
    }
    if (completion->count > MOST_LISTED)
        buffer_add_string(out, " ...");
    buffer_add_char(out, '\n');
}
