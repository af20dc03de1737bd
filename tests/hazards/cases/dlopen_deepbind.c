// Plug-in hosts isolate modules with RTLD_DEEPBIND: the module binds straight to libc's malloc and
// free, yet blocks pass between it and the host.
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

int main(void) {
    void *module = dlopen("./plugin1.so", RTLD_NOW | RTLD_DEEPBIND);
    if (!module) return 1;
    char *(*exchange)(char *) = (char *(*)(char *))dlsym(module, "exchange");
    int sum = 0;
    for (int i = 0; i < 2000; i++) {
        char *block = malloc(40 + i % 300);
        block[0] = 1;
        block = realloc(exchange(block), 500);
        sum += block[0];
        free(block);
    }
    printf("sum %d\n", sum);
    return 0;
}
