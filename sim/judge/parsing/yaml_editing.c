/* Making trees out of others. */
#include "judge/parsing/yaml_tree.h"

#include "support/map.h"

const struct yaml_node *yaml_tree_scalar(struct text text, bool plain, struct pool *pool)
{
    static const struct yaml_node empty = {YAML_SCALAR, .text = {"", 0}};
    const struct yaml_node node = {YAML_SCALAR, plain, .text = pool_text(pool, text)};
    const struct yaml_node *copy = pool_copy(pool, &node, 1, sizeof node);
    return copy ? copy : &empty;
}

struct yaml_node *yaml_tree_begin(const struct yaml_node *model, size_t count, struct pool *pool)
{
    const struct yaml_node node = {model->kind, .line = model->line, .text = text_of(""),
                                   .items = pool_array(pool, count, sizeof *node.items),
                                   .keys = pool_array(pool, count, sizeof *node.keys)};
    return node.items && node.keys ? pool_copy(pool, &node, 1, sizeof node) : NULL;
}

void yaml_tree_add(struct yaml_node *node, const struct yaml_node *key,
                   const struct yaml_node *item)
{
    node->keys[node->count] = key;
    node->items[node->count++] = item;
}

const struct yaml_node *yaml_tree_with(const struct yaml_node *map, const char *key,
                                       const struct yaml_node *value, struct pool *pool)
{
    struct yaml_node *copy = yaml_tree_begin(map, map->count + 1, pool);
    if (!copy)
        return map;
    for (size_t i = 0; i < map->count; i++)
        yaml_tree_add(copy, map->keys[i], text_is(map->keys[i]->text, key) ? value : map->items[i]);
    if (!yaml_tree_get(map, key))
        yaml_tree_add(copy, yaml_tree_scalar(text_of(key), true, pool), value);
    return copy;
}

const struct yaml_node *yaml_tree_without(const struct yaml_node *map, const char *key,
                                          struct pool *pool)
{
    struct yaml_node *copy =
        yaml_tree_get(map, key) ? yaml_tree_begin(map, map->count, pool) : NULL;
    for (size_t i = 0; copy && i < map->count; i++) {
        if (!text_is(map->keys[i]->text, key))
            yaml_tree_add(copy, map->keys[i], map->items[i]);
    }
    return copy ? copy : map;
}

const struct yaml_node *yaml_tree_merge(const struct yaml_node *under, const struct yaml_node *over,
                                        struct pool *pool)
{
    struct yaml_node *both = yaml_tree_begin(over, under->count + over->count, pool);
    if (!both)
        return over;
    struct map places = {0};
    const struct yaml_node *maps[] = {under, over};
    for (size_t k = 0; k < COUNT_OF(maps); k++) {
        for (size_t i = 0; i < maps[k]->count; i++) {
            const struct yaml_node **place = map_get(&places, maps[k]->keys[i]->text);
            if (place) {
                *place = maps[k]->items[i];
                continue;
            }
            pool->failed |= !map_put(&places, maps[k]->keys[i]->text, &both->items[both->count]);
            yaml_tree_add(both, maps[k]->keys[i], maps[k]->items[i]);
        }
    }
    map_free(&places);
    return both;
}
