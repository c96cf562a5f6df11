/* Heap blocks and other linked records, with the pointers between them and into them. */
#include "protocol/dap/views/cells.h"

#include "debug/heap_graph.h"

enum {
    MAX_NODES = 512,
    MAX_ROOTS_OF_NODE = 8,
};

static json_t *field_of(const struct dap_view *view, const struct graph_node *node,
                        struct graph_field field)
{
    static const char *const kinds[] = {[FIELD_VALUE] = "value",
                                        [FIELD_TEXT] = "text",
                                        [FIELD_LINK] = "link",
                                        [FIELD_NULL] = "null"};
    struct adapter *adapter = view->adapter;
    struct place place = field.place;
    json_t *json = dap_view_cell(view, place);
    dap_put(adapter, json, "kind", json_string(kinds[field.kind]));
    dap_put(adapter, json, "offset", json_integer(place.address - node->start.address));
    dap_put(adapter, json, "size",
            json_integer((json_int_t)place.count * value_type_size(place.type)));
    if (field.target)
        dap_put(adapter, json, "node", json_integer(field.target->start.address));
    if (field.kind == FIELD_TEXT) {
        dap_put(adapter, json, "string", dap_view_string(view, place));
        dap_view_put_flag(view, json, "changed", variables_at(view->debugger, place).changed);
    }
    return json;
}

/* A word of an outer frame has no name that the present $sp would give it. */
static json_t *root_of(const struct dap_view *view, const struct graph_root *root)
{
    const char *kind = "register";
    struct buffer name = {0};
    struct debug_frame frame = frames_owning(view->debugger, root->place.address);
    if (root->where.kind == POINTEE_STACK && frame.sp != view->machine->reg[REG_SP]) {
        kind = "frame";
        frames_add_name(&name, view->machine->program, frame);
    } else {
        if (root->where.kind != POINTEE_NONE)
            kind = root->where.kind == POINTEE_STACK ? "stack" : "label";
        format_place(&name, view->machine, root->place);
    }
    return json_pack("{so ss sI}", "name", json_of_buffer(&name), "kind", kind, "offset",
                     (json_int_t)root->offset);
}

static json_t *node_of(const struct dap_view *view, const struct heap_graph *graph,
                       const struct graph_node *node)
{
    struct adapter *adapter = view->adapter;
    json_t *fields = json_array(), *roots = json_array();
    VEC_EACH(const struct graph_field, field, &node->fields)
        dap_append(adapter, fields, field_of(view, node, *field));
    VEC_EACH(const struct graph_root, root, &graph->roots) {
        if (root->target == node && json_array_size(roots) < MAX_ROOTS_OF_NODE)
            dap_append(adapter, roots, root_of(view, root));
    }
    struct buffer name = {0};
    pointers_add_name(&name, view->debugger, node->start);
    json_t *json = json_pack("{so sI sI so so}", "name", json_of_buffer(&name), "address",
                             (json_int_t)node->start.address, "size", (json_int_t)node->size,
                             "fields", fields, "roots", roots);
    dap_view_put_flag(view, json, "labelled",
                      node->start.label && node->start.label->address == node->start.address);
    dap_view_put_flag(view, json, "carved", node->carved);
    dap_view_put_flag(view, json, "unreachable", node->unreachable);
    return json;
}

bool dap_view_heap(struct adapter *adapter, json_t *arguments)
{
    struct dap_view view = dap_view_begin(adapter, arguments);
    size_t count = (size_t)dap_integer(adapter, arguments, "count", 0, MAX_NODES);
    if (!dap_insist(adapter, arguments, "count") || dap_failed(adapter))
        return false;
    struct heap_graph graph;
    bool whole = dap_require(adapter, heap_graph_make(&graph, view.debugger, count));
    json_t *nodes = json_array();
    for (size_t i = 0; whole && i < graph.nodes.count; i++)
        dap_append(adapter, nodes, node_of(&view, &graph, graph.nodes.items[i]));
    json_t *body = json_pack("{so sI sb}", "nodes", nodes, "blocks", (json_int_t)graph.block_count,
                             "partial", graph.partial);
    heap_graph_free(&graph);
    return dap_respond(adapter, body);
}
