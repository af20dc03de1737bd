// Keeps session keys, and wipes each before it is freed. Every byte was in use.
// expect: nothing
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { KEYS = 2000, KEY_SIZE = 3000 };

int main(void) {
    static unsigned char *keys[KEYS];
    unsigned long sum = 0;
    for (int i = 0; i < KEYS; i++) {
        keys[i] = calloc(1, KEY_SIZE); // never: unused-capacity
        for (int j = 0; j < KEY_SIZE; j++) keys[i][j] = rand();
    }
    for (int i = 0; i < KEYS; i++) {
        sum += keys[i][i];
        explicit_bzero(keys[i], KEY_SIZE);
        free(keys[i]);
    }
    printf("%lu\n", sum);
}
