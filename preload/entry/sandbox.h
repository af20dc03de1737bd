// A seccomp filter may kill the program for a system call of ours. Before one is installed that
// does not allow them all, the recording ends, here and in all descendants.
#ifndef HEAPSHAPE_ENTRY_SANDBOX_H
#define HEAPSHAPE_ENTRY_SANDBOX_H

// A filter outlasts exec, and asking the kernel about it would be a system call too.
#define SANDBOX_VARIABLE "HEAPSHAPE_SANDBOXED"

// These precede the system calls of those names.
void sandbox_before_seccomp(unsigned operation, unsigned flags, long filter);
void sandbox_before_prctl(int option, long mode, long filter);

#endif
