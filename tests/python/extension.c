// An extension that calls malloc without the GIL, and calls back into Python.
#include <Python.h>
#include <pthread.h>

static void *volatile kept;

static __attribute__((noinline)) void make_block(void) {
    kept = malloc(1234); // without the GIL
}

static PyObject *allocate(PyObject *module, PyObject *unused) {
    PyThreadState *state = PyEval_SaveThread();
    make_block();
    PyEval_RestoreThread(state);
    Py_RETURN_NONE;
}

static PyObject *call(PyObject *module, PyObject *function) {
    Py_XDECREF(PyObject_CallNoArgs(function));
    Py_RETURN_NONE;
}

static void *in_own_thread(void *unused) {
    kept = malloc(4321); // in its own thread
    return NULL;
}

static PyObject *start_thread(PyObject *module, PyObject *unused) {
    pthread_t thread;
    pthread_create(&thread, NULL, in_own_thread, NULL);
    pthread_join(thread, NULL);
    Py_RETURN_NONE;
}

// Goes on while the interpreter frees this thread's state.
static PyObject *allocate_forever(PyObject *module, PyObject *unused) {
    PyEval_SaveThread();
    for (;;) {
        void *volatile block = malloc(360);
        free(block);
    }
}

static PyMethodDef methods[] = {{"allocate", allocate, METH_NOARGS},
                                {"call", call, METH_O},
                                {"start_thread", start_thread, METH_NOARGS},
                                {"allocate_forever", allocate_forever, METH_NOARGS},
                                {0}};
static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "extension", .m_methods = methods};

PyMODINIT_FUNC PyInit_extension(void) { return PyModuleDef_Init(&definition); }
