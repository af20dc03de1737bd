// What the files that write notices share.
#ifndef HEAPSHAPE_MODEL_NOTICE_H
#define HEAPSHAPE_MODEL_NOTICE_H

#include "report/model/model.h"

PRINTF_LIKE(3) void notice_add(struct model *model, enum notice_kind kind, const char *format, ...);

// Distinct names, of which only the first few are spelled out.
struct names {
    struct table seen;
    text_list listed;
};

void names_add(struct names *names, const char *name);

// "cc1, as, ld and 2 others"
const char *names_text(const struct names *names);

// Says `text` of the programs, if there are any.
void notice_about(struct model *model, enum notice_kind kind, const struct names *programs,
                  const char *text);

#endif
