/* Which source files of the workspace include a file from another folder. The search is bounded,
 * and what it finds is kept until the server takes a new look at the disk. */
#ifndef PHOBOS_PROTOCOL_LSP_INCLUDERS_H
#define PHOBOS_PROTOCOL_LSP_INCLUDERS_H

#include "source/reader.h"
#include "support/arena.h"
#include "support/map.h"
#include "support/vec.h"

#include <jansson.h>

enum {
    LSP_MAX_SEARCHED_FOLDERS = 5000,
    LSP_MAX_SEARCHED_FILES = 5000,
    LSP_MAX_SEARCH_WORK = 32 << 20, /* about the bytes read and made */
};

struct lsp_includer {
    const char *path;
    const struct lsp_includer *next; /* of the same file */
};

/* Zeroed apart from the reader, it is ready. */
struct lsp_includers {
    const struct file_reader *reader;
    struct map by_file; /* from the path of a file to its first includer */
    struct map folders; /* that have been searched */
    size_t files, work;
    bool incomplete; /* a limit was passed */
    bool failed;     /* memory ran out */
    struct arena arena;
};

/* Looks through the trees whose folders are the keys of `roots`, each with a slash at its end, and
 * through that of the file's own folder. Hidden folders and node_modules are left out. */
const struct lsp_includer *lsp_includers_of(struct lsp_includers *all, json_t *roots,
                                            const char *path);

/* Forgets everything, leaving it ready. */
void lsp_includers_clear(struct lsp_includers *all);

#endif
