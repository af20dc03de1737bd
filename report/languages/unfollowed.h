// Runtimes that take most objects from heaps of their own, and that the recorder does not follow.
#ifndef HEAPSHAPE_LANGUAGES_UNFOLLOWED_H
#define HEAPSHAPE_LANGUAGES_UNFOLLOWED_H

extern const char unfollowed_javascript[];

// What to tell the user of a program that loads a file of this name; NULL if it is none of theirs.
const char *unfollowed_runtime_in(const char *file_name);

#endif
