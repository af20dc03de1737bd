// A process that gives up privileges or part of the file system may lose the name of its file,
// which must still be able to grow.
#ifndef HEAPSHAPE_ENTRY_CONFINEMENT_H
#define HEAPSHAPE_ENTRY_CONFINEMENT_H

// These two bracket such a call.
void confinement_begin(void);
void confinement_end(void);

// Precedes a call that closes this range of descriptors.
void confinement_note_close(unsigned first, unsigned last);

#endif
