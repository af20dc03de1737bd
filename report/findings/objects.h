// What the three kinds about small objects share: it sorts the groups of many small blocks by how
// they are reached, and joins those that own each other.
#ifndef HEAPSHAPE_FINDINGS_OBJECTS_H
#define HEAPSHAPE_FINDINGS_OBJECTS_H

#include "report/findings/finding.h"

enum structure { STRUCTURE_HELD, STRUCTURE_LINKED, STRUCTURE_LOOSE };

// Findings of `kind` for the objects with that structure, with their holders and nested objects.
finding_list objects_collect(const struct model *model, enum structure structure,
                             const struct finding_kind *kind);

// Whether the nested objects are more than parts of the finding's own: others share them, or they
// point to each other or back. No array of values can then take them in.
bool objects_form_a_graph(const struct finding *finding);

// With the blocks that they own.
uint64_t objects_count(const struct finding *finding);

#endif
