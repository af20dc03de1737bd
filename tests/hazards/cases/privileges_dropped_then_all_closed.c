// A daemon may close every descriptor after it has lost the way to its profile.
// needs: root
#include <fcntl.h>

#include "../../program.h"

int main(void) {
    REQUIRE(setresuid(65534, 65534, 65534) == 0);
    printf("first descriptor %d\n", open("/", O_RDONLY));
    closefrom(3);
    int open_count = 0;
    for (int file = 0; file < 2048; file++) open_count += fcntl(file, F_GETFD) >= 0;
    make_stacks(30000);
    printf("%d open\n", open_count);
    return 0;
}
