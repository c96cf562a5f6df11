#include "judge/parsing/yaml_tree.h"

#include "support/map.h"
#include "support/vec.h"

#include <yaml.h>

enum {
    MOST_NODES = 2000000
};

typedef VEC(const struct yaml_node *) node_vec;

struct parser {
    yaml_parser_t yaml;
    yaml_event_t event;
    struct text source;
    struct pool *pool;
    struct map anchors;
    unsigned kept_depth;
    size_t nodes;
    uint32_t line;
    struct buffer *error;
};

static bool out_of_memory(struct parser *parser)
{
    return buffer_fail(parser->error, "out of memory");
}

static bool report_syntax(struct parser *parser)
{
    const yaml_parser_t *yaml = &parser->yaml;
    if (!yaml->problem)
        return out_of_memory(parser);
    parser->line = (uint32_t)yaml->problem_mark.line + 1;
    for (size_t i = 0; yaml->error == YAML_READER_ERROR && i < yaml->problem_offset; i++) {
        if (i < parser->source.size && parser->source.data[i] == '\n')
            parser->line++;
    }
    buffer_fail(parser->error, "this is not valid YAML: %s", yaml->problem);
    if (yaml->context)
        buffer_fail(parser->error, " %s from line %zu", yaml->context, yaml->context_mark.line + 1);
    if (strstr(yaml->problem, "unknown escape"))
        buffer_fail(parser->error, "; in 'single quotes' a backslash stands for itself");
    else if (strstr(yaml->problem, "cannot start any token"))
        buffer_fail(parser->error,
                    "; indent with spaces, not tabs, and quote text that opens with %% or @");
    else if (strstr(yaml->problem, "mapping values are not allowed"))
        buffer_fail(parser->error, "; check the indentation, and quote text that holds a colon");
    else if (strstr(yaml->problem, "expected ',' or '}'") &&
             yaml->tokens.head != yaml->tokens.tail &&
             yaml->tokens.head->type == YAML_FLOW_SEQUENCE_START_TOKEN)
        buffer_fail(parser->error,
                    "; between { and }, quote text that holds a bracket, such as \"char[12]\"");
    return false;
}

static bool advance(struct parser *parser)
{
    yaml_event_delete(&parser->event);
    if (!yaml_parser_parse(&parser->yaml, &parser->event))
        return report_syntax(parser);
    parser->line = (uint32_t)parser->event.start_mark.line + 1;
    return true;
}

static bool count_node(struct parser *parser)
{
    return ++parser->nodes <= MOST_NODES ||
           buffer_fail(parser->error, "there are more than %d values", MOST_NODES);
}

static const struct yaml_node **keep_nodes(struct parser *parser, const node_vec *nodes)
{
    return pool_copy(parser->pool, nodes->items, nodes->count, sizeof *nodes->items);
}

struct pairs {
    node_vec keys, values;
    struct map seen;
};

static bool add_pair(struct parser *parser, struct pairs *pairs, const struct yaml_node *key,
                     const struct yaml_node *value)
{
    return (VEC_PUSH(&pairs->keys, key) && VEC_PUSH(&pairs->values, value) &&
            map_put(&pairs->seen, key->text, pairs)) ||
           out_of_memory(parser);
}

static bool merge(struct parser *parser, struct pairs *pairs, const struct yaml_node *from)
{
    bool ok = from->kind != YAML_SCALAR || buffer_fail(parser->error, "<< needs a map to merge");
    for (size_t i = 0; ok && i < from->count; i++) {
        ok = count_node(parser);
        if (ok && from->kind == YAML_LIST)
            ok = from->items[i]->kind == YAML_MAP
                     ? merge(parser, pairs, from->items[i])
                     : buffer_fail(parser->error, "<< needs maps to merge");
        else if (ok && !map_get(&pairs->seen, from->keys[i]->text))
            ok = add_pair(parser, pairs, from->keys[i], from->items[i]);
    }
    return ok;
}

/* Fills in a map from its `children`, which are keys and values in turn. */
static bool finish_map(struct parser *parser, struct yaml_node *map, const node_vec *children)
{
    struct pairs pairs = {0};
    const struct yaml_node *merged = NULL;
    bool ok = true;
    for (size_t i = 0; ok && i + 1 < children->count; i += 2) {
        const struct yaml_node *key = children->items[i], *value = children->items[i + 1];
        parser->line = key->line;
        if (key->kind != YAML_SCALAR)
            ok = buffer_fail(parser->error, "a key must be a word, not a list or a map");
        else if (map_get(&pairs.seen, key->text))
            ok = buffer_fail(parser->error, "'%s' is given twice; does a new item lack its '- '?",
                             key->text.data);
        else if (key->plain && text_is(key->text, "<<") && !merged)
            merged = value;
        else
            ok = add_pair(parser, &pairs, key, value);
    }
    ok = ok && (!merged || merge(parser, &pairs, merged));
    map->keys = keep_nodes(parser, &pairs.keys);
    map->items = keep_nodes(parser, &pairs.values);
    map->count = pairs.keys.count;
    VEC_FREE(&pairs.keys);
    VEC_FREE(&pairs.values);
    map_free(&pairs.seen);
    return ok;
}

static bool parse_node(struct parser *parser, unsigned depth, const struct yaml_node **result);

/* Reads up to the end of a list or a map. `node` is NULL if it is not kept. */
static bool parse_children(struct parser *parser, unsigned depth, struct yaml_node *node)
{
    if (depth == MOST_YAML_DEPTH)
        return buffer_fail(parser->error, "lists and maps are nested more than %d deep",
                           MOST_YAML_DEPTH);
    node_vec children = {0};
    bool ok;
    while ((ok = advance(parser)) && parser->event.type != YAML_SEQUENCE_END_EVENT &&
           parser->event.type != YAML_MAPPING_END_EVENT) {
        const struct yaml_node *child = NULL;
        ok = parse_node(parser, depth + 1, &child);
        if (ok && depth < parser->kept_depth && !VEC_PUSH(&children, child))
            ok = out_of_memory(parser);
        if (!ok)
            break;
    }
    if (ok && node && node->kind == YAML_MAP) {
        ok = finish_map(parser, node, &children);
    } else if (ok && node) {
        node->items = keep_nodes(parser, &children);
        node->count = children.count;
    }
    VEC_FREE(&children);
    return ok && (!parser->pool->failed || out_of_memory(parser));
}

static bool parse_node(struct parser *parser, unsigned depth, const struct yaml_node **result)
{
    const yaml_event_t *event = &parser->event;
    if (event->type == YAML_ALIAS_EVENT) {
        const char *name = (const char *)event->data.alias.anchor;
        *result = map_get(&parser->anchors, text_of(name));
        return *result ? count_node(parser)
                       : buffer_fail(parser->error, "*%s has no &%s before it", name, name);
    }
    bool scalar = event->type == YAML_SCALAR_EVENT;
    enum yaml_kind kind = YAML_SCALAR;
    const yaml_char_t *anchor = event->data.scalar.anchor;
    if (event->type == YAML_SEQUENCE_START_EVENT) {
        kind = YAML_LIST;
        anchor = event->data.sequence_start.anchor;
    } else if (!scalar) {
        kind = YAML_MAP;
        anchor = event->data.mapping_start.anchor;
    }
    if (depth > parser->kept_depth && !anchor)
        return scalar || parse_children(parser, depth, NULL);

    struct text name = pool_text(parser->pool, text_of(anchor ? (const char *)anchor : ""));
    struct yaml_node *node = pool_array(parser->pool, 1, sizeof *node);
    if (!node)
        return out_of_memory(parser);
    *node = (struct yaml_node){kind, .line = parser->line, .text = text_of("")};
    *result = node;
    if (scalar) {
        struct text value = {(const char *)event->data.scalar.value, event->data.scalar.length};
        node->text = pool_text(parser->pool, value);
        node->plain = event->data.scalar.plain_implicit;
    }
    /* An anchor is named only once its node is whole, so no node can hold itself. */
    return count_node(parser) && (scalar || parse_children(parser, depth, node)) &&
           (name.size == 0 || map_put(&parser->anchors, name, node) || out_of_memory(parser));
}

static bool parse_document(struct parser *parser, const struct yaml_node **root)
{
    for (int i = 0; i < 2; i++) { /* the starts of the stream and of the document */
        if (!advance(parser))
            return false;
    }
    if (parser->event.type == YAML_STREAM_END_EVENT)
        return buffer_fail(parser->error, "the file is empty");
    if (!advance(parser) || !parse_node(parser, 0, root))
        return false;
    while (advance(parser)) {
        yaml_event_type_t type = parser->event.type;
        if (type == YAML_STREAM_END_EVENT)
            return true;
        if (type != YAML_DOCUMENT_END_EVENT && type != YAML_DOCUMENT_START_EVENT &&
            (type != YAML_SCALAR_EVENT || parser->event.data.scalar.length > 0))
            return buffer_fail(parser->error,
                               "a second document starts here; remove the --- before it");
    }
    return false;
}

const struct yaml_node *yaml_tree_parse(struct text source, unsigned depth, struct pool *pool,
                                        uint32_t *line, struct buffer *error)
{
    struct parser parser = {.source = source, .pool = pool, .kept_depth = depth, .error = error};
    const struct yaml_node *root = NULL;
    bool ok = yaml_parser_initialize(&parser.yaml) || out_of_memory(&parser);
    if (ok) {
        yaml_parser_set_input_string(
            &parser.yaml, (const unsigned char *)(source.data ? source.data : ""), source.size);
        ok = parse_document(&parser, &root);
        yaml_event_delete(&parser.event);
        yaml_parser_delete(&parser.yaml);
    }
    map_free(&parser.anchors);
    *line = parser.line;
    return ok ? root : NULL;
}

const struct yaml_node *yaml_tree_get(const struct yaml_node *map, const char *key)
{
    for (size_t i = 0; map && map->kind == YAML_MAP && i < map->count; i++) {
        if (text_is(map->keys[i]->text, key))
            return map->items[i];
    }
    return NULL;
}
