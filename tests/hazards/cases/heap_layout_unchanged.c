// Whether realloc copies depends on the neighbours, so the heap must be laid out as without us.
#include <malloc.h>

#include "../../program.h"

int main(void) {
    size_t used_before_main = mallinfo2().uordblks;
    char *first = malloc(1), *last = NULL;
    for (int i = 0; i < 3000; i++) {
        walk(i, 12);
        last = realloc(last, 1 + i * 7);
        KEEP(malloc(i % 200));
    }
    printf("%zu %td %zu\n", used_before_main, last - first, mallinfo2().uordblks);
    return 0;
}
