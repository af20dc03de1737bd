// Launchers pass on a few chosen variables. The child must still record, and not into its
// directory.
#include <glob.h>
#include <spawn.h>
#include <string.h>

#include "../../program.h"

int main(int argc, char **argv) {
    churn(100);
    if (argc > 1) return 0;
    char *kept[2] = {NULL}, *arguments[] = {argv[0], "again", NULL};
    for (char **entry = environ; *entry; entry++)
        if (strncmp(*entry, "LD_PRELOAD=", 11) == 0) kept[0] = *entry;
    pid_t child;
    REQUIRE(posix_spawn(&child, argv[0], NULL, NULL, arguments, kept) == 0 && !wait_for(child));
    for (int way = 0; way < 3; way++) {
        if ((child = vfork()) == 0) {
            if (way == 0) execle(argv[0], argv[0], "again", (char *)NULL, kept);
            environ = kept;
            if (way == 1) execv(argv[0], arguments);
            if (way == 2) execvp(argv[0], arguments);
            _exit(1);
        }
        REQUIRE(wait_for(child) == 0);
    }
    glob_t files;
    glob("*", 0, NULL, &files);
    declare("churn", 500);
    printf("%zu files\n", files.gl_pathc);
    return 0;
}
