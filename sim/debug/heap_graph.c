#include "debug/heap_graph.h"

#include "debug/heap_areas.h"

enum {
    LEADING_FIELDS = 8,       /* of a node, which it has whatever they hold */
    MAX_NODE_WORDS = 1 << 12, /* that are searched for pointers; likewise the next two */
    MAX_STACK_WORDS = 1 << 10,
    MAX_WORDS = 1 << 15,
    MAX_LABELS = 1 << 10,
    MAX_TEXT_BYTES = 1 << 10,
};

struct builder {
    const struct debugger *debugger;
    const struct machine *machine;
    struct heap_graph *graph;
    size_t most_nodes, followed, words_read;
    struct map areas, nodes; /* by the bytes of their addresses */
    bool unsearched;         /* some word may hold a pointer that was not seen */
    bool failed;
};

static struct text key_of(const uint32_t *address)
{
    return (struct text){(const char *)address, sizeof *address};
}

static uint32_t word_at(const struct builder *builder, uint32_t address)
{
    uint32_t word = 0;
    machine_peek(builder->machine, address, &word, sizeof word);
    return word;
}

/* What `word` points to, if that is somewhere that a node could be. */
static struct pointee link_in(const struct builder *builder, uint32_t word)
{
    if (memory_map_region(&builder->machine->program->map, word) == REGION_NONE)
        return (struct pointee){POINTEE_NONE};
    struct pointee pointee = pointers_follow(builder->debugger, word);
    if (pointee.kind == POINTEE_HEAP)
        return pointee;
    if (pointee.kind == POINTEE_DATA && word % 4 == 0 &&
        heap_area_holds_words(builder->machine->program, pointee.label) &&
        !pointers_is_text(builder->debugger, pointee))
        return pointee;
    return (struct pointee){POINTEE_NONE};
}

/* How many of a stretch's words there is still time to search. */
static uint32_t words_to_search(struct builder *builder, uint32_t size)
{
    size_t count = size / 4;
    if (count > MAX_NODE_WORDS)
        count = MAX_NODE_WORDS;
    if (builder->words_read > MAX_WORDS && count > LEADING_FIELDS)
        count = LEADING_FIELDS;
    builder->words_read += count;
    builder->unsearched |= count < size / 4;
    return (uint32_t)count;
}

/* Nodes */

static struct heap_area area_of(struct builder *builder, struct pointee pointee)
{
    uint32_t start = heap_area_start(builder->debugger, pointee);
    struct heap_area *known = map_get(&builder->areas, key_of(&start));
    if (known)
        return *known;
    struct heap_area area = heap_area_around(builder->debugger, pointee);
    known = arena_alloc(&builder->graph->arena, sizeof *known);
    if (known)
        *known = area;
    builder->failed |= !known || !map_put(&builder->areas, key_of(&known->start.address), known);
    return area;
}

/* The node that `pointee` lies in, without its fields. */
static struct graph_node outline(struct builder *builder, struct pointee pointee)
{
    struct heap_area area = area_of(builder, pointee);
    struct graph_node node = {area.start, area.size};
    if (area.stride > 0) {
        uint32_t offset = (pointee.address - area.start.address) / area.stride * area.stride;
        node.start.address += offset;
        node.size = area.size - offset < area.stride ? area.size - offset : area.stride;
        node.carved = true;
    }
    return node;
}

static struct graph_node *find_node(struct builder *builder, struct pointee pointee)
{
    uint32_t start = outline(builder, pointee).start.address;
    return map_get(&builder->nodes, key_of(&start));
}

/* NULL if there is no room for it. */
static struct graph_node *find_or_add_node(struct builder *builder, struct pointee pointee)
{
    struct heap_graph *graph = builder->graph;
    struct graph_node *node = find_node(builder, pointee);
    if (node)
        return node;
    if (graph->nodes.count >= builder->most_nodes) {
        graph->partial = true;
        return NULL;
    }
    node = arena_alloc(&graph->arena, sizeof *node);
    if (node)
        *node = outline(builder, pointee);
    builder->failed |= !node || !VEC_PUSH(&graph->nodes, node) ||
                       !map_put(&builder->nodes, key_of(&node->start.address), node);
    return node;
}

static void add_field(struct builder *builder, struct graph_node *node, struct graph_field field)
{
    builder->failed |= !VEC_PUSH(&node->fields, field);
}

static void follow_links(struct builder *builder, struct graph_node *node)
{
    uint32_t count = words_to_search(builder, node->size);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t address = node->start.address + 4 * i;
        struct pointee pointee = link_in(builder, word_at(builder, address));
        if (!pointee.kind)
            continue;
        if (node->fields.count >= builder->most_nodes / 4 + LEADING_FIELDS) {
            builder->graph->partial = true;
            return;
        }
        add_field(builder, node,
                  (struct graph_field){FIELD_LINK, place_in_memory(address, VALUE_WORD),
                                       find_or_add_node(builder, pointee)});
    }
}

/* Breadth first, so that each root gets its share of the room. */
static void follow_new_nodes(struct builder *builder)
{
    while (builder->followed < builder->graph->nodes.count && !builder->failed)
        follow_links(builder, builder->graph->nodes.items[builder->followed++]);
}

/* Roots */

/* A pointer into plain data, such as an array, adds no node. */
static void add_root(struct builder *builder, struct place place, struct pointee where)
{
    struct value value;
    place_read(builder->machine, place, &value);
    struct pointee pointee = link_in(builder, (uint32_t)value.bits);
    if (!pointee.kind)
        return;
    if (pointee.kind == POINTEE_HEAP || area_of(builder, pointee).stride > 0)
        find_or_add_node(builder, pointee);
    struct graph_root root = {place, where, .offset = pointee.address};
    builder->failed |= !VEC_PUSH(&builder->graph->roots, root);
}

/* Until now a root's `offset` was the address that it holds. */
static void attach_roots(struct builder *builder)
{
    size_t kept = 0;
    VEC_EACH(struct graph_root, root, &builder->graph->roots) {
        root->target = find_node(builder, link_in(builder, root->offset));
        if (!root->target)
            continue;
        root->offset -= root->target->start.address;
        builder->graph->roots.items[kept++] = *root;
    }
    builder->graph->roots.count = kept;
}

static bool has_link(struct builder *builder, struct graph_node node)
{
    uint32_t count = words_to_search(builder, node.size);
    for (uint32_t i = 0; i < count; i++) {
        if (link_in(builder, word_at(builder, node.start.address + 4 * i)).kind)
            return true;
    }
    return false;
}

/* A label of one word is a variable, and one of more that holds a link is a record. */
static void search_labels(struct builder *builder)
{
    const struct program *program = builder->machine->program;
    size_t searched = 0;
    VEC_EACH(struct symbol *const, label, &program->symbols) {
        uint32_t address = (*label)->address;
        if (!heap_area_holds_words(program, *label) ||
            program_symbol_before(program, address) != *label)
            continue;
        if (++searched > MAX_LABELS) {
            builder->unsearched = true;
            return;
        }
        struct pointee start = {POINTEE_DATA, address, *label};
        struct graph_node node = outline(builder, start);
        if (node.size < 8)
            add_root(builder, place_in_memory(address, VALUE_WORD), start);
        else if (has_link(builder, node))
            find_or_add_node(builder, start);
    }
}

/* $at holds only what is left over from a pseudo-instruction. */
static void search_registers(struct builder *builder)
{
    for (enum reg reg = REG_V0; reg < REG_F0; reg++)
        add_root(builder, (struct place){reg, 0, 1, VALUE_WORD}, (struct pointee){POINTEE_NONE});
}

/* From the outermost call inwards. Of a deep stack, only the two ends. */
static void search_stack(struct builder *builder)
{
    const struct memory_map *map = &builder->machine->program->map;
    uint32_t sp = builder->machine->reg[REG_SP] & ~3U;
    if (!range_has(map->regions[REGION_STACK], sp) || sp > map->sp) {
        builder->unsearched = true;
        return;
    }
    uint32_t count = (map->sp - sp) / 4 + 1;
    for (uint32_t i = 0; i < count; i++) {
        if (i == MAX_STACK_WORDS / 2 && count > MAX_STACK_WORDS) {
            i = count - MAX_STACK_WORDS / 2;
            builder->unsearched = true;
        }
        uint32_t address = map->sp - 4 * i;
        add_root(builder, place_in_memory(address, VALUE_WORD),
                 (struct pointee){POINTEE_STACK, address});
        follow_new_nodes(builder);
    }
}

static void add_other_blocks(struct builder *builder)
{
    struct heap_graph *graph = builder->graph;
    size_t reachable = graph->nodes.count;
    bool certain = !graph->partial && !builder->unsearched;
    for (size_t block = 1; block <= graph->block_count && !graph->partial; block++) {
        uint32_t address = builder->debugger->heap.blocks.items[block - 1].address;
        struct pointee start = {POINTEE_HEAP, address, .block = block};
        if (!map_get(&builder->areas, key_of(&address)))
            find_or_add_node(builder, start);
        follow_new_nodes(builder);
    }
    for (size_t i = reachable; i < graph->nodes.count; i++)
        graph->nodes.items[i]->unreachable = certain && graph->nodes.items[i]->start.block > 0;
}

/* The fields that are not links */

static const struct graph_field *link_at(const struct graph_node *node, uint32_t offset)
{
    VEC_EACH(const struct graph_field, field, &node->fields) {
        if (field->place.address - node->start.address == offset)
            return field->kind == FIELD_LINK ? field : NULL;
    }
    return NULL;
}

static bool is_null(const struct builder *builder, const struct graph_node *node, uint32_t offset)
{
    if (word_at(builder, node->start.address + offset) != 0)
        return false;
    VEC_EACH(struct graph_node *const, other, &builder->graph->nodes) {
        bool alike = (*other)->size == node->size && (*other)->start.kind == node->start.kind &&
                     (*other)->carved == node->carved;
        if (alike && link_at(*other, offset))
            return true;
    }
    return false;
}

/* How many bytes from `offset` are a string and the zeros after it; 0 if it is no string. */
static uint32_t text_size(const struct builder *builder, const struct graph_node *node,
                          uint32_t offset)
{
    uint32_t address = node->start.address + offset, size = 0;
    if (!value_holds_text(builder->machine, address, node->size - offset))
        return 0;
    for (bool ended = false; offset + size < node->size && size < MAX_TEXT_BYTES; size += 4) {
        uint32_t word = word_at(builder, address + size);
        if (link_at(node, offset + size) ||
            (ended && (word != 0 || is_null(builder, node, offset + size))))
            break;
        ended = memchr(&word, '\0', sizeof word) != NULL;
    }
    if (size > node->size - offset)
        size = node->size - offset;
    return size > 0 && pointers_holds_text(builder->machine, address, size) ? size : 0;
}

static struct graph_field plain_field(const struct builder *builder, const struct graph_node *node,
                                      uint32_t offset)
{
    struct graph_field field = {FIELD_VALUE,
                                place_in_memory(node->start.address + offset, VALUE_WORD)};
    uint32_t size = text_size(builder, node, offset);
    if (size > 0)
        return (struct graph_field){FIELD_TEXT, {REG_NONE, field.place.address, size, VALUE_CHAR}};
    if (node->size - offset < 4)
        field.place.type = VALUE_CHAR;
    else if (is_null(builder, node, offset))
        field.kind = FIELD_NULL;
    return field;
}

static int compare_fields(const void *left, const void *right)
{
    const struct graph_field *a = left, *b = right;
    return (a->place.address > b->place.address) - (a->place.address < b->place.address);
}

static void add_plain_fields(struct builder *builder, struct graph_node *node)
{
    uint32_t offset = 0;
    for (size_t i = 0; i < LEADING_FIELDS && offset < node->size; i++) {
        if (link_at(node, offset)) {
            offset += 4;
            continue;
        }
        struct graph_field field = plain_field(builder, node, offset);
        add_field(builder, node, field);
        offset += field.place.count * value_type_size(field.place.type);
    }
    if (node->fields.count > 0)
        qsort(node->fields.items, node->fields.count, sizeof *node->fields.items, compare_fields);
}

bool heap_graph_make(struct heap_graph *graph, const struct debugger *debugger, size_t most_nodes)
{
    *graph = (struct heap_graph){.block_count = heap_record_count(&debugger->heap)};
    struct builder builder = {debugger, debugger_machine(debugger), graph, most_nodes};
    search_labels(&builder);
    search_registers(&builder);
    follow_new_nodes(&builder);
    search_stack(&builder);
    add_other_blocks(&builder);
    attach_roots(&builder);
    VEC_EACH(struct graph_node *, node, &graph->nodes)
        add_plain_fields(&builder, *node);
    map_free(&builder.areas);
    map_free(&builder.nodes);
    return !builder.failed;
}

void heap_graph_free(struct heap_graph *graph)
{
    VEC_EACH(struct graph_node *, node, &graph->nodes)
        VEC_FREE(&(*node)->fields);
    VEC_FREE(&graph->nodes);
    VEC_FREE(&graph->roots);
    arena_free(&graph->arena);
}
