// Finds libheapshape.so, and gives it a name that LD_PRELOAD can hold.
#ifndef HEAPSHAPE_RUN_LIBRARY_H
#define HEAPSHAPE_RUN_LIBRARY_H

struct library {
    const char *path;
    const char *link_directory; // NULL unless `path` is a link of ours
};

// Ends the tool if the library is missing.
struct library library_find(void);

// The value for LD_PRELOAD: the library, then whatever is there already.
const char *library_preload_list(const struct library *library);

void library_remove_link(const struct library *library);

#endif
