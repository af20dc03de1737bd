/* The holder is a local array. */
#include <stdio.h>
#include <stdlib.h>

struct card { int suit, rank; };

int main(void) {
    enum { N = 52000 };
    struct card *deck[N];
    for (int i = 0; i < N; i++) {
        deck[i] = malloc(sizeof **deck); // expect: boxed-array
        if (!deck[i]) return 1;
        *deck[i] = (struct card){i % 4, i % 13};
    }
    int pairs = 0;
    for (long i = 0; i < N; i++) pairs += deck[i]->rank == deck[i * i % N]->rank;
    printf("%d\n", pairs);
    for (int i = 0; i < N; i++) free(deck[i]);
}
