// Fails to start a program, by spawn or by exec, then does its work and becomes another.
#include <spawn.h>

#include "../../program.h"

void *kept[5000];

int main(int argc, char **argv) {
    REQUIRE(argc == 2);
    if (*argv[1] == 's') posix_spawn(NULL, "./missing", NULL, NULL, argv, environ);
    if (*argv[1] == 'e') execv("./missing", argv);
    for (int i = 0; i < 5000; i++) kept[i] = malloc(24);
    usleep(300000);
    return execl("/bin/true", "true", (char *)NULL);
}
