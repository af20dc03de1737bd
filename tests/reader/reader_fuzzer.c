// The libFuzzer target. Run it with `tools/dev fuzz`.
#include "tests/reader/damage.h"
#include "tests/reader/exercise.h"

int LLVMFuzzerTestOneInput(const uint8_t *input, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t capacity);

// The checksum's lowest bit is free to say whether the process still runs.
int LLVMFuzzerTestOneInput(const uint8_t *input, size_t size) {
    size_t checksum = offsetof(struct format_header, checksum);
    uint8_t *bytes = memcpy(NEW_ARRAY(uint8_t, size), input, size);
    damage_unseal(bytes, size);
    exercise(bytes, size, size > checksum && input[checksum] & 1);
    memory_free_all();
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed) {
    if (rand_r(&seed) % 8 == 0) return LLVMFuzzerMutate(bytes, size, capacity);
    do damage_field(bytes, size, &seed);
    while (rand_r(&seed) % 2);
    return size;
}
