// Takes one process's file through the reader, the analysis and every renderer.
#ifndef HEAPSHAPE_TESTS_EXERCISE_H
#define HEAPSHAPE_TESTS_EXERCISE_H

#include "report/model/model.h"

struct outcome {
    const char *problem;       // why the file was refused
    const struct model *model; // otherwise
};

// The outcome lasts until memory_free_all. Aborts if the model or a rendering is unsound.
struct outcome exercise(const uint8_t *bytes, size_t size, bool is_running);

#endif
