/* The program's linked data as a graph: heap blocks, the labelled records that hold or are held by
 * pointers, and the registers, labels and words of the stack that lead into them. The work is
 * bounded by the number of nodes that is asked for, however large the heap is. */
#ifndef PHOBOS_DEBUG_HEAP_GRAPH_H
#define PHOBOS_DEBUG_HEAP_GRAPH_H

#include "debug/pointers.h"

struct graph_field {
    enum field_kind {
        FIELD_VALUE,
        FIELD_TEXT,
        FIELD_LINK, /* to a node, which may have been left out */
        FIELD_NULL, /* 0, where other nodes of the same size have a link */
    } kind;
    struct place place;
    const struct graph_node *target; /* of a link, unless it was left out */
};

struct graph_node {
    struct pointee start;
    uint32_t size;
    bool carved;      /* one of many that the program has cut from a block or an array */
    bool unreachable; /* for certain */

    /* In order. Of a large node, only the first few and the links. */
    VEC(struct graph_field) fields;
};

/* A place outside the graph that points into it. */
struct graph_root {
    struct place place;
    struct pointee where; /* of that place, if it is in memory */
    const struct graph_node *target;
    uint32_t offset;
};

struct heap_graph {
    VEC(struct graph_node *) nodes; /* nearest to the roots first */
    VEC(struct graph_root) roots;   /* labels, then registers, then the stack */
    size_t block_count;             /* in the heap, whether here or not */
    bool partial;                   /* there are more nodes */
    struct arena arena;
};

/* False when out of memory. Either way, free it. */
bool heap_graph_make(struct heap_graph *graph, const struct debugger *debugger, size_t most_nodes);
void heap_graph_free(struct heap_graph *graph);

#endif
