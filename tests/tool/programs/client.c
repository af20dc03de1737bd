// Drops what a library makes for it, and has the library allocate for itself.
#include <stdlib.h>

#include "third_party/notes.h"

int main(void) {
    void *volatile own = malloc(8); // own
    free(own);
    int sum = 0;
    for (int i = 0; i < 30000; i++) free(notes_create(i));
    for (int i = 0; i < 40000; i++) sum += notes_checksum(i);
    return sum == 0;
}
