#include "preload/thread.h"

#include <errno.h>

#include "preload/process.h"
#include "preload/system/environment.h"
#include "preload/system/kernel.h"
#include "preload/system/table.h"

enum { DEATH_CHECKS = 4, MAX_NESTING = 64 };

// A thread's end is noticed afterwards. A pthread key would change the program's own key numbers,
// and its destructor would run before the thread's last frees.
struct seat {
    uintptr_t thread_pointer;
    long tid;
    struct thread *state;
    UT_hash_handle hh;
};

static INHERITED struct thread no_thread = {.ticket = TICKET_GENERAL};
__thread struct thread *thread_current = &no_thread;

static struct seat *seats, *next_to_check;

static struct thread *new_state(void) {
    struct thread *thread = memory_allocate(sizeof *thread);
    if (!thread) {
        store_mark_loss(FORMAT_LOSS_MEMORY);
        return NULL;
    }
    thread->ticket = TICKET_GENERAL;
    thread->seen_ticket = process.first_ticket;
    thread->peaks = store_header->peaks;
    stack_cache_clear(&thread->cache);
    if (seats) ATOMIC_OR(store_header->state, FORMAT_THREADED);
    return thread;
}

static struct seat *find_dead_seat(void) {
    for (unsigned i = 0; i < least(DEATH_CHECKS, HASH_COUNT(seats)); i++) {
        struct seat *seat = next_to_check ? next_to_check : seats;
        next_to_check = seat->hh.next;
        if (KERNEL(tgkill, store_header->pid, seat->tid, 0) == -ESRCH) return seat;
    }
    return NULL;
}

// glibc reuses a finished thread's stack and TLS, so a known thread pointer means a free seat.
static struct seat *find_seat(uintptr_t thread_pointer) {
    struct seat *seat = NULL;
    HASH_FIND(hh, seats, &thread_pointer, sizeof thread_pointer, seat);
    if (seat) return seat;
    if ((seat = find_dead_seat())) {
        HASH_DELETE(hh, seats, seat);
    } else if (!(seat = memory_allocate(sizeof *seat)) || !(seat->state = new_state())) {
        return NULL;
    }
    seat->thread_pointer = thread_pointer;
    HASH_ADD(hh, seats, thread_pointer, sizeof thread_pointer, seat);
    return seat;
}

static void take_seat(void *result) {
    uintptr_t thread_pointer = machine_thread_pointer();
    struct seat *seat = find_seat(thread_pointer);
    if (!seat) {
        store_mark_loss(FORMAT_LOSS_MEMORY);
        return;
    }
    // A vfork child ends long before the thread that it borrows, so that seat is never given up.
    seat->tid = KERNEL(getpid) == store_header->pid ? KERNEL(gettid) : store_header->pid;
    struct thread *thread = seat->state;
    uintptr_t top =
        thread_pointer == process.main_thread ? environment_stack_top() : thread_pointer;
    thread->extent = (struct stack_extent){top, top};
    thread->seated_ns = kernel_time_ns(CLOCK_MONOTONIC);
    thread->inherited = thread->levels[0];
    thread_current = *(struct thread **)result = thread;
}

// Also serves a thread that left a hook by longjmp, and whose state is busy for good.
static COLD struct thread *first_idle_nested(struct thread *thread) {
    for (unsigned depth = 0; thread && thread->ticket == TICKET_BUSY; depth++) {
        if (depth == MAX_NESTING) {
            store_mark_loss(FORMAT_LOSS_NESTING);
            return NULL;
        }
        if (!thread->nested) {
            lock_acquire();
            if (!thread->nested) thread->nested = new_state();
            lock_release();
        }
        thread = thread->nested;
    }
    return thread;
}

static COLD void catch_up(struct thread *thread, uint32_t ticket) {
    stack_cache_clear(&thread->cache);
    memset(thread->freers, 0, sizeof thread->freers);
    thread->seen_ticket = ticket;
}

struct thread *thread_enter(void) {
    if (UNLIKELY(!process_is_recording())) return NULL;
    struct thread *thread = thread_current;
    if (UNLIKELY(!thread_has_state())) {
        thread = NULL;
        lock_call(take_seat, &thread);
    }
    if (UNLIKELY(!thread || thread->ticket == TICKET_BUSY) && !(thread = first_idle_nested(thread)))
        return NULL;
    thread->ticket = TICKET_BUSY;
    COMPILER_BARRIER();
    uint32_t ticket = LOAD(fork_guard.ticket);
    if (UNLIKELY(!ticket || thread->seen_ticket < process.first_ticket)) {
        // A signal handler has just forked, and this is the child.
        thread->ticket = TICKET_GENERAL;
        return NULL;
    }
    if (UNLIKELY(thread->seen_ticket != ticket)) catch_up(thread, ticket);
    thread->idle_ticket = process.is_plain ? ticket : TICKET_GENERAL;
    return thread;
}

void thread_each(thread_visitor *visit, void *context) {
    for (const struct seat *seat = seats; seat; seat = seat->hh.next)
        for (const struct thread *thread = seat->state; thread; thread = thread->nested)
            visit(thread, context);
}
