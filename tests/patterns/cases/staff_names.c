/* An array of structs, each with one pointer among its other fields. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct employee { long id; double salary; char *name; long manager; };

int main(void) {
    enum { N = 60000 };
    struct employee *staff = malloc(N * sizeof *staff); // holder
    if (!staff) return 1;
    for (int i = 0; i < N; i++) {
        char name[32];
        snprintf(name, sizeof name, "employee %d", i * 31);
        staff[i] = (struct employee){i, 900 + i % 70, strdup(name), i / 8}; // expect: boxed-array
    }
    size_t letters = 0;
    for (int i = 0; i < N; i++) letters += strlen(staff[staff[i].manager].name);
    printf("%zu\n", letters);
}
