// Servers overwrite their arguments and environment to show a title, or clear them, and then fork.
#include <string.h>

#include "../../program.h"

int main(int argc, char **argv) {
    for (char **entry = environ; *entry; entry++) memset(*entry, 'x', strlen(*entry));
    memset(argv[argc - 1], 'y', strlen(argv[argc - 1]));
    clearenv();
    pid_t child = fork();
    walk_all(8);
    if (!child) return 4;
    printf("child %d, environment %s\n", wait_for(child), environ ? "present" : "empty");
    return 0;
}
