// Takes 20 MB from an allocator named ALLOCATE, and a little from malloc.
#include <string.h>

#include "../../program.h"

void *ALLOCATE(size_t size);

int main(void) {
    for (int i = 0; i < 20000; i++) KEEP(memset(ALLOCATE(1000), 1, 1000));
    churn(2000);
    puts("done");
    return 0;
}
