#include "kernel.h"

struct node {
    uint32_t key, count;
    struct node *next;
    char record[112];
};

static struct node nodes[16384], *buckets[4096];
static bool filled;

static void fill(void)
{
    for (struct node *node = nodes; node < nodes + 16384; node++) {
        node->key = next_random() >> 16;
        node->next = buckets[node->key & 4095];
        buckets[node->key & 4095] = node;
    }
    filled = true;
}

uint32_t kernel_round(uint32_t checksum)
{
    if (!filled)
        fill();
    for (int i = 0; i < 2000; i++) {
        uint32_t key = next_random() >> 16;
        struct node *node = buckets[key & 4095];
        while (node && node->key != key)
            node = node->next;
        if (node)
            checksum += ++node->count;
    }
    return checksum;
}
