// Claims to be the Python in VERSION, and has nothing else of one.
#include <stdlib.h>

const char *Py_GetVersion(void) { return VERSION; }

#ifdef FREE_THREADED
void merge_references(void) __asm__("_Py_MergeZeroLocalRefcount");
void merge_references(void) {}
#endif

int main(void) {
    void *volatile block = malloc(100); // allocates
    free(block);
    return 0;
}
