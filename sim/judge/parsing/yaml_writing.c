#include "judge/parsing/yaml_writing.h"

#include <yaml.h>

enum {
    LINE_WIDTH = 110,
    SHORT_WIDTH = 80, /* of a list or a map that goes on one line */
    INDENT = 2,
};

static int take_text(void *out, unsigned char *bytes, size_t size)
{
    buffer_add(out, bytes, size);
    return !((struct buffer *)out)->failed;
}

/* Its width on one line, or more than `most`. An empty scalar is written only by leaving it out,
 * which cannot be done there. */
static size_t width_of(const struct yaml_node *node, size_t most)
{
    if (node->kind == YAML_SCALAR)
        return node->plain && node->text.size == 0 ? most + 1 : node->text.size;
    size_t width = 0;
    for (size_t i = 0; i < node->count && width <= most; i++) {
        width += strlen(", ") + width_of(node->items[i], most - width);
        if (node->kind == YAML_MAP)
            width += node->keys[i]->text.size + strlen(": ");
    }
    return width;
}

static bool is_list_of_words(const struct yaml_node *node)
{
    for (size_t i = 0; i < node->count; i++) {
        if (!node->items[i]->plain || node->items[i]->text.size == 0)
            return false;
    }
    return node->kind == YAML_LIST;
}

static bool emit_scalar(yaml_emitter_t *emitter, const struct yaml_node *node)
{
    yaml_scalar_style_t style = YAML_DOUBLE_QUOTED_SCALAR_STYLE;
    if (node->plain)
        style = YAML_PLAIN_SCALAR_STYLE;
    else if (node->text.size > SHORT_WIDTH / 2 && memchr(node->text.data, '\n', node->text.size))
        style = YAML_LITERAL_SCALAR_STYLE;
    yaml_event_t event;
    return yaml_scalar_event_initialize(&event, NULL, NULL, (const yaml_char_t *)node->text.data,
                                        (int)node->text.size, 1, 1, style) &&
           yaml_emitter_emit(emitter, &event);
}

static bool emit(yaml_emitter_t *emitter, const struct yaml_node *node)
{
    if (node->kind == YAML_SCALAR)
        return emit_scalar(emitter, node);
    bool is_map = node->kind == YAML_MAP;
    bool flows = is_list_of_words(node) || width_of(node, SHORT_WIDTH) <= SHORT_WIDTH;
    yaml_event_t event;
    bool ok = is_map ? yaml_mapping_start_event_initialize(&event, NULL, NULL, 1,
                                                           flows ? YAML_FLOW_MAPPING_STYLE
                                                                 : YAML_BLOCK_MAPPING_STYLE)
                     : yaml_sequence_start_event_initialize(&event, NULL, NULL, 1,
                                                            flows ? YAML_FLOW_SEQUENCE_STYLE
                                                                  : YAML_BLOCK_SEQUENCE_STYLE);
    ok = ok && yaml_emitter_emit(emitter, &event);
    for (size_t i = 0; ok && i < node->count; i++)
        ok = (!is_map || emit_scalar(emitter, node->keys[i])) && emit(emitter, node->items[i]);
    return ok &&
           (is_map ? yaml_mapping_end_event_initialize(&event)
                   : yaml_sequence_end_event_initialize(&event)) &&
           yaml_emitter_emit(emitter, &event);
}

void yaml_tree_write(struct buffer *out, const struct yaml_node *root)
{
    yaml_emitter_t emitter;
    yaml_event_t event;
    if (!yaml_emitter_initialize(&emitter)) {
        out->failed = true;
        return;
    }
    yaml_emitter_set_output(&emitter, take_text, out);
    yaml_emitter_set_unicode(&emitter, 1);
    yaml_emitter_set_width(&emitter, LINE_WIDTH);
    yaml_emitter_set_indent(&emitter, INDENT);
    bool ok = yaml_stream_start_event_initialize(&event, YAML_UTF8_ENCODING) &&
              yaml_emitter_emit(&emitter, &event) &&
              yaml_document_start_event_initialize(&event, NULL, NULL, NULL, 1) &&
              yaml_emitter_emit(&emitter, &event) && emit(&emitter, root) &&
              yaml_document_end_event_initialize(&event, 1) &&
              yaml_emitter_emit(&emitter, &event) && yaml_emitter_flush(&emitter);
    out->failed |= !ok;
    yaml_emitter_delete(&emitter);
}
