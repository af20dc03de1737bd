// What the user's line can change about blocks that a dependency allocates. It can always change
// those that it allocates itself.
#ifndef HEAPSHAPE_FINDINGS_REACH_H
#define HEAPSHAPE_FINDINGS_REACH_H

#include "report/model/groups.h"

// How they are laid out, sized or shared. A parser's result is its caller's to keep, but no more.
bool reach_has_layout(const struct group *group);

// Whether they are made at all, or made anew each time.
bool reach_has_lifetime(const struct group *group);

#endif
