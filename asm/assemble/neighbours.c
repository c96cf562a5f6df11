#include "assemble/neighbours.h"

#include "source/lexer.h"
#include "source/path.h"

enum {
    MOST_NEIGHBOURS = 200,
    MOST_NEIGHBOUR_BYTES = 2 << 20,
};

struct neighbour_export {
    struct text name;
    const struct neighbour_export *next; /* of the same file */
};

struct neighbours {
    struct map definitions[DEFINITION_KINDS]; /* name to struct definition */
    struct map exports;                       /* name to the path of a file with it in .globl */
    struct arena arena;
};

void neighbours_free(struct neighbours *neighbours)
{
    if (!neighbours)
        return;
    for (int kind = 0; kind < DEFINITION_KINDS; kind++)
        map_free(&neighbours->definitions[kind]);
    map_free(&neighbours->exports);
    arena_free(&neighbours->arena);
    free(neighbours);
}

/* These are only hints, so running out of memory here just loses some. */
static void define(struct neighbours *all, enum definition_kind kind, const struct token *name,
                   struct definition where)
{
    if (name->kind != TOKEN_NAME || map_get(&all->definitions[kind], token_text(name)))
        return;
    struct definition *definition = arena_alloc(&all->arena, sizeof *definition);
    if (definition) {
        *definition = where;
        map_put(&all->definitions[kind], token_text(name), definition);
    }
}

static void note_export(struct neighbours *all, const struct token *name, struct definition where)
{
    struct neighbour_export *export = arena_alloc(&all->arena, sizeof *export);
    if (export) {
        *export = (struct neighbour_export){token_text(name), where.file->exports};
        where.file->exports = export;
    }
    map_put(&all->exports, token_text(name), (void *)where.path);
}

static void note_contents(struct neighbour_file *file, struct line line)
{
    if (line_opens_with(line, DIRECTIVE_MACRO))
        file->in_macro = true;
    else if (line_opens_with(line, DIRECTIVE_END_MACRO))
        file->in_macro = false;
    else if (!file->in_macro && !line_opens_with(line, DIRECTIVE_EQV))
        file->only_defines = false;
}

/* Most lines have neither a label nor a directive, and need not be cut into tokens. */
static bool may_matter(const struct neighbour_file *file, struct text line)
{
    return file->only_defines || memchr(line.data, ':', line.size) ||
           memchr(line.data, '.', line.size);
}

static void scan_line(struct neighbours *all, struct text text, struct definition where, bool used)
{
    struct lexer lexer = {text, .forgiving = true};
    struct token first;
    struct token next;
    if (!may_matter(where.file, text) || !lexer_next(&lexer, &first))
        return;
    struct line line = {&first, 1};
    note_contents(where.file, line);
    if (!lexer_next(&lexer, &next))
        return;
    where.in_macro = where.file->in_macro;
    if (next.kind == TOKEN_COLON && !where.in_macro && text_is(token_text(&first), "main"))
        where.file->has_main = true;
    if (next.kind == TOKEN_COLON && !used)
        define(all, DEFINES_LABEL, &first, where);
    else if (line_opens_with(line, DIRECTIVE_MACRO))
        define(all, DEFINES_MACRO, &next, where);
    else if (line_opens_with(line, DIRECTIVE_EQV))
        define(all, DEFINES_EQV, &next, where);
    for (bool more = line_opens_with(line, DIRECTIVE_GLOBL); more; more = lexer_next(&lexer, &next))
        note_export(all, &next, where);
}

static void scan_file(struct assembler *as, const struct buffer *path, struct text bytes)
{
    struct neighbours *all = as->neighbours;
    struct text text = {arena_copy(&all->arena, bytes), bytes.size};
    const struct source_file *file =
        text.data ? source_file_new(&all->arena, buffer_string(path), text) : NULL;
    bool used = map_get(&as->source.files, buffer_text(path));
    struct neighbour_file *contents = arena_alloc(&all->arena, sizeof *contents);
    if (!file || !contents)
        return;
    *contents = (struct neighbour_file){text, .only_defines = true};
    for (uint32_t line = 1; line <= file->line_count; line++)
        scan_line(all, source_line(file, line), (struct definition){file->path, line, contents},
                  used);
}

static void scan_folder(struct assembler *as)
{
    const struct file_reader *reader = as->source.reader;
    struct text folder = path_folder(text_of(as->modules[0].unit.file->path));
    struct buffer names = {0};
    struct buffer path = {0};
    struct buffer bytes = {0};
    size_t files = 0;
    size_t room = MOST_NEIGHBOUR_BYTES;
    bool listed = path_list(reader, folder, &names) == READ_OK;
    for (struct text name = {0}; listed && path_next_name(&names, &name);) {
        if (!path_is_source(name) && !text_ends_with_nocase(name, ".inc"))
            continue;
        if (++files > MOST_NEIGHBOURS)
            break;
        path_join(&path, folder, name);
        buffer_truncate(&bytes, 0);
        if (reader->read(reader->context, buffer_string(&path), room, &bytes) == READ_OK) {
            room -= bytes.size;
            scan_file(as, &path, buffer_text(&bytes));
        }
    }
    buffer_free(&names);
    buffer_free(&path);
    buffer_free(&bytes);
}

const struct definition *neighbours_find(struct assembler *as, enum definition_kind kind,
                                         struct text name)
{
    if (!as->neighbours) {
        as->neighbours = calloc(1, sizeof *as->neighbours);
        if (!as->neighbours)
            return NULL;
        scan_folder(as);
    }
    struct definition *found = map_get(&as->neighbours->definitions[kind], name);
    if (found)
        found->exported = map_get(&as->neighbours->exports, name) == found->path;
    return found;
}

bool neighbours_can_link(const struct assembler *as, const struct definition *label)
{
    if (label->in_macro || !path_is_source(path_name(text_of(label->path))))
        return false;
    for (const struct neighbour_export *each = label->file->exports; each; each = each->next) {
        if (map_get(&as->globals, each->name))
            return false;
    }

    /* A second `main` is another program's, unless the first is global. */
    struct text main_name = text_of("main");
    return !label->file->has_main || map_get(&as->globals, main_name) ||
           !map_get(&as->modules[0].labels, main_name);
}
