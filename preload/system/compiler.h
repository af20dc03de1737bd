// Attributes and small macros that the whole recorder uses.
#ifndef HEAPSHAPE_SYSTEM_COMPILER_H
#define HEAPSHAPE_SYSTEM_COMPILER_H

#include <assert.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define HOT static inline __attribute__((always_inline))
#define COLD __attribute__((noinline, cold))
#define EXPORTED __attribute__((visibility("default")))

// Lets other files reach a variable without going through the GOT.
#define INTERNAL __attribute__((visibility("hidden")))

// A forked child finds every static variable zero again, except those marked so.
#define INHERITED __attribute__((section(".data")))

#define LOAD(variable) __atomic_load_n(&(variable), __ATOMIC_ACQUIRE)
#define PUBLISH(variable, value) __atomic_store_n(&(variable), value, __ATOMIC_RELEASE)
#define EXCHANGE(variable, value) __atomic_exchange_n(&(variable), value, __ATOMIC_SEQ_CST)
#define ATOMIC_ADD(variable, amount) __atomic_add_fetch(&(variable), amount, __ATOMIC_RELAXED)
#define ATOMIC_OR(variable, bits) __atomic_or_fetch(&(variable), bits, __ATOMIC_RELAXED)
#define ATOMIC_AND(variable, bits) __atomic_and_fetch(&(variable), bits, __ATOMIC_RELAXED)
#define COMPILER_BARRIER() __atomic_signal_fence(__ATOMIC_SEQ_CST)

// What the code relies on. `tools/dev test --checked` builds a recorder that traps if one is false.
#ifdef HEAPSHAPE_CHECKED
#define INVARIANT(condition) ((condition) ? (void)0 : __builtin_trap())
#else
#define INVARIANT(condition) ((void)sizeof(!(condition)))
#endif

#define LENGTH(array) (sizeof(array) / sizeof((array)[0]))

enum { PAGE = 4096 };

HOT uint64_t least(uint64_t a, uint64_t b) { return a < b ? a : b; }
HOT uint64_t most(uint64_t a, uint64_t b) { return a > b ? a : b; }
HOT uint64_t round_down(uint64_t value, uint64_t unit) { return value & ~(unit - 1); }
HOT uint64_t round_up(uint64_t value, uint64_t unit) { return round_down(value + unit - 1, unit); }
HOT unsigned bit_width(uint64_t value) { return value ? 64 - __builtin_clzll(value) : 0; }

// The high bits are the well-mixed ones.
HOT uint64_t hash_pair(uint64_t a, uint64_t b) {
    return (a + (b << 21 | b >> 43)) * 0x9e3779b97f4a7c15;
}

#endif
