// Errors. Whatever can fail returns false or NULL; only bad usage and unusable input end the tool.
#ifndef HEAPSHAPE_BASE_FAIL_H
#define HEAPSHAPE_BASE_FAIL_H

#define PRINTF_LIKE(position) __attribute__((format(printf, position, (position) + 1)))

enum { EXIT_CHECK_FAILED = 1, EXIT_BAD_INPUT = 2 };

// Prints "heapshape: MESSAGE" to stderr, with control characters escaped.
PRINTF_LIKE(1) void complain(const char *format, ...);

// The same, then exits with EXIT_BAD_INPUT.
PRINTF_LIKE(1) _Noreturn void fail(const char *format, ...);

#endif
