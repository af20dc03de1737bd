// Frees a block whose pages nobody will ever supply, after /proc has been closed to the process.
#include <fcntl.h>
#include <linux/userfaultfd.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { PAGE_BYTES = 4096, BLOCK_BYTES = 16 << 20 };

int main(void) {
    void *block;
    if (posix_memalign(&block, PAGE_BYTES, BLOCK_BYTES) != 0) return 1;
    int faults = (int)syscall(SYS_userfaultfd, O_CLOEXEC);
    struct uffdio_register range = {{(unsigned long)block, BLOCK_BYTES},
                                    UFFDIO_REGISTER_MODE_MISSING};
    if (faults >= 0 && ioctl(faults, UFFDIO_API, &(struct uffdio_api){UFFD_API}) == 0)
        ioctl(faults, UFFDIO_REGISTER, &range);
    if (setuid(65534) != 0) prctl(PR_SET_DUMPABLE, 0);
    free(block);
    puts("freed");
}
