#include "report/model/counters.h"

#include <stddef.h>

#define NAME(constant, name) #name,
const char *const counter_names[] = {COUNTERS(NAME)};
const char *const weight_names[] = {"allocations", "bytes", "copied", "peak", "unfreed"};

void counters_add(struct counters *sum, const struct counters *part) {
    for (size_t i = 0; i < COUNTER_COUNT; i++) sum->of[i] += part->of[i];
}

uint64_t counters_weight(const struct counters *counters, enum weight weight) {
    switch (weight) {
    case WEIGHT_BYTES: return counters->bytes;
    case WEIGHT_COPIED: return counters->copied_bytes + counters->regrown_bytes;
    case WEIGHT_PEAK: return counters->peak_bytes;
    case WEIGHT_UNFREED: return counters->unfreed_bytes;
    default: return counters->allocations;
    }
}
