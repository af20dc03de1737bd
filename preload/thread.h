// Who may touch what.
//
// Threads:  A `struct thread`, with its records in the file, is written only between thread_enter
//           and thread_leave, by the thread that entered. The common path takes no lock and writes
//           nothing shared. All else that is written needs the lock in system/lock.h, or is atomic.
// Signals:  A handler that allocates inside a hook finds the state busy and gets a nested one.
// Re-entry: Between enter and leave only glibc's allocator is called, which never calls back.
// Fork:     The kernel zeroes fork_guard.ticket, so no state's ticket matches and the child starts
//           afresh at its next call. If a signal handler forked inside a hook, the child first
//           finishes that call, on a private copy of the parent's file.
// dlclose:  The process takes a new ticket, and each thread then forgets its cached stacks.
// Exit:     Nothing is torn down. A finished thread's state goes to a later thread.
#ifndef HEAPSHAPE_THREAD_H
#define HEAPSHAPE_THREAD_H

#include "preload/heap/block_map.h"
#include "preload/process.h"
#include "preload/stack/cache.h"
#include "preload/stack/tree.h"
#include "preload/system/lock.h"

// Tickets that the process never has.
#define TICKET_BUSY UINT32_MAX
#define TICKET_GENERAL (UINT32_MAX - 1)

// A thread's part in one layer's counts. heap/level.h explains the fields about live bytes.
struct level {
    int64_t live;
    int64_t floor;
    int64_t ceiling;
    int64_t solo_ceiling;
    uint64_t allocations; // also the clock for lifetimes
    uint64_t bytes;
    uint64_t frees;
    uint64_t copied_bytes;
    int64_t claim;
    int64_t counted;
    int64_t margin;
    struct level *next_open;
    bool is_open;
};

// A new block that may turn out to replace a smaller one.
struct watch {
    uintptr_t address;
    size_t size;
    uint64_t birth;
    format_id site;
    uint8_t heap;
};

// A caller of free, and its function as link-time addresses.
struct freer {
    uintptr_t caller, start, end;
};

enum { WATCH_COUNT = 4, FREER_ORDER = 5, REGION_NAMES = 16 };

struct thread {
    uint32_t ticket;        // equals fork_guard.ticket when the fast path is open
    uint32_t idle_ticket;   // what `ticket` is while not busy
    uint32_t watched_frees; // how many more frees to compare with `watches`
    struct format_peak *peaks;
    struct stack_cache cache;
    struct level levels[FORMAT_LAYERS];

    uint32_t seen_ticket;
    uint64_t clock_due;     // the number of allocations at which a sample next looks at the time
    uint64_t seated_ns;     // when this thread took the state over
    struct level inherited; // the heap's counts at that time
    format_id region_names[REGION_NAMES];
    struct thread *nested;
    struct stack_extent extent;
    struct record_table sites, tallies, resizes, regions;
    unsigned next_watch;
    struct watch watches[WATCH_COUNT];
    uintptr_t last_grower; // the caller of the last free that completed a step
    struct freer freers[1 << FREER_ORDER];
    void *interpreter; // for site_refiner's own use
    struct walk walk;
    struct stack_tree tree;
};

// Never NULL: until a thread first records, a state whose ticket matches nothing.
extern INTERNAL __thread struct thread *thread_current;

// Enters if this call can take the fast path: glibc's allocator, with nothing else to do. The state
// is busy before the ticket is compared, since a signal handler may fork in between.
HOT bool thread_enter_quickly(struct thread *thread) {
    uint32_t ticket = thread->ticket;
    thread->ticket = TICKET_BUSY;
    COMPILER_BARRIER();
    if (LIKELY(ticket == fork_guard.ticket)) return true;
    thread->ticket = ticket;
    return false;
}

// NULL if the process is not recording.
struct thread *thread_enter(void);

HOT void thread_leave(struct thread *thread) {
    COMPILER_BARRIER();
    thread->ticket = thread->idle_ticket;
}

// False until a thread first records, and again in a forked child.
HOT bool thread_has_state(void) { return thread_current->seen_ticket >= process.first_ticket; }

HOT bool thread_is_inside_hook(void) {
    return thread_has_state() && thread_current->ticket == TICKET_BUSY;
}

typedef void thread_visitor(const struct thread *thread, void *context);

// Needs the lock. The threads may be running.
void thread_each(thread_visitor *visit, void *context);

#endif
