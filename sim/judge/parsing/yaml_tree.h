/* A YAML document as a tree that knows its lines, with aliases and `<<` merges resolved. */
#ifndef PHOBOS_JUDGE_PARSING_YAML_TREE_H
#define PHOBOS_JUDGE_PARSING_YAML_TREE_H

#include "support/pool.h"

enum {
    MOST_YAML_DEPTH = 100
};

struct yaml_node {
    enum yaml_kind {
        YAML_SCALAR,
        YAML_LIST,
        YAML_MAP
    } kind;
    bool plain; /* a scalar without quotes, so perhaps a number or a keyword */
    uint32_t line;
    struct text text; /* of a scalar, with a NUL after it; else empty */

    size_t count;
    const struct yaml_node **items; /* of a list, or the values of a map */
    const struct yaml_node **keys;  /* of a map: scalars, all different */
};

/* Parses UTF-8 `source` into `pool`. Lists and maps that lie inside `depth` others are left empty.
 * On failure it returns NULL, sets `*line` and appends the cause to `error`. */
const struct yaml_node *yaml_tree_parse(struct text source, unsigned depth, struct pool *pool,
                                        uint32_t *line, struct buffer *error);

/* The value of `key`; NULL if there is none, or `map` is NULL or no map. */
const struct yaml_node *yaml_tree_get(const struct yaml_node *map, const char *key);

/* Nodes never change, so these make new ones in `pool`. When that runs out they give the old. */

const struct yaml_node *yaml_tree_scalar(struct text text, bool plain, struct pool *pool);

/* `map` with `value` for `key`, in the old value's place or else at the end. */
const struct yaml_node *yaml_tree_with(const struct yaml_node *map, const char *key,
                                       const struct yaml_node *value, struct pool *pool);
const struct yaml_node *yaml_tree_without(const struct yaml_node *map, const char *key,
                                          struct pool *pool);

/* `under` with every key and value of `over`. */
const struct yaml_node *yaml_tree_merge(const struct yaml_node *under, const struct yaml_node *over,
                                        struct pool *pool);

/* An empty node like `model`, with room for `count` items; NULL when out of memory. */
struct yaml_node *yaml_tree_begin(const struct yaml_node *model, size_t count, struct pool *pool);

/* Appends to such a node. `key` is NULL for a list. */
void yaml_tree_add(struct yaml_node *node, const struct yaml_node *key,
                   const struct yaml_node *item);

#endif
