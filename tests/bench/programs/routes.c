/* Finds the shortest routes across a made-up road map, by Dijkstra's method with a binary heap. */
#include "system.h"

enum {
    TOWNS = 4000,
    ROADS = 6 * TOWNS,
    STARTS = 30
};

struct road {
    int to, length;
    struct road *next;
};

struct visit {
    int town, distance;
};

static struct road roads[ROADS], *roads_from[TOWNS];
static struct visit heap[ROADS + 2];
static int heap_size, distances[TOWNS];

static int random_below(int limit)
{
    static uint32_t seed = 7;
    seed = seed * 1103515245 + 12345;
    return (seed >> 8) % limit;
}

static void push(struct visit visit)
{
    int i = ++heap_size;
    for (; i > 1 && heap[i / 2].distance > visit.distance; i /= 2)
        heap[i] = heap[i / 2];
    heap[i] = visit;
}

static struct visit pop(void)
{
    struct visit nearest = heap[1], last = heap[heap_size--];
    int i = 1;
    for (int child = 2; child <= heap_size; child = 2 * i) {
        if (child < heap_size && heap[child + 1].distance < heap[child].distance)
            child++;
        if (heap[child].distance >= last.distance)
            break;
        heap[i] = heap[child];
        i = child;
    }
    heap[i] = last;
    return nearest;
}

static uint32_t total_distance(int start)
{
    uint32_t total = 0;
    for (int town = 0; town < TOWNS; town++)
        distances[town] = INT32_MAX;
    distances[start] = 0;
    push((struct visit){start, 0});
    while (heap_size > 0) {
        struct visit here = pop();
        if (here.distance > distances[here.town])
            continue;
        total += here.distance;
        for (const struct road *road = roads_from[here.town]; road; road = road->next) {
            int distance = here.distance + road->length;
            if (distance < distances[road->to]) {
                distances[road->to] = distance;
                push((struct visit){road->to, distance});
            }
        }
    }
    return total;
}

int main(void)
{
    for (int i = 0; i < ROADS; i++) {
        roads[i].to = random_below(TOWNS);
        roads[i].length = 1 + random_below(100);
        roads[i].next = roads_from[i % TOWNS];
        roads_from[i % TOWNS] = &roads[i];
    }
    for (int start = 0; start < STARTS; start++)
        print_hex(total_distance(start));
    print_char('\n');
    return 0;
}
