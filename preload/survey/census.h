// A census records each site's live blocks, searches for pointers to them, and compares them.
#ifndef HEAPSHAPE_SURVEY_CENSUS_H
#define HEAPSHAPE_SURVEY_CENSUS_H

// Needs the lock's private stack.
void census_take(void);

#endif
