/* Builds a syntax tree whose leaves and operators come from different lines. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct node { int op; struct node *left, *right; };

static struct node *grow(int depth, unsigned seed) {
    if (!depth) {
        struct node *leaf = calloc(1, sizeof *leaf);
        leaf->op = seed % 9;
        return leaf;
    }
    struct node *n = malloc(sizeof *n); // expect: linked-nodes
    *n = (struct node){-1, grow(depth - 1, seed * 3 + 1), grow(depth - 1, seed * 5 + 2)};
    return n;
}

static long value(const struct node *n) { return n->left ? value(n->left) + value(n->right) : n->op; }

int main(void) { printf("%ld\n", value(grow(15, 1))); }
