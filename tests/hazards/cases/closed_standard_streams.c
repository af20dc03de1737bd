// Programs started with no standard streams get 0, 1 and 2 for files of their own.
#include <fcntl.h>
#include <sys/stat.h>

#include "../../program.h"

static int fill_files(void) {
    for (int i = 0; i < 3; i++)
        if (open("data", O_RDWR | O_CREAT, 0600) != i) return 1;
    walk_all(12);
    return 0;
}

int main(int argc, char **argv) {
    if (argc > 1) return fill_files();
    pid_t child = fork();
    if (!child) {
        closefrom(0);
        execl("/proc/self/exe", argv[0], "again", (char *)NULL);
    }
    int status = wait_for(child);
    struct stat data;
    REQUIRE(stat("data", &data) == 0);
    printf("child %d wrote %ld bytes\n", status, (long)data.st_size);
    return 0;
}
