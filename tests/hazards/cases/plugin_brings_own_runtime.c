// Julia and conda ship their own libgcc_s and libunwind, and plug-ins their own operator new. None
// of these names may be taken already.
#include <dlfcn.h>

#include "../../program.h"

int main(void) {
    const char *libraries[] = {"libgcc_s.so.1", "libstdc++.so.6", "libunwind.so.8", "liblzma.so.5",
                               "libunwind-x86_64.so.8"};
    const char *symbols[] = {"_Unwind_Resume", "_Znwm", "_ZdlPv", "unw_backtrace"};
    walk_all(4);
    for (int i = 0; i < 5; i++)
        printf("%s %d\n", libraries[i], !!dlopen(libraries[i], RTLD_LAZY | RTLD_NOLOAD));
    for (int i = 0; i < 4; i++) printf("%s %d\n", symbols[i], !!dlsym(RTLD_DEFAULT, symbols[i]));
    int (*use_new)(void) = dlsym(dlopen("./plugin1.so", RTLD_LAZY), "use_new");
    printf("own operator new ran %d times\n", use_new());
    return 0;
}
