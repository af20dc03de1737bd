// This folder's HTML, CSS and JavaScript, as the build embeds them.
#ifndef HEAPSHAPE_PAGE_FILES_H
#define HEAPSHAPE_PAGE_FILES_H

struct page_file {
    const char *name; // without a directory; NULL after the last
    const char *text;
};

extern const struct page_file page_files[];

#endif
