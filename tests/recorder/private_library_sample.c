// A library with each kind of relocation that the private loader handles.
#include <stdlib.h>
#include <string.h>

int count_right_pointers(void);
int use_imports(const char *text);

static char target;
static char zeroed[3 * 4096];

// A run longer than one bitmap of packed relocations, a hole, and one far from the rest.
static char *volatile pointers[1000] = {[0 ... 149] = &target, [152] = &target, [999] = &target};

int count_right_pointers(void) {
    int count = 0;
    for (int i = 0; i < 1000; i++) count += pointers[i] == &target ? 1 : pointers[i] ? -1000 : 0;
    return count;
}

int use_imports(const char *text) {
    int sum = 0;
    for (size_t i = 0; i < sizeof zeroed; i++) sum += ((volatile char *)zeroed)[i];
    return sum + (int)strlen(text) + abs(0);
}
