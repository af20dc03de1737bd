// Portable bundles run `ld.so program`, so /proc/self/exe and the first stack are the loader's.
#include "../../program.h"

int main(int argc, char **argv) {
    const char *loader = "/lib64/ld-linux-x86-64.so.2";
    if (argc == 1) return execl(loader, loader, "--library-path", ".", argv[0], "again", NULL);
    walk_all(8);
    declare("walk", 256);
    printf("%s %s\n", argv[0], argv[1]);
    return 0;
}
