// A Python extension in C++, with exceptions, threads and thread-local data.
#include <Python.h>

#include <map>
#include <stdexcept>
#include <string>
#include <thread>

extern "C" __attribute__((noipa)) size_t fill_table(long count) {
    thread_local std::map<long, long> table;
    for (long i = 0; i < count; i++) table[i] = i;
    return table.size();
}

static PyObject *fill(PyObject *, PyObject *argument) {
    try {
        long count = PyLong_AsLong(argument);
        if (count < 0) throw std::invalid_argument("negative: " + std::to_string(count));
        size_t size = 0;
        std::thread([&] { size = fill_table(count); }).join();
        return PyLong_FromSize_t(size);
    } catch (const std::exception &error) {
        return PyErr_Format(PyExc_ValueError, "%s", error.what());
    }
}

static PyMethodDef methods[] = {{"fill", fill, METH_O, nullptr}, {}};
static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "extension", nullptr, -1, methods};

PyMODINIT_FUNC PyInit_extension() { return PyModule_Create(&definition); }
