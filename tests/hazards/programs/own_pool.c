// Takes its memory straight from the kernel.
#include <string.h>
#include <sys/mman.h>

#include "../../program.h"

int main(void) {
    size_t size = 100 << 20;
    KEEP(memset(mmap(NULL, size, PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0), 1, size));
    puts("done");
    return 0;
}
