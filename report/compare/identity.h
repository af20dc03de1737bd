// What may stay the same about a callsite when its program is edited and rebuilt.
#ifndef HEAPSHAPE_COMPARE_IDENTITY_H
#define HEAPSHAPE_COMPARE_IDENTITY_H

#include "report/model/model.h"

enum side { BEFORE, AFTER, SIDE_COUNT };

enum trait {
    TRAIT_LAYER,
    TRAIT_BUILD,  // known only if both profiles have this very binary
    TRAIT_MODULE, // without its version
    TRAIT_UNIT,   // the source file, wherever it is checked out; or else the module
    TRAIT_FUNCTION,
    TRAIT_POSITION, // the line, or else the address
    TRAIT_SOURCE,   // without spaces
    TRAIT_ABOVE,    // the source of the nearest callsite above, in the same function
    TRAIT_BELOW,
    TRAIT_ALLOCATIONS,
    TRAIT_BYTES,
    TRAIT_SIZES,
    TRAIT_PATH, // the depth of its stacks, and what it calls
    TRAIT_COUNT,
};

struct identity {
    const struct callsite *callsite;
    uint64_t traits[TRAIT_COUNT]; // comparable between the two sides; 0 if unknown
    uint64_t caller;              // as a TRAIT_FUNCTION
    struct identity *partner;     // for the matching to fill in
};

typedef VECTOR(struct identity) identity_list;

// Each side's list is in order of unit and position.
void identities_describe(const struct model *const models[SIDE_COUNT],
                         identity_list identities[SIDE_COUNT]);

#endif
