#include "preload/state/thread.h"

#include <errno.h>

#include "preload/store/store.h"
#include "preload/system/environment.h"
#include "preload/system/kernel.h"
#include "preload/system/table.h"

enum { DEATH_CHECKS = 4, MAX_NESTING = 64 };

// The thread that uses a state. Its end is noticed afterwards. A pthread key would change the
// program's own key numbers, and its destructor would run before the thread's last frees.
struct user {
    uintptr_t thread_pointer;
    long tid;
    struct thread *state;
    UT_hash_handle hh;
};

static INHERITED struct thread no_thread = {.gate = GATE_UNUSED};
__thread struct thread *thread_current = &no_thread;

static struct user *users, *next_to_check;
static INHERITED const struct thread_body *body;
static INHERITED unsigned part_count = 1;

void thread_start(const struct thread_body *chosen) { body = chosen; }

static struct thread *new_state(void) {
    struct thread *thread = memory_allocate(body->size);
    if (!thread) {
        store_mark_loss(FORMAT_LOSS_MEMORY);
        return NULL;
    }
    thread->gate = GATE_UNUSED;
    thread->generation = process.first_generation;
    stack_cache_clear(&thread->cache);
    body->adopt(thread);
    if (users) ATOMIC_OR(store_header->state, FORMAT_THREADED);
    return thread;
}

static struct user *find_finished_user(void) {
    for (unsigned i = 0; i < least(DEATH_CHECKS, HASH_COUNT(users)); i++) {
        struct user *user = next_to_check ? next_to_check : users;
        next_to_check = user->hh.next;
        if (KERNEL(tgkill, store_header->pid, user->tid, 0) == -ESRCH) return user;
    }
    return NULL;
}

// glibc reuses a finished thread's stack and TLS, so a known thread pointer means a free state.
static struct user *find_user(uintptr_t thread_pointer) {
    struct user *user = NULL;
    HASH_FIND(hh, users, &thread_pointer, sizeof thread_pointer, user);
    if (user) return user;
    if ((user = find_finished_user())) {
        HASH_DELETE(hh, users, user);
    } else if (!(user = memory_allocate(sizeof *user)) || !(user->state = new_state())) {
        return NULL;
    }
    user->thread_pointer = thread_pointer;
    HASH_ADD(hh, users, thread_pointer, sizeof thread_pointer, user);
    return user;
}

static void adopt_state(void *result) {
    uintptr_t thread_pointer = machine_thread_pointer();
    struct user *user = find_user(thread_pointer);
    if (!user) {
        store_mark_loss(FORMAT_LOSS_MEMORY);
        return;
    }
    // A vfork child ends long before the thread that it borrows, whose state must stay its own.
    user->tid = KERNEL(getpid) == store_header->pid ? KERNEL(gettid) : store_header->pid;
    struct thread *thread = user->state;
    uintptr_t top =
        thread_pointer == process.main_thread ? environment_stack_top() : thread_pointer;
    thread->extent = (struct stack_extent){top, top};
    thread->adopted_ns = kernel_time_ns(CLOCK_MONOTONIC);
    body->adopt(thread);
    thread_current = *(struct thread **)result = thread;
}

// Also serves a thread that left a hook by longjmp, and whose state is busy for good.
static struct thread *first_idle_nested(struct thread *thread) {
    for (unsigned depth = 0; thread && thread->gate == GATE_BUSY; depth++) {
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

// False until a thread first records, and again in a forked child.
static bool has_state(void) { return thread_current->generation >= process.first_generation; }

bool thread_is_inside_hook(void) { return has_state() && thread_current->gate == GATE_BUSY; }

struct thread *thread_enter_slowly(void) {
    if (!process_is_recording()) return NULL;
    struct thread *thread = has_state() ? thread_current : NULL;
    if (!thread) lock_call(adopt_state, &thread);
    if (!(thread = first_idle_nested(thread))) return NULL;
    thread->gate = GATE_BUSY;
    COMPILER_BARRIER();
    uint32_t generation = LOAD(fork_guard.generation);
    if (!generation || thread->generation < process.first_generation) {
        // A signal handler has just forked, and this is the child.
        thread->gate = GATE_UNUSED;
        return NULL;
    }
    if (thread->generation != generation) stack_cache_clear(&thread->cache);
    thread->generation = generation;
    return thread;
}

void *thread_add_part(struct thread *thread, struct thread_part *part) {
    lock_acquire();
    if (!part->index) part->index = part_count++;
    INVARIANT(part->index < THREAD_PARTS && thread->gate == GATE_BUSY);
    void **state = &thread->parts[part->index];
    if (!*state && !(*state = memory_allocate(part->size))) store_mark_loss(FORMAT_LOSS_MEMORY);
    lock_release();
    return *state;
}

void thread_each(thread_visitor *visit, void *context) {
    INVARIANT(lock_is_held());
    for (const struct user *user = users; user; user = user->hh.next)
        for (const struct thread *thread = user->state; thread; thread = thread->nested)
            visit(thread, context);
}
