// Reads numbers as people type them. docs/ci.md lists the forms. Both end the tool on a wrong or
// ambiguous one; `origin` says where it came from.
#ifndef HEAPSHAPE_BASE_AMOUNT_H
#define HEAPSHAPE_BASE_AMOUNT_H

#include <stdbool.h>
#include <stdint.h>

// 1,000  1e6  10k  64M, and for bytes also 64MB and 64MiB. Only a unit with an "i" is binary.
uint64_t amount_read(const char *text, bool is_bytes, const char *origin);

// 5  5%  0.5%
double amount_read_percent(const char *text, const char *origin);

#endif
