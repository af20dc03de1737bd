// Goes on allocating while its profile is written back and the disk fills up.
#include <fcntl.h>

#include "../../program.h"

int main(void) {
    static char zeros[1 << 16];
    int file = open("filler", O_WRONLY | O_CREAT, 0600);
    for (int round = 0; round < 4; round++) {
        churn(1000);
        syncfs(file);
        while (write(file, zeros, sizeof zeros) > 0) continue;
        while (write(file, zeros, 4096) > 0) continue;
    }
    unlink("filler");
    puts("done");
    return 0;
}
