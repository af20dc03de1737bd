// Nothing may read a page that the program has not: here nobody would answer the fault.
// needs: root
#include <fcntl.h>
#include <linux/userfaultfd.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>

#include "../../program.h"

int main(void) {
    enum { SIZE = 4 << 20 };
    void *block = aligned_alloc(4096, SIZE);
    int faults = (int)syscall(SYS_userfaultfd, O_CLOEXEC);
    struct uffdio_register range = {{(long)block, SIZE}, UFFDIO_REGISTER_MODE_MISSING, 0};
    printf("registered %d\n",
           ioctl(faults, UFFDIO_API, &(struct uffdio_api){.api = UFFD_API}) == 0 &&
               ioctl(faults, UFFDIO_REGISTER, &range) == 0);
    for (int i = 0; i < 20000; i++) KEEP(malloc(16));
    return 0;
}
