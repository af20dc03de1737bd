#include "report/run/state.h"

#include <stdio.h>
#include <string.h>

// The state follows the name, which may hold any character.
char state_of_process(pid_t pid) {
    char path[32], fields[128] = "";
    snprintf(path, sizeof path, "/proc/%d/stat", pid);
    FILE *file = fopen(path, "re");
    if (!file) return 0;
    (void)!fread(fields, 1, sizeof fields - 1, file);
    fclose(file);
    const char *name_end = strrchr(fields, ')');
    if (!name_end || !name_end[1] || !name_end[2]) return '?';
    return name_end[2];
}
