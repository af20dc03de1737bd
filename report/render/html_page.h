// Writes a page that stands alone: its data, styles and scripts are inside it, and its policy
// forbids every request.
#ifndef HEAPSHAPE_RENDER_HTML_PAGE_H
#define HEAPSHAPE_RENDER_HTML_PAGE_H

#include <jansson.h>
#include <stdio.h>

// `files` names .css and .js files of report/page/, and ends with NULL. They follow base.css,
// format.js and dom.js, which every page has. The scripts become one module, in this order, and
// find `data` in `pageData`. Releases `data`.
void html_page_write(FILE *out, const char *title, json_t *data, const char *const *files);

#endif
