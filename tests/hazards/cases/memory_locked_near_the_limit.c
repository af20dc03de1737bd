// All of RLIMIT_MEMLOCK belongs to the program: it locks, and goes on locking, as much as natively.
#include <linux/capability.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/syscall.h>

#include "../../program.h"

static char table[2 << 20];

static void drop_capabilities(void) {
    struct __user_cap_header_struct header = {_LINUX_CAPABILITY_VERSION_3, 0};
    REQUIRE(syscall(SYS_capset, &header, (struct __user_cap_data_struct[2]){{0}}) == 0);
}

static int is_resident(const void *address) {
    unsigned char state = 0;
    return mincore((void *)((long)address & -4096), 1, &state) == 0 && state & 1;
}

int main(void) {
    REQUIRE(setrlimit(RLIMIT_MEMLOCK, &(struct rlimit){2 << 20, 8 << 20}) == 0);
    drop_capabilities();
    printf("over the limit: %d, ", mlockall(MCL_CURRENT));
    printf("%m; resident %d\n", is_resident(table + sizeof table / 2));
    REQUIRE(setrlimit(RLIMIT_MEMLOCK, &(struct rlimit){8 << 20, 8 << 20}) == 0);
    printf("within it: %d\n", mlockall(MCL_CURRENT | MCL_FUTURE));
    printf("resident %d\n", is_resident(table + sizeof table / 2));
    make_stacks(20000);
    int blocks = 0;
    for (void *block; blocks < 100 && (block = malloc(1 << 20)); blocks++)
        REQUIRE(is_resident(block + 9000));
    printf("%d blocks\n", blocks);
    return 0;
}
