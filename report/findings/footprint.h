// What small objects take now, and what they would take after a remedy.
#ifndef HEAPSHAPE_FINDINGS_FOOTPRINT_H
#define HEAPSHAPE_FINDINGS_FOOTPRINT_H

#include "report/findings/objects.h"

// Fills in the finding's savings, and the bytes of its layout.
void footprint_estimate(struct finding *finding, enum structure structure, enum remedy remedy);

// For a script's objects, whose own sort decides: one array, one buffer, columns or slots.
enum remedy footprint_script_remedy(const struct finding *finding);

#endif
