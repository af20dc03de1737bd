#include "preload/heap/level.h"

#include "preload/evidence/timeline.h"

static int64_t live_bytes[FORMAT_LAYERS] __attribute__((aligned(64)));

static uint64_t raise_peak(struct format_peak *peak, uint64_t live) {
    uint64_t bytes = LOAD(peak->bytes);
    while (live > bytes) {
        if (!__atomic_compare_exchange_n(&peak->bytes, &bytes, live, false, __ATOMIC_RELAXED,
                                         __ATOMIC_RELAXED))
            continue;
        ATOMIC_ADD(peak->epoch, 1);
        return live;
    }
    return bytes;
}

void level_settle(struct thread *thread, unsigned layer) {
    struct level *level = &thread->levels[layer];
    int64_t sum = ATOMIC_ADD(live_bytes[layer], level->drift);
    uint64_t live = sum < 0 ? 0 : sum; // another thread may not have added its part yet
    uint64_t peak = raise_peak(&thread->peaks[layer], live);
    uint64_t slack = store_header->state & FORMAT_THREADED ? peak / 256 : 0;
    level->drift = 0;
    level->limit = (int64_t)least(peak - live + slack, LEVEL_BATCH);
    if (layer == 0) timeline_note(live);
}

uint64_t level_live_bytes(unsigned layer) {
    int64_t sum = LOAD(live_bytes[layer]);
    return sum < 0 ? 0 : sum;
}
