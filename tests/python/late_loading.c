// Loads the libpython that the argument names, and starts it.
#include <dlfcn.h>

int main(int count, char **arguments) {
    void (*start)(void) = dlsym(dlopen(arguments[1], RTLD_NOW | RTLD_GLOBAL), "Py_Initialize");
    start();
    return 0;
}
