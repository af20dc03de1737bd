/* An open-addressing table of pointers, a third full, that doubles. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct entry { unsigned key; double value[3]; };
static struct entry **slots;
static size_t size, used;

static struct entry **find(struct entry **table, size_t n, unsigned key) {
    size_t i = key * 2654435761u % n;
    while (table[i] && table[i]->key != key) i = (i + 1) % n;
    return &table[i];
}

static void add(unsigned key) {
    if (2 * used >= size) {
        size_t n = size ? 2 * size : 8;
        struct entry **bigger = calloc(n, sizeof *bigger); // holder, expect: geometric-growth factor=2 severity=note
        for (size_t i = 0; i < size; i++)
            if (slots[i]) *find(bigger, n, slots[i]->key) = slots[i];
        free(slots);
        slots = bigger, size = n;
    }
    struct entry *e = calloc(1, sizeof *e); // expect: boxed-array
    e->key = key;
    *find(slots, size, key) = e;
    used++;
}

int main(void) {
    for (unsigned i = 0; i < 40000; i++) add(i * 7 + 1);
    printf("%zu of %zu\n", used, size);
}
