/* Fills a name index as the assembler works.
 *
 * A token keeps pointing to the text where it was written, through any number of macro calls and
 * .eqv names. So the indexer notes each name as its line is read, and whenever the assembler
 * defines or resolves a name, the address of the name's text says which written one that was.
 *
 * A `thing` is the assembler's own record of a definition, such as a symbol. Only its address is
 * used. Running out of memory stops the assembly. */
#ifndef PHOBOS_SOURCE_INDEXER_H
#define PHOBOS_SOURCE_INDEXER_H

#include "source/name_index.h"
#include "source/source.h"

/* Zeroed apart from the first group of members, an indexer is ready. */
struct indexer {
    struct name_index *index;
    struct source *source;

    uint32_t module; /* the one being read or assembled; the assembler keeps it up to date */

    struct map words, things, files, meanings; /* their keys are addresses */
    VEC(struct word_reading) readings;
    VEC(uint32_t) orders;    /* of each of the source's lines */
    struct file_words *file; /* the one being read */
    uint32_t order;          /* of the last line read */
};

/* Lines of `file` are about to be read, from `first_line` on. */
void indexer_enter(struct indexer *indexer, const struct source_file *file, uint32_t first_line);

/* Notes the names of a line of that file, as it is written. */
void indexer_read(struct indexer *indexer, struct line line);

/* Notes that `name` defines `thing`. If that makes a new definition, returns it for the caller to
 * complete; else NULL. */
struct name_definition *indexer_define(struct indexer *indexer, struct text name,
                                       enum name_kind kind, const void *thing);

/* As indexer_define, for a parameter or a label of the thing `macro`. */
void indexer_define_in_macro(struct indexer *indexer, struct text name, enum name_kind kind,
                             const void *thing, const void *macro);

/* Notes that `name` stands for `thing`, which may be NULL. */
void indexer_use(struct indexer *indexer, struct text name, const void *thing);

/* A name that the assembler never came to resolve. */
struct unresolved_name {
    struct text name;
    uint32_t module;
    bool opens_statement;
    size_t arguments; /* if it does, how many a macro would get */
};

/* Completes the index and frees the indexer. `look_up` gives the thing that a name would stand for,
 * or NULL. */
void indexer_finish(struct indexer *indexer,
                    const void *(*look_up)(void *context, const struct unresolved_name *name),
                    void *context);

#endif
