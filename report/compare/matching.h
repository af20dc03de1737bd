// Finds which callsite of one build is which of another. docs/ci.md lists the rules. Where the
// evidence does not decide, callsites stay unmatched.
#ifndef HEAPSHAPE_COMPARE_MATCHING_H
#define HEAPSHAPE_COMPARE_MATCHING_H

#include "report/compare/identity.h"

// Sets the partners.
void matching_pair(identity_list identities[SIDE_COUNT]);

#endif
