// Tells what a seccomp filter would do to the recorder.
#ifndef HEAPSHAPE_SYSTEM_FILTER_H
#define HEAPSHAPE_SYSTEM_FILTER_H

#include <linux/filter.h>

#include "preload/system/compiler.h"

// True if the filter allows each of KERNEL_CALLS whatever its arguments, or is one that the kernel
// cannot even read. Needs the lock's private stack.
bool filter_spares_recorder(const struct sock_fprog *filter);

#endif
