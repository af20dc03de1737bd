/* A queue of jobs that fills, and then turns over at a steady length. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct job { long cost; struct job *next; };

int main(void) {
    struct job *head = NULL, **tail = &head;
    long done = 0;
    for (long i = 0; i < 200000; i++) {
        struct job *j = malloc(sizeof *j); // expect: linked-nodes
        *j = (struct job){i % 7, NULL};
        *tail = j, tail = &j->next;
        if (i < 30000) continue;
        j = head, head = j->next;
        done += j->cost;
        free(j);
    }
    printf("%ld\n", done);
}
