// Servers enter an empty root and give up their user, after which no file can be opened again.
// needs: root
#include <sys/stat.h>

#include "../../program.h"

int main(void) {
    REQUIRE(mkdir("jail", 0755) == 0 && chroot("jail") == 0 && chdir("/") == 0);
    REQUIRE(setgid(65534) == 0 && setuid(65534) == 0);
    make_stacks(30000);
    puts("done");
    return 0;
}
