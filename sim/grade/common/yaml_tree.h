/* A YAML document as a tree that knows its lines, with aliases and `<<` merges resolved. */
#ifndef PHOBOS_GRADE_YAML_TREE_H
#define PHOBOS_GRADE_YAML_TREE_H

#include "grade/common/pool.h"

enum {
    MOST_YAML_DEPTH = 32
};

struct node {
    enum node_kind {
        NODE_SCALAR,
        NODE_LIST,
        NODE_MAP
    } kind;
    bool plain; /* a scalar without quotes, so perhaps a number or a keyword */
    uint32_t line;
    struct text text; /* of a scalar, with a NUL after it; else empty */

    size_t count;
    const struct node **items; /* of a list, or the values of a map */
    const struct node **keys;  /* of a map: scalars, all different */
};

/* Parses UTF-8 `source` into `pool`. Lists and maps that lie inside `depth` others are left empty.
 * On failure it returns NULL, sets `*line` and appends the cause to `error`. */
const struct node *yaml_tree_parse(struct text source, unsigned depth, struct pool *pool,
                                   uint32_t *line, struct buffer *error);

/* The value of `key`; NULL if there is none, or `map` is NULL or no map. */
const struct node *node_get(const struct node *map, const char *key);

#endif
