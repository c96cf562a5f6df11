#include "kernel.h"

#include <stddef.h>

struct node {
    uint32_t key;
    struct node *left, *right;
};

static struct node nodes[1000], *next_free;

static struct node *insert(struct node *tree, uint32_t key)
{
    if (!tree) {
        *next_free = (struct node){.key = key};
        return next_free++;
    }
    if (key < tree->key)
        tree->left = insert(tree->left, key);
    else
        tree->right = insert(tree->right, key);
    return tree;
}

static uint32_t weigh(const struct node *tree, uint32_t depth)
{
    if (!tree)
        return 0;
    return tree->key * depth + weigh(tree->left, depth + 1) + weigh(tree->right, depth + 1);
}

uint32_t kernel_round(uint32_t checksum)
{
    struct node *tree = NULL;
    next_free = nodes;
    for (int i = 0; i < 1000; i++)
        tree = insert(tree, next_random() >> 16);
    return checksum + weigh(tree, 1);
}
