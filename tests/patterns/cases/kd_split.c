/* A range tree built by recursion, so one line has many stacks. */
#include <stdio.h>
#include <stdlib.h>

struct span { struct span *left, *right; long sum; };

static struct span *build(int low, int high) {
    struct span *s = calloc(1, sizeof *s); // expect: linked-nodes
    if (!s) exit(1);
    if (high - low == 1) return s->sum = low % 17, s;
    s->left = build(low, (low + high) / 2);
    s->right = build((low + high) / 2, high);
    s->sum = s->left->sum + s->right->sum;
    return s;
}

int main(void) { printf("%ld\n", build(0, 40000)->right->sum); }
