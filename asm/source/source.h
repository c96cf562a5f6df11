/* The source of one assembly: its files, read and decoded once each, and the lines of tokens that
 * they come to when .include and .eqv have been applied. */
#ifndef PHOBOS_SOURCE_SOURCE_H
#define PHOBOS_SOURCE_SOURCE_H

#include "program/program.h"
#include "source/reader.h"
#include "source/report.h"
#include "source/token.h"

/* A line that has tokens. They are in the source's list. */
struct stored_line {
    const struct source_file *file;
    uint32_t number, first, count;
};

/* Zeroed apart from the first group of members, a source is ready. */
struct source {
    struct program *program; /* receives the files and the expansions */
    const struct file_reader *reader;
    struct reporter *reporter;
    bool (*is_mnemonic)(const void *mnemonics, struct text name);
    const void *mnemonics;
    bool forgiving; /* accept files that MARS cannot read, with a note */
    size_t most_tokens;

    struct indexer *indexer; /* is told of every name, unless it is NULL */

    token_vec tokens;
    VEC(struct stored_line) lines;
    struct map files;   /* path to struct loaded_file */
    struct arena arena; /* for what is not needed after the assembly */
    const struct eqv *last_eqv;
    size_t bytes_used, files_used, tokens_used, names_used;
};

struct loaded_file {
    const struct source_file *file;
    bool legacy;   /* decoded from Windows-1252 */
    bool noted;    /* a note has said that MARS would refuse it */
    bool compiled; /* a note has said that it is a compiler's output */
    bool open;     /* its lines are being read, so including it would be a cycle */
    bool included; /* by another file */
};

void source_free(struct source *source);

/* Frees the lines and their tokens. The text that tokens pointed to stays. */
void source_drop_lines(struct source *source);

/* Reads a file that the user named. If it cannot be used, that is reported and the result is NULL.
 */
struct loaded_file *source_load(struct source *source, const char *path);

/* Likewise for the file that `from` includes as `name`, at `site`. The name is what lies between
 * the first and last characters of a string token. */
struct loaded_file *source_load_included(struct source *source, struct loaded_file *from,
                                         struct text name, struct span site);

/* The span that stands for a file or folder that has no text; nowhere when out of memory. */
struct span source_path_span(struct source *source, const char *path);

/* Where a token's text, or a part of it, was written, which may be in a macro's argument or in an
 * .eqv. Nowhere if the assembler made the text. Takes time in proportion to the number of files. */
struct span source_written_span(const struct source *source, struct text text);

/* Notes, once for each file, that MARS would refuse it because of `cause`. Returns the note if it
 * made one, which it does only for a program of MARS's. */
struct diagnostic *source_note_refusal(struct source *source, struct loaded_file *loaded,
                                       struct span span, const char *cause, const char *remedy);

static inline const struct dialect *source_dialect(const struct source *source)
{
    return source->program->dialect;
}

static inline bool source_is_mnemonic(const struct source *source, struct text name)
{
    return source->is_mnemonic(source->mnemonics, name);
}

static inline struct line source_line_at(const struct source *source, size_t index)
{
    const struct stored_line *stored = &source->lines.items[index];
    return (struct line){source->tokens.items + stored->first, stored->count, stored->file, NULL,
                         stored->number};
}

/* Counts a token that a macro or an .eqv name produced, or a newly defined name, against its limit.
 * False if the assembly must stop. */
bool source_count_token(struct source *source, const struct token *token, struct span span);
bool source_count_name(struct source *source, struct span span);

/* Zeroed memory that lasts until source_free. NULL, with the assembly stopped, if there is none. */
void *source_alloc(struct source *source, size_t size);

#endif
