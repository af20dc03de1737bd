// Runtimes find the auxiliary vector by reading past the end of the environment.
#include <elf.h>

#include "../../program.h"

int main(int argc, char **argv, char **entry) {
    (void)argc, (void)argv;
    while (*entry++) continue;
    churn(10);
    for (Elf64_auxv_t *item = (Elf64_auxv_t *)entry; item->a_type != AT_NULL; item++)
        if (item->a_type == AT_PAGESZ) printf("page size %lu\n", item->a_un.a_val);
    return 0;
}
