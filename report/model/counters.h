// The counters that users see. docs/counters.md defines them.
#ifndef HEAPSHAPE_MODEL_COUNTERS_H
#define HEAPSHAPE_MODEL_COUNTERS_H

#include <stdint.h>

#define COUNTERS(X)                                                                                \
    X(ALLOCATIONS, allocations)                                                                    \
    X(BYTES, bytes)                                                                                \
    X(FREES, frees)                                                                                \
    X(FOREIGN_FREES, foreign_frees)                                                                \
    X(REALLOCS, reallocs)                                                                          \
    X(REALLOCS_IN_PLACE, reallocs_in_place)                                                        \
    X(REALLOCS_COPIED, reallocs_copied)                                                            \
    X(REALLOCS_REMAPPED, reallocs_remapped)                                                        \
    X(COPIED_BYTES, copied_bytes)                                                                  \
    X(REMAPPED_BYTES, remapped_bytes)                                                              \
    X(REGROWN_BYTES, regrown_bytes)                                                                \
    X(PEAK_BYTES, peak_bytes)                                                                      \
    X(UNFREED_BLOCKS, unfreed_blocks)                                                              \
    X(UNFREED_BYTES, unfreed_bytes)

enum counter {
#define ENUMERATE(constant, name) COUNTER_##constant,
    COUNTERS(ENUMERATE)
#undef ENUMERATE
        COUNTER_COUNT
};

struct counters {
    union {
        uint64_t of[COUNTER_COUNT];
        struct {
#define DECLARE(constant, name) uint64_t name;
            COUNTERS(DECLARE)
#undef DECLARE
        };
    };
};

// What --sort accepts.
enum weight {
    WEIGHT_ALLOCATIONS,
    WEIGHT_BYTES,
    WEIGHT_COPIED,
    WEIGHT_PEAK,
    WEIGHT_UNFREED,
    WEIGHT_COUNT
};

extern const char *const counter_names[COUNTER_COUNT];
extern const char *const weight_names[WEIGHT_COUNT];

void counters_add(struct counters *sum, const struct counters *part);
uint64_t counters_weight(const struct counters *counters, enum weight weight);

#endif
