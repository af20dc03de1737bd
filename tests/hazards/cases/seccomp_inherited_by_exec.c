// A filter outlasts exec, whichever environment the new program is given.
#include <string.h>

#include "../filter.h"

int main(int argc, char **argv) {
    walk_all(8);
    if (argc > 1) return 8;
    char *copy[100] = {NULL};
    for (int i = 0; environ[i]; i++) copy[i] = strdup(environ[i]);
    install(
        FILTER(LOAD(nr), ON(SYS_flock, KILL_PROCESS), ON(SYS_mkdirat, KILL_PROCESS), RETURN(ALLOW)),
        0);
    printf("system %d\n", system("./a.out again"));
    fflush(stdout);
    return execle(argv[0], argv[0], "again", (char *)NULL, copy);
}
