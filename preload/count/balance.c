#include "preload/count/balance.h"

#include "preload/store/store.h"
#include "preload/system/lock.h"

enum { WIDEST_MARGIN = 32 << 10, LEAST_TOLERANCE = 4 << 10, SMALL_HEAP_TOLERANCE = 48 << 10 };

// A balance is open while its range is not empty. Each of the others claims just what it `counted`.
static struct total {
    int64_t claimed;
    struct balance *first_open;
    int64_t counted;  // the sum of the balances' own, as of the last count
    bool is_shared;   // no balance has a solo ceiling any more
    bool is_counting; // a thread that leaves its range must wait, or the sum would be of no moment
} __attribute__((aligned(64))) totals[FORMAT_LAYERS];

static bool has_threads(void) { return LOAD(store_header->state) & FORMAT_THREADED; }

static int64_t within(int64_t value, int64_t limit) { return value < 0 ? 0 : least(value, limit); }

// Leaves room below the promised 1% or 64 KiB for calls that are under way.
static int64_t allowed_claims(const struct format_peak *peak) {
    uint64_t bytes = LOAD(peak->bytes);
    return (int64_t)(bytes +
                     most(bytes / 128, least(LEAST_TOLERANCE + bytes / 16, SMALL_HEAP_TOLERANCE)));
}

static void raise_peak(struct format_peak *peak, int64_t live) {
    if (live <= (int64_t)peak->bytes) return;
    PUBLISH(peak->bytes, live);
    ATOMIC_ADD(peak->epoch, 1);
}

// Returns the sum of all claims.
static int64_t set_claim(struct total *total, struct balance *balance, int64_t claim) {
    return ATOMIC_ADD(total->claimed, claim - EXCHANGE(balance->claim, claim));
}

static void open_range(struct total *total, struct balance *balance, int64_t floor,
                       int64_t ceiling) {
    PUBLISH(balance->floor, floor);
    PUBLISH(balance->ceiling, ceiling);
    if (EXCHANGE(balance->is_open, true)) return;
    balance->next_open = LOAD(total->first_open);
    while (!__atomic_compare_exchange_n(&total->first_open, &balance->next_open, balance, true,
                                        __ATOMIC_SEQ_CST, __ATOMIC_RELAXED))
        continue;
}

// The range closes before `live` is read, so a later change sends its thread to balance_settle.
static void close_range(struct total *total, struct balance *balance, int64_t margin) {
    PUBLISH(balance->floor, INT64_MAX);
    PUBLISH(balance->ceiling, INT64_MIN);
    PUBLISH(balance->solo_ceiling, INT64_MIN);
    PUBLISH(balance->margin, within(margin, LOAD(balance->margin)));
    (void)EXCHANGE(balance->is_open, false);
    int64_t live = LOAD(balance->live);
    set_claim(total, balance, live);
    PUBLISH(total->counted, total->counted + live - balance->counted);
    PUBLISH(balance->counted, live);
}

// Margins shrink to a fair part of what is spare, so that the next count is far off.
uint64_t balance_count_all(unsigned layer) {
    struct total *total = &totals[layer];
    struct format_peak *peak = &store_header->peaks[layer];
    INVARIANT(lock_is_held());
    bool is_shared = has_threads();
    (void)EXCHANGE(total->is_counting, true);
    struct balance *first = EXCHANGE(total->first_open, NULL);
    int64_t open_count = 0, spare = allowed_claims(peak) - total->counted;
    for (const struct balance *balance = first; balance; balance = balance->next_open) open_count++;
    for (struct balance *balance = first, *next; balance; balance = next) {
        next = balance->next_open;
        close_range(total, balance, spare / (2 * open_count));
    }
    raise_peak(peak, total->counted);
    PUBLISH(total->is_shared, is_shared);
    PUBLISH(total->is_counting, false);
    return within(total->counted, INT64_MAX);
}

static void settle_alone(struct total *total, struct balance *balance) {
    struct format_peak *peak = balance->peak;
    int64_t live = balance->live;
    raise_peak(peak, live);
    balance->solo_ceiling = live + WIDEST_MARGIN;
    set_claim(total, balance, balance->solo_ceiling);
    open_range(total, balance, live - WIDEST_MARGIN,
               within(balance->solo_ceiling, (int64_t)peak->bytes));
}

static bool needs_count(const struct total *total, const struct format_peak *peak) {
    return !LOAD(total->is_shared) || LOAD(total->claimed) > allowed_claims(peak);
}

static int64_t settle_shared(struct balance *balance, unsigned layer) {
    struct total *total = &totals[layer];
    const struct format_peak *peak = balance->peak;
    int64_t live = balance->live, margin = LOAD(balance->margin);
    PUBLISH(balance->margin, margin = within(margin + margin / 8 + 16, WIDEST_MARGIN));
    int64_t spare = allowed_claims(peak) - LOAD(total->claimed) - (live - LOAD(balance->claim));
    int64_t extra = within(spare / 4, margin);
    int64_t at_most = set_claim(total, balance, live + extra) - extra;
    balance->solo_ceiling = INT64_MIN;
    open_range(total, balance, live - margin, live + extra);
    if (needs_count(total, peak) || __atomic_load_n(&total->is_counting, __ATOMIC_SEQ_CST)) {
        lock_acquire();
        if (needs_count(total, peak)) balance_count_all(layer);
        lock_release();
    }
    return within(LOAD(total->counted) + live - LOAD(balance->counted), within(at_most, INT64_MAX));
}

// A second thread may appear while the first settles, hence the second look.
uint64_t balance_settle(struct balance *balance, unsigned layer) {
    if (!has_threads()) settle_alone(&totals[layer], balance);
    return within(has_threads() ? settle_shared(balance, layer) : balance->live, INT64_MAX);
}
