/* A trie whose nodes are mostly null links. */
#include <stdio.h>
#include <stdlib.h>

struct node { struct node *next[4]; int hits; };

int main(void) {
    static struct node root;
    int repeats = 0;
    for (unsigned i = 0; i < 20000; i++) {
        struct node *n = &root;
        for (unsigned key = i * 2654435761u >> 8, d = 0; d < 11; d++, key /= 4) {
            if (!n->next[key % 4]) n->next[key % 4] = calloc(1, sizeof *n); // expect: linked-nodes
            if (!(n = n->next[key % 4])) return 1;
        }
        repeats += n->hits++;
    }
    printf("%d\n", repeats);
}
