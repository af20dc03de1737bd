// A filter may allow a call but for some arguments.
#include <sys/mman.h>

#include "../filter.h"

int main(void) {
    install(FILTER(LOAD(nr), BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_madvise, 1, 0), RETURN(ALLOW),
                   LOAD(args[2]), ON(MADV_DONTNEED, ALLOW), RETURN(KILL_PROCESS)),
            0);
    walk_all(14);
    puts("alive");
    return 0;
}
