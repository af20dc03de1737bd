// Neighbouring mappings merge, so a program can have more large blocks than vm.max_map_count.
#include "../../program.h"

int main(void) {
    int count = 0;
    for (void *block; count < 36000 && (block = malloc(8400000)); count++) KEEP(block);
    printf("%d blocks\n", count);
    return 0;
}
