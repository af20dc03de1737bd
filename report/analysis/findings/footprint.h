// What small objects take now, and what they would take laid out flat.
#ifndef HEAPSHAPE_ANALYSIS_FOOTPRINT_H
#define HEAPSHAPE_ANALYSIS_FOOTPRINT_H

#include "report/analysis/findings/census.h"

// Fills in the finding's counts and bytes. Its holder and nested objects must be known.
void footprint_estimate(struct finding *finding, const struct sighting *sighting);

#endif
