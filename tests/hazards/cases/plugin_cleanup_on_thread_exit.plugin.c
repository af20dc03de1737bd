// Stands in for a C++ module: like the C++ runtime's, its personality routine is called by the
// unwinder and asks the _Unwind_* functions which frame is being left.
#include <pthread.h>
#include <unwind.h>

static int *counter;
static void *body(void *arg);

__attribute__((used)) static _Unwind_Reason_Code personality(int version, _Unwind_Action actions,
                                                             _Unwind_Exception_Class kind,
                                                             struct _Unwind_Exception *exception,
                                                             struct _Unwind_Context *context) {
    (void)version, (void)kind, (void)exception;
    if (actions & _UA_CLEANUP_PHASE && _Unwind_GetRegionStart(context) == (_Unwind_Ptr)body)
        *counter += VARIANT;
    return _URC_CONTINUE_UNWIND;
}

static __attribute__((noipa)) void *body(void *arg) {
    __asm__ volatile(".cfi_personality 0x1b, personality");
    pthread_exit(arg);
}

void *run(void *arg) {
    counter = arg;
    return body(NULL);
}
