// Runs the classic BPF program with the call's number known and its arguments unknown. A jump on
// an unknown value goes both ways. Jumps only go forward, so one pass visits every path.
#include "preload/system/filter.h"

#include <linux/seccomp.h>

#include "preload/system/kernel.h"

enum knowledge { UNREACHED, KNOWN, UNKNOWN };

// The accumulator as an instruction begins. The other register and the scratch words are unknown.
struct value {
    enum knowledge knowledge;
    uint32_t number;
};

struct run {
    size_t length;
    struct value at[BPF_MAXINSNS];
};

static const struct value unknown = {UNKNOWN, 0};

// Returns false for a jump out of the program.
static bool reach(struct run *run, size_t index, struct value value) {
    if (index >= run->length) return false;
    struct value *held = &run->at[index];
    bool agrees = held->knowledge == value.knowledge && held->number == value.number;
    *held = held->knowledge == UNREACHED || agrees ? value : unknown;
    return true;
}

static struct value load(uint32_t offset, uint32_t call) {
    if (offset == offsetof(struct seccomp_data, nr)) return (struct value){KNOWN, call};
    if (offset == offsetof(struct seccomp_data, arch))
        return (struct value){KNOWN, MACHINE_AUDIT_ARCHITECTURE};
    return unknown;
}

static struct value compute(struct sock_filter step, struct value value, uint32_t call) {
    if (step.code == (BPF_LD | BPF_W | BPF_ABS)) return load(step.k, call);
    if (step.code == (BPF_ALU | BPF_AND | BPF_K))
        return (struct value){value.knowledge, value.number & step.k};
    return unknown;
}

static bool holds(struct sock_filter step, uint32_t number) {
    switch (BPF_OP(step.code)) {
    case BPF_JEQ: return number == step.k;
    case BPF_JGT: return number > step.k;
    case BPF_JGE: return number >= step.k;
    default: return number & step.k;
    }
}

static bool jump(struct run *run, size_t next, struct sock_filter step, struct value value) {
    if (BPF_OP(step.code) == BPF_JA) return reach(run, next + step.k, value);
    if (value.knowledge == KNOWN && BPF_SRC(step.code) == BPF_K)
        return reach(run, next + (holds(step, value.number) ? step.jt : step.jf), value);
    return reach(run, next + step.jt, value) && reach(run, next + step.jf, value);
}

static bool returns_consent(struct sock_filter step) {
    uint32_t action = step.k & SECCOMP_RET_ACTION_FULL;
    return BPF_RVAL(step.code) == BPF_K &&
           (action == SECCOMP_RET_ALLOW || action == SECCOMP_RET_LOG);
}

static bool follow(struct run *run, size_t index, struct sock_filter step, uint32_t call) {
    struct value value = run->at[index];
    if (value.knowledge == UNREACHED) return true;
    if (BPF_CLASS(step.code) == BPF_RET) return returns_consent(step);
    if (BPF_CLASS(step.code) == BPF_JMP) return jump(run, index + 1, step, value);
    return reach(run, index + 1, compute(step, value, call));
}

static bool allows(const struct sock_fprog *filter, uint32_t call) {
    struct run run = {filter->len, {unknown}};
    for (size_t i = 0; i < run.length; i++)
        if (!follow(&run, i, filter->filter[i], call)) return false;
    return true;
}

static bool can_read_all(const void *start, size_t size) {
    for (size_t offset = 0; offset < size; offset += PAGE)
        if (!kernel_can_read((uintptr_t)start + offset)) return false;
    return kernel_can_read((uintptr_t)start + size - sizeof(uint64_t));
}

bool filter_spares_recorder(const struct sock_fprog *filter) {
#define LIST_CALL(name) KERNEL_CALL_##name,
    static const uint16_t calls[] = {KERNEL_CALLS(LIST_CALL)};
    if (!can_read_all(filter, sizeof *filter) || !filter->len || filter->len > BPF_MAXINSNS ||
        !can_read_all(filter->filter, filter->len * sizeof *filter->filter))
        return true;
    for (size_t i = 0; i < LENGTH(calls); i++)
        if (!allows(filter, calls[i])) return false;
    return true;
}
