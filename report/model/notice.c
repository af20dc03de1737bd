#include "report/model/notice.h"

enum { LISTED = 3 };

void notice_add(struct model *model, enum notice_kind kind, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    VECTOR_PUSH(model->notices, (struct notice){kind, text_valid(text_vformat(format, arguments))});
    va_end(arguments);
}

void names_add(struct names *names, const char *name) {
    size_t count = table_count(&names->seen);
    text_intern(&names->seen, name);
    if (table_count(&names->seen) > count && count < LISTED) VECTOR_PUSH(names->listed, name);
}

const char *names_text(const struct names *names) {
    size_t more = table_count(&names->seen) - names->listed.count;
    const char *listed = text_join(names->listed, ", ");
    return more ? text_format("%s and %s", listed, text_counted(more, "other")) : listed;
}

void notice_about(struct model *model, enum notice_kind kind, const struct names *programs,
                  const char *text) {
    if (programs->listed.count)
        notice_add(model, kind, "%s %s: %s", kind == NOTICE_REMARK ? "In" : "Incomplete for",
                   names_text(programs), text);
}
