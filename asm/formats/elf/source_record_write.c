#include "formats/elf/numbering.h"
#include "formats/elf/source_record.h"
#include "formats/elf/stream.h"

struct writer {
    struct buffer *out;
    struct buffer fields; /* of the entry being made */
    struct numbering files, expansions, symbols;
};

static void end_entry(struct writer *writer, enum entry_tag tag)
{
    put_number(writer->out, tag);
    put_block(writer->out, buffer_text(&writer->fields));
    buffer_truncate(&writer->fields, 0);
}

static void number(struct writer *writer, struct numbering *numbering, const void *object)
{
    writer->out->failed |= !numbering_add(numbering, object);
}

static void need_file(struct writer *writer, const struct source_file *file)
{
    if (!file || numbering_get(&writer->files, file))
        return;
    put_string(&writer->fields, file->path);
    put_block(&writer->fields, file->text);
    end_entry(writer, TAG_FILE);
    number(writer, &writer->files, file);
}

/* Opens an entry with a span, after writing the entries that the span refers to. */
static void begin_entry(struct writer *writer, struct span span)
{
    struct buffer *fields = &writer->fields;
    need_file(writer, span.file);
    if (span.expansion && !numbering_get(&writer->expansions, span.expansion)) {
        begin_entry(writer, span.expansion->site);
        put_block(fields, span.expansion->name);
        end_entry(writer, TAG_EXPANSION);
        number(writer, &writer->expansions, span.expansion);
    }
    put_number(fields, numbering_get(&writer->files, span.file));
    put_number(fields, numbering_get(&writer->expansions, span.expansion));
    put_number(fields, span.line);
    put_number(fields, span.offset);
    put_number(fields, span.size);
}

static void write_symbol(struct writer *writer, const struct symbol *symbol)
{
    struct buffer *fields = &writer->fields;
    begin_entry(writer, symbol->span);
    put_string(fields, symbol->name);
    put_number(fields, symbol->address);
    put_number(fields, symbol->size);
    put_number(fields, symbol->module + 1);
    put_number(fields,
               (symbol->global ? SYMBOL_IS_GLOBAL : 0U) | (symbol->code ? SYMBOL_IS_CODE : 0U));
    end_entry(writer, TAG_SYMBOL);
    number(writer, &writer->symbols, symbol);
}

static void write_statement(struct writer *writer, const struct statement *statement)
{
    struct buffer *fields = &writer->fields;
    begin_entry(writer, statement->span);
    put_number(fields, statement->address);
    put_number(fields, statement->words);
    put_string(fields, statement->mnemonic);
    put_number(fields, numbering_get(&writer->symbols, statement->label));
    put_number(fields, statement->pseudo);
    end_entry(writer, TAG_STATEMENT);
}

static void write_datum(struct writer *writer, const struct datum *datum)
{
    struct buffer *fields = &writer->fields;
    begin_entry(writer, datum->span);
    put_number(fields, datum->address);
    put_number(fields, datum->size);
    put_number(fields, datum->type);
    end_entry(writer, TAG_DATUM);
}

static void write_constant(struct writer *writer, const struct constant *constant)
{
    struct buffer *fields = &writer->fields;
    begin_entry(writer, constant->span);
    put_string(fields, constant->name);
    put_block(fields, text_of(constant->text));
    put_number(fields, constant->module + 1);
    end_entry(writer, TAG_CONSTANT);
}

void source_record_write(struct buffer *out, const struct program *program)
{
    struct writer writer = {out};
    VEC_EACH(const struct source_file *const, file, &program->files)
        need_file(&writer, *file);
    VEC_EACH(const struct source_file *const, file, &program->modules) {
        need_file(&writer, *file);
        put_number(&writer.fields, numbering_get(&writer.files, *file));
        end_entry(&writer, TAG_MODULE);
    }
    VEC_EACH(struct symbol *const, symbol, &program->symbols)
        write_symbol(&writer, *symbol);
    VEC_EACH(const struct statement, statement, &program->statements)
        write_statement(&writer, statement);
    VEC_EACH(const struct datum, datum, &program->data)
        write_datum(&writer, datum);
    VEC_EACH(const struct constant, constant, &program->constants)
        write_constant(&writer, constant);

    out->failed |= writer.fields.failed;
    buffer_free(&writer.fields);
    numbering_free(&writer.files);
    numbering_free(&writer.expansions);
    numbering_free(&writer.symbols);
}
