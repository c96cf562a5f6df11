#include "judge/similarity/passages.h"

#include <math.h>

/* A line's position counts the lines with marks before it, so that comments and a little dead code
 * do not part its neighbours. These are in units of a position. */
enum {
    MARKED_LINE = 4,
    UNMARKED_LINE = 1,
    WIDEST_GAP = 4 * MARKED_LINE,
    SHORTEST_CODE = 2 * MARKED_LINE,
    LONGEST_PASSAGE = 24 * MARKED_LINE, /* so that the two sides stay level on a screen */
};

enum {
    MOST_COMBINATIONS = 16, /* beyond it, a repeated feature's marks are paired off in order */
    MOST_OPEN_CHAINS = 64,
    MOST_PASSAGES = 500, /* of one kind, as docs/similarity.md says */
};

#define NEARLY_BEST 0.6 /* of the weight of a line's heaviest anchor */
#define LIGHTEST_CODE 2.5
#define LIGHTEST_TEXT 0.1

/* A line on each side, with features in common. */
struct anchor {
    uint32_t lines[2];
    uint32_t holders;
    double weight;
};

struct matching {
    const struct corpus *corpus;
    enum feature_kind kind;
    const struct mark *marks[2]; /* by hash */
    size_t mark_counts[2], line_counts[2];
    uint32_t *positions[2]; /* by line */
    bool *taken[2];         /* likewise */
    VEC(struct anchor) anchors;
    VEC(struct passage) chains;
    struct pool pool;
};

static int compare_numbers(uint64_t a, uint64_t b)
{
    return (a > b) - (a < b);
}

static int compare_marks(const void *a, const void *b)
{
    const struct mark *first = a, *second = b;
    int order = compare_numbers(first->hash, second->hash);
    return order ? order : compare_numbers(first->line, second->line);
}

void passages_prepare(struct fingerprint *fingerprint)
{
    for (enum feature_kind kind = 0; kind < FEATURE_KINDS; kind++) {
        size_t count = fingerprint->marks.of[kind].count;
        if (count > 0)
            qsort(fingerprint->marks.of[kind].items, count, sizeof(struct mark), compare_marks);
    }
}

static void prepare_side(struct matching *matching, size_t side, const struct fingerprint *own)
{
    size_t count = own->marks.of[matching->kind].count;
    uint32_t line_count = own->sources.line_count;
    const struct mark *marks = own->marks.of[matching->kind].items;
    uint32_t *positions = pool_array(&matching->pool, line_count, sizeof *positions);
    matching->taken[side] = pool_array(&matching->pool, line_count, sizeof(bool));
    if (matching->pool.failed || count == 0)
        return;
    for (uint32_t line = 0; line < line_count; line++)
        positions[line] = own->spellings[line] ? UNMARKED_LINE : 0;
    for (size_t i = 0; i < count; i++)
        positions[marks[i].line] = MARKED_LINE;
    VEC_EACH(const struct own_file, file, &own->sources.files) {
        if (file->first_line < line_count)
            positions[file->first_line] = WIDEST_GAP + 1;
    }
    for (uint32_t line = 1; line < line_count; line++)
        positions[line] += positions[line - 1];
    matching->marks[side] = marks;
    matching->mark_counts[side] = count;
    matching->line_counts[side] = line_count;
    matching->positions[side] = positions;
}

/* Pairs the marks that one feature has on the two sides. */
static void add_anchors(struct matching *matching, const struct mark *a, size_t a_count,
                        const struct mark *b, size_t b_count)
{
    const struct corpus *corpus = matching->corpus;
    uint32_t feature = hash_index_find(&corpus->features, a->hash);
    if (feature == NO_INDEX) /* the file has changed since it was first read */
        return;
    size_t most = a_count > b_count ? a_count : b_count;
    double weight = (double)corpus->weights[feature] / FULL_WEIGHT / (double)most;
    bool in_order = most > MOST_COMBINATIONS || a_count * b_count > MOST_COMBINATIONS;
    for (size_t i = 0; i < a_count; i++) {
        for (size_t k = in_order ? i : 0; k < b_count && (!in_order || k == i); k++) {
            struct anchor anchor = {
                {a[i].line, b[k].line}, corpus_holder_count(corpus, feature), .weight = weight};
            matching->pool.failed |= !VEC_PUSH(&matching->anchors, anchor);
        }
    }
}

static size_t count_with_hash(const struct matching *matching, size_t side, size_t at,
                              uint64_t hash)
{
    size_t end = at;
    while (end < matching->mark_counts[side] && matching->marks[side][end].hash == hash)
        end++;
    return end - at;
}

static int compare_anchors(const void *a, const void *b)
{
    const struct anchor *first = a, *second = b;
    int order = compare_numbers(first->lines[0], second->lines[0]);
    if (order == 0)
        order = compare_numbers(first->lines[1], second->lines[1]);
    return order ? order : (first->weight < second->weight) - (first->weight > second->weight);
}

static void find_anchors(struct matching *matching)
{
    for (size_t i = 0, k = 0; i < matching->mark_counts[0] && k < matching->mark_counts[1];) {
        const struct mark *a = &matching->marks[0][i], *b = &matching->marks[1][k];
        uint64_t hash = a->hash < b->hash ? a->hash : b->hash;
        size_t a_count = count_with_hash(matching, 0, i, hash);
        size_t b_count = count_with_hash(matching, 1, k, hash);
        if (a_count > 0 && b_count > 0)
            add_anchors(matching, a, a_count, b, b_count);
        i += a_count;
        k += b_count;
    }
    if (matching->anchors.count > 0)
        qsort(matching->anchors.items, matching->anchors.count, sizeof(struct anchor),
              compare_anchors);
}

/* Makes one anchor of all that join the same two lines. */
static void join_anchors(struct matching *matching)
{
    struct anchor *anchors = matching->anchors.items;
    size_t kept = 0;
    VEC_EACH(const struct anchor, anchor, &matching->anchors) {
        if (kept == 0 ||
            memcmp(anchors[kept - 1].lines, anchor->lines, sizeof anchor->lines) != 0) {
            anchors[kept++] = *anchor;
            continue;
        }
        anchors[kept - 1].weight += anchor->weight;
        if (anchor->holders < anchors[kept - 1].holders)
            anchors[kept - 1].holders = anchor->holders;
    }
    matching->anchors.count = kept;
}

/* Drops each anchor that is far lighter than another at one of its lines. */
static void drop_light_anchors(struct matching *matching, size_t side)
{
    double *heaviest = pool_array(&matching->pool, matching->line_counts[side], sizeof *heaviest);
    if (!heaviest)
        return;
    VEC_EACH(const struct anchor, anchor, &matching->anchors)
        heaviest[anchor->lines[side]] = fmax(heaviest[anchor->lines[side]], anchor->weight);
    size_t kept = 0;
    VEC_EACH(const struct anchor, anchor, &matching->anchors) {
        if (anchor->weight >= NEARLY_BEST * heaviest[anchor->lines[side]])
            matching->anchors.items[kept++] = *anchor;
    }
    matching->anchors.count = kept;
}

static uint32_t distance(uint32_t a, uint32_t b)
{
    return a > b ? a - b : b - a;
}

/* Where a line fits several places, as in repeated code, keeps the one that follows on best. */
static void drop_ambiguous_anchors(struct matching *matching)
{
    struct anchor *anchors = matching->anchors.items;
    const uint32_t *positions = matching->positions[1];
    size_t kept = 0;
    for (size_t first = 0, end; first < matching->anchors.count; first = end) {
        uint32_t expected = kept > 0 ? positions[anchors[kept - 1].lines[1]] + MARKED_LINE : 0;
        uint32_t chosen = positions[anchors[first].lines[1]];
        for (end = first;
             end < matching->anchors.count && anchors[end].lines[0] == anchors[first].lines[0];
             end++) {
            if (distance(positions[anchors[end].lines[1]], expected) < distance(chosen, expected))
                chosen = positions[anchors[end].lines[1]];
        }
        for (size_t i = first; i < end; i++) {
            if (distance(positions[anchors[i].lines[1]], chosen) <= MARKED_LINE)
                anchors[kept++] = anchors[i];
        }
    }
    matching->anchors.count = kept;
}

static bool continues(const struct matching *matching, const struct passage *chain,
                      const struct anchor *anchor)
{
    for (size_t side = 0; side < 2; side++) {
        const uint32_t *positions = matching->positions[side];
        if (distance(positions[anchor->lines[side]], positions[chain->last[side]]) > WIDEST_GAP)
            return false;
    }
    const uint32_t *positions = matching->positions[0];
    return matching->kind != FEATURE_COMMENTS &&
           positions[anchor->lines[0]] - positions[chain->first[0]] <= LONGEST_PASSAGE;
}

static void extend(struct passage *chain, const struct anchor *anchor)
{
    for (size_t side = 0; side < 2; side++) {
        if (anchor->lines[side] < chain->first[side])
            chain->first[side] = anchor->lines[side];
        if (anchor->lines[side] > chain->last[side])
            chain->last[side] = anchor->lines[side];
    }
    chain->weight += anchor->weight;
    if (anchor->holders < chain->holders)
        chain->holders = anchor->holders;
}

/* Of the chains, keeps those that an anchor on this line of the first side could continue, and
 * returns their number. It leaves room for one more. */
static size_t keep_open(const struct matching *matching, struct passage *open[], size_t count,
                        uint32_t line)
{
    const uint32_t *positions = matching->positions[0];
    size_t kept = 0;
    for (size_t i = 0; i < count && kept < MOST_OPEN_CHAINS - 1; i++) {
        if (positions[line] - positions[open[i]->last[0]] <= WIDEST_GAP)
            open[kept++] = open[i];
    }
    return kept;
}

/* Each anchor joins the heaviest chain that ends near it on both sides, or starts one. */
static void chain_anchors(struct matching *matching)
{
    struct passage *open[MOST_OPEN_CHAINS];
    size_t open_count = 0;
    matching->pool.failed |= !VEC_RESERVE(&matching->chains, matching->anchors.count + 1);
    for (size_t i = 0; i < matching->anchors.count && !matching->pool.failed; i++) {
        const struct anchor *anchor = &matching->anchors.items[i];
        struct passage *best = NULL;
        for (size_t k = 0; k < open_count; k++) {
            if ((!best || open[k]->weight > best->weight) && continues(matching, open[k], anchor))
                best = open[k];
        }
        if (!best) {
            best = &matching->chains.items[matching->chains.count++];
            *best = (struct passage){
                {NO_INDEX, NO_INDEX}, .kind = matching->kind, .holders = UINT32_MAX};
            open_count = keep_open(matching, open, open_count, anchor->lines[0]);
            open[open_count++] = best;
        }
        extend(best, anchor);
    }
}

static int compare_chains(const void *a, const void *b)
{
    const struct passage *first = a, *second = b;
    if (first->weight != second->weight)
        return first->weight > second->weight ? -1 : 1;
    int order = compare_numbers(first->first[0], second->first[0]);
    return order ? order : compare_numbers(first->first[1], second->first[1]);
}

/* Cuts off the ends that heavier passages have taken. False if nothing is left, or a part of the
 * middle is taken too. */
static bool trim(const struct matching *matching, struct passage *chain, size_t side)
{
    const bool *taken = matching->taken[side];
    while (chain->first[side] < chain->last[side] && taken[chain->first[side]])
        chain->first[side]++;
    while (chain->first[side] < chain->last[side] && taken[chain->last[side]])
        chain->last[side]--;
    return !memchr(&taken[chain->first[side]], true, chain->last[side] - chain->first[side] + 1);
}

static bool is_worth_showing(const struct matching *matching, const struct passage *chain)
{
    if (matching->kind == FEATURE_DATA || matching->kind == FEATURE_COMMENTS)
        return chain->weight >= LIGHTEST_TEXT;
    bool is_long = false;
    for (size_t side = 0; side < 2; side++) {
        const uint32_t *positions = matching->positions[side];
        is_long |= positions[chain->last[side]] - positions[chain->first[side]] >= SHORTEST_CODE;
    }
    return is_long && chain->weight >= LIGHTEST_CODE;
}

static void choose_passages(struct matching *matching, struct passages *passages)
{
    if (matching->chains.count > 0)
        qsort(matching->chains.items, matching->chains.count, sizeof(struct passage),
              compare_chains);
    size_t most = passages->list.count + MOST_PASSAGES;
    VEC_EACH(struct passage, chain, &matching->chains) {
        if (passages->list.count == most || !is_worth_showing(matching, chain) ||
            !trim(matching, chain, 0) || !trim(matching, chain, 1) ||
            !is_worth_showing(matching, chain))
            continue;
        for (size_t side = 0; side < 2; side++) {
            for (uint32_t line = chain->first[side]; line <= chain->last[side]; line++)
                matching->taken[side][line] = true;
        }
        passages->failed |= !VEC_PUSH(&passages->list, *chain);
    }
}

void passages_find(struct passages *passages, const struct corpus *corpus,
                   const struct fingerprint *const sides[2], enum feature_kind kind)
{
    struct matching matching = {corpus, kind};
    prepare_side(&matching, 0, sides[0]);
    prepare_side(&matching, 1, sides[1]);
    find_anchors(&matching);
    join_anchors(&matching);
    drop_light_anchors(&matching, 0);
    drop_light_anchors(&matching, 1);
    drop_ambiguous_anchors(&matching);
    chain_anchors(&matching);
    choose_passages(&matching, passages);
    passages->failed |= matching.pool.failed;
    VEC_FREE(&matching.anchors);
    VEC_FREE(&matching.chains);
    pool_free(&matching.pool);
}
