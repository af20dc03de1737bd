// Prints a verdict as a compiler would, so that editors and CI link its lines.
#ifndef HEAPSHAPE_RENDER_VERDICT_TEXT_H
#define HEAPSHAPE_RENDER_VERDICT_TEXT_H

#include <stdio.h>

#include "report/compare/verdict.h"

void render_verdict(FILE *out, const struct verdict *verdict);

#endif
