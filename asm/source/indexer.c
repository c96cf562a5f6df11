#include "source/indexer.h"

#include "source/macro.h"

/* A definition, with what is needed only while indexing. */
struct entry {
    struct name_definition definition;
    const struct word *word;
    struct entry *leader; /* towards the one that stands for its group, which has none */
    uint32_t next_module; /* the first that may have no binding for it yet */
    bool numbered;        /* it leads a group, which has its number */
};

/* One of the definitions that a word stands for. */
struct meaning {
    struct meaning_key {
        const struct word *word;
        struct entry *entry;
    } key;
    struct meaning *next;
};

/* A name at one place of a file. */
struct word {
    struct span span;
    struct meaning *meanings;
    struct entry *defined[NAME_EQV + 1]; /* by kind */
    bool resolved;                       /* by the assembler, rather than looked up afterwards */
    struct word *next;                   /* in its file */
};

/* A module reads a word. */
struct word_reading {
    struct word *word;
    uint32_t module, arguments;
    bool opens_statement;
};

struct file_words {
    struct word *first, *last;
};

static bool allocated(struct indexer *indexer, bool succeeded)
{
    return report_allocated(indexer->source->reporter, succeeded);
}

static void *get_by_address(const struct map *map, const void *address)
{
    return map_get(map, (struct text){(const char *)&address, sizeof address});
}

static bool put_by_address(struct indexer *indexer, struct map *map, const void *address,
                           void *value)
{
    const void **key = source_alloc(indexer->source, sizeof address);
    if (!key)
        return false;
    *key = address;
    return allocated(indexer, map_put(map, (struct text){(const char *)key, sizeof *key}, value));
}

/* Reading */

void indexer_enter(struct indexer *indexer, const struct source_file *file, uint32_t first_line)
{
    struct name_stretch stretch = {file, first_line, indexer->module, indexer->order + 1};
    allocated(indexer, VEC_PUSH(&indexer->index->stretches, stretch));
    indexer->file = get_by_address(&indexer->files, file);
    if (indexer->file)
        return;
    indexer->file = source_alloc(indexer->source, sizeof *indexer->file);
    if (indexer->file)
        put_by_address(indexer, &indexer->files, file, indexer->file);
}

static struct word *find_or_add_word(struct indexer *indexer, struct line line, size_t index)
{
    const struct token *token = &line.tokens[index];
    struct word *word = get_by_address(&indexer->words, token->data);
    if (word)
        return word;
    word = source_alloc(indexer->source, sizeof *word);
    if (!word || !put_by_address(indexer, &indexer->words, token->data, word))
        return NULL;
    word->span = (struct span){line.file, NULL, line.number, token->offset, token->size};
    if (indexer->file->last)
        indexer->file->last->next = word;
    else
        indexer->file->first = word;
    indexer->file->last = word;
    return word;
}

/* The last line that is read at a position is the one that the source stores there. */
static bool note_order(struct indexer *indexer, uint32_t number)
{
    const struct name_stretch *stretch = VEC_LAST(&indexer->index->stretches);
    indexer->order = stretch->order + number - stretch->first_line;
    indexer->orders.count = indexer->source->lines.count;
    return allocated(indexer, VEC_PUSH(&indexer->orders, indexer->order));
}

void indexer_read(struct indexer *indexer, struct line line)
{
    if (indexer->source->reporter->stopped || !note_order(indexer, line.number))
        return;
    struct line statement = line_statement(line);
    for (size_t i = 0; i < line.count; i++) {
        const struct token *token = &line.tokens[i];
        if (token->kind != TOKEN_NAME && token->kind != TOKEN_PARAMETER)
            continue;
        struct word_reading reading = {.module = indexer->module};
        if (token == statement.tokens && !line_defines_constant(statement)) {
            if (source_is_mnemonic(indexer->source, token_text(token)))
                continue;
            reading.opens_statement = true;
            reading.arguments = (uint32_t)macros_arguments(statement).count;
        }
        reading.word = find_or_add_word(indexer, line, i);
        if (!reading.word || !allocated(indexer, VEC_PUSH(&indexer->readings, reading)))
            return;
    }
}

/* Defining and using */

static struct entry *leader_of(struct entry *entry)
{
    while (entry->leader) {
        if (entry->leader->leader)
            entry->leader = entry->leader->leader;
        entry = entry->leader;
    }
    return entry;
}

static void add_meaning(struct indexer *indexer, struct word *word, struct entry *entry)
{
    struct meaning_key key = {word, entry};
    if (map_get(&indexer->meanings, (struct text){(const char *)&key, sizeof key}))
        return;
    struct meaning *meaning = source_alloc(indexer->source, sizeof *meaning);
    if (!meaning)
        return;
    *meaning = (struct meaning){key, word->meanings};
    word->meanings = meaning;
    allocated(indexer, map_put(&indexer->meanings,
                               (struct text){(const char *)&meaning->key, sizeof key}, meaning));

    struct entry *leader = meaning->next ? leader_of(meaning->next->key.entry) : NULL;
    if (leader && leader != leader_of(entry))
        leader_of(entry)->leader = leader;
}

static void bind(struct indexer *indexer, struct entry *entry)
{
    if (entry->next_module > indexer->module)
        return;
    entry->next_module = indexer->module + 1;
    struct name_binding binding = {&entry->definition, indexer->module,
                                   indexer->orders.items[indexer->source->reporter->position]};
    allocated(indexer, VEC_PUSH(&indexer->index->bindings, binding));
}

struct name_definition *indexer_define(struct indexer *indexer, struct text name,
                                       enum name_kind kind, const void *thing)
{
    struct word *word = get_by_address(&indexer->words, name.data);
    if (!word || indexer->source->reporter->stopped)
        return NULL;
    struct entry *entry = word->defined[kind];
    bool is_new = !entry;
    if (is_new) {
        entry = arena_alloc(&indexer->index->arena, sizeof *entry);
        if (!allocated(indexer, entry))
            return NULL;
        *entry = (struct entry){{kind, word->span}, word};
        word->defined[kind] = entry;
    }
    word->resolved = true;
    add_meaning(indexer, word, entry);
    bind(indexer, entry);
    put_by_address(indexer, &indexer->things, thing, entry);
    return is_new ? &entry->definition : NULL;
}

void indexer_define_in_macro(struct indexer *indexer, struct text name, enum name_kind kind,
                             const void *thing, const void *macro)
{
    const struct entry *owner = get_by_address(&indexer->things, macro);
    struct name_definition *definition = owner ? indexer_define(indexer, name, kind, thing) : NULL;
    if (definition)
        definition->macro = &owner->definition;
}

void indexer_use(struct indexer *indexer, struct text name, const void *thing)
{
    struct word *word = get_by_address(&indexer->words, name.data);
    struct entry *entry = get_by_address(&indexer->things, thing);
    if (word && entry) {
        word->resolved = true;
        add_meaning(indexer, word, entry);
    }
}

/* Finishing */

static void list_definition(struct indexer *indexer, struct entry *entry)
{
    struct name_index *index = indexer->index;
    struct entry *leader = leader_of(entry);
    if (!leader->numbered)
        leader->definition.group = (uint32_t)index->definitions.count;
    leader->numbered = true;
    entry->definition.group = leader->definition.group;
    allocated(indexer, VEC_PUSH(&index->definitions, &entry->definition));
}

static void list_word(struct indexer *indexer, const struct word *word)
{
    struct name_index *index = indexer->index;
    struct name_occurrence occurrence = {word->span};
    if (!word->meanings && !source_is_mnemonic(indexer->source, span_text(word->span)))
        allocated(indexer, VEC_PUSH(&index->occurrences, occurrence));
    for (const struct meaning *meaning = word->meanings; meaning; meaning = meaning->next) {
        struct entry *entry = meaning->key.entry;
        occurrence.definition = &entry->definition;
        occurrence.defines = entry->word == word;
        allocated(indexer, VEC_PUSH(&index->occurrences, occurrence));
        if (occurrence.defines)
            list_definition(indexer, entry);
    }
}

void indexer_finish(struct indexer *indexer,
                    const void *(*look_up)(void *context, const struct unresolved_name *name),
                    void *context)
{
    VEC_EACH(const struct word_reading, reading, &indexer->readings) {
        if (reading->word->resolved)
            continue;
        struct unresolved_name name = {span_text(reading->word->span), reading->module,
                                       reading->opens_statement, reading->arguments};
        struct entry *entry = get_by_address(&indexer->things, look_up(context, &name));
        if (entry)
            add_meaning(indexer, reading->word, entry);
    }
    VEC_EACH(const struct source_file *const, file, &indexer->source->program->files) {
        const struct file_words *words = get_by_address(&indexer->files, *file);
        for (const struct word *word = words ? words->first : NULL; word; word = word->next)
            list_word(indexer, word);
    }
    map_free(&indexer->words);
    map_free(&indexer->things);
    map_free(&indexer->files);
    map_free(&indexer->meanings);
    VEC_FREE(&indexer->readings);
    VEC_FREE(&indexer->orders);
}
