/* Very many objects of 280 bytes. */
#include <stdio.h>
#include <stdlib.h>

struct header { long id; char subject[272]; };

int main(void) {
    enum { N = 100000 };
    struct header **inbox = malloc(N * sizeof *inbox); // holder
    for (int i = 0; i < N; i++) {
        inbox[i] = malloc(sizeof **inbox); // expect: boxed-array; expect: unused-capacity
        inbox[i]->id = snprintf(inbox[i]->subject, 272, "Re: ticket %d", i);
    }
    long sum = 0;
    for (int i = 0; i < N; i++) sum += inbox[i]->id + inbox[i]->subject[11];
    printf("%ld\n", sum);
}
