// Opens profiles with names for their frames.
#ifndef HEAPSHAPE_SYMBOLS_NAMES_H
#define HEAPSHAPE_SYMBOLS_NAMES_H

#include "report/profile/profile.h"

// Reads and merges the profiles. Names come from what each has stored, else from the binaries, and
// are then stored. Ends the tool if no process at all is readable.
struct profile *names_open_profiles(text_list paths);

#endif
