#include <math.h>

#include "report/analysis/findings/wording.h"
#include "report/analysis/roles.h"

enum { SHOWN_SIZES = 6, SHOWN_OTHERS = 3 };

static const char *const doubling_advice[LANGUAGE_COUNT] = {
    "keep a capacity and double it when it is full, or allocate the final size once",
    "let push_back or append do the growing, or call reserve once with the final size",
    "let push do the growing, not reserve_exact, or use with_capacity once",
    "collect the pieces in a list and join them once, or allocate the final size once",
};

static const char *const reserve_advice[LANGUAGE_COUNT] = {
    "start each with a capacity of",
    "reserve() room in each for",
    "start each with_capacity() for",
};

static const char *headline(const struct finding *finding) {
    const struct growth_evidence *growth = finding->growth;
    bool is_one = growth->arrays == 1;
    const char *arrays = is_one ? "an array" : text_counted(growth->arrays, "array");
    const char *ending = is_one ? "s" : "";
    if (growth->factor <= 0)
        return text_format("%s grow%s by only about %s at a time, in %s", arrays, ending,
                           text_size(growth->step_bytes), text_counted(growth->steps, "step"));
    const char *rule = fabs(growth->factor - 2) < 0.02
                           ? text_format("double%s", ending)
                           : text_format("grow%s by a factor of %.4g", ending, growth->factor);
    if (finding->is_warning) return text_format("%s %s, each to a similar size", arrays, rule);
    return text_format("%s %s, which is healthy", arrays, rule);
}

static void describe_sizes(struct finding *finding) {
    const struct growth_evidence *growth = finding->growth;
    text_list sizes = {0};
    uint64_t last = 0;
    VECTOR_EACH (size, growth->sizes)
        if (sizes.count < SHOWN_SIZES) VECTOR_PUSH(sizes, text_size(last = *size));
    const char *rest = last < growth->max_final_size
                           ? text_format(" ... %s", text_size(growth->max_final_size))
                           : "";
    wording_add_row(finding, "sizes", "%s%s, in %s", text_join(sizes, ", "), rest,
                    growth->is_by_copy ? text_format("%s of allocate, copy, free (inferred)",
                                                     text_counted(growth->steps, "step"))
                                       : text_counted(growth->steps, "realloc"));
    if (growth->arrays == 1) return;
    if (growth->low_final_size == growth->high_final_size)
        wording_add_row(finding, "", "most end at %s", text_size(growth->median_final_size));
    else
        wording_add_row(finding, "", "most end between %s and %s",
                        text_bytes(growth->low_final_size), text_bytes(growth->high_final_size));
}

static void describe_moves(struct finding *finding) {
    const struct growth_evidence *growth = finding->growth;
    const uint64_t *moves = growth->moves;
    text_list parts = {0};
    VECTOR_PUSH(parts, text_format("%s copied in %s", text_bytes(growth->copied_bytes),
                                   text_count(moves[FORMAT_COPIED] + moves[FORMAT_REGROWN])));
    if (moves[FORMAT_REMAPPED])
        VECTOR_PUSH(parts, text_format("%s remapped without copying in %s",
                                       text_bytes(growth->remapped_bytes),
                                       text_count(moves[FORMAT_REMAPPED])));
    if (moves[FORMAT_IN_PLACE])
        VECTOR_PUSH(parts, text_format("%s grew in place", text_count(moves[FORMAT_IN_PLACE])));
    wording_add_row(finding, "moved", "%s", text_join(parts, "; "));

    double copies = growth_copies_per_byte(growth);
    if (growth->factor > 0) {
        wording_add_row(finding, "",
                        "%.2f copies of each final byte; copying at every step makes about %.3g",
                        copies, 1 / (growth->factor - 1));
        return;
    }
    const char *worst = growth->always_copied_bytes > growth->copied_bytes
                            ? text_format("an allocator that always copies would move %s; ",
                                          text_bytes(growth->always_copied_bytes))
                            : "";
    wording_add_row(finding, "", "%.2f copies of each final byte", copies);
    wording_add_row(finding, "compare", "%sdoubling would copy at most about %s, in %s", worst,
                    text_bytes(growth->doubling_bytes),
                    text_counted(growth->doubling_steps, "step"));
}

static void advise(struct finding *finding) {
    const struct growth_evidence *growth = finding->growth;
    enum language language = finding->callsite->location->language;
    const char *reserve = growth->reserve_bytes ? text_format("%s %s", reserve_advice[language],
                                                              text_size(growth->reserve_bytes))
                                                : NULL;
    if (growth->factor > 0)
        finding->advice = reserve;
    else
        finding->advice = reserve
                              ? text_format("double the capacity when it is full, or %s", reserve)
                              : doubling_advice[language];
    if (!finding->advice) return;
    finding->gain =
        text_format("saves about %s allocations", wording_rough_count(finding->saving_allocations));
    if (finding->saving_copied_bytes)
        finding->gain = text_format("%s and %s of copying", finding->gain,
                                    text_bytes(finding->saving_copied_bytes));
}

void wording_describe_growth(struct finding *finding) {
    const struct growth_evidence *growth = finding->growth;
    finding->headline = headline(finding);
    wording_add_callsite(finding, "where", finding->callsite);
    for (size_t i = 0; i < growth->others.count && i < SHOWN_OTHERS; i++)
        wording_add_row(finding, i ? "" : "also at", "%s",
                        location_text(growth->others.items[i]->location));
    if (growth->others.count > SHOWN_OTHERS)
        wording_add_row(finding, "", "and %s",
                        text_counted(growth->others.count - SHOWN_OTHERS, "more line"));
    describe_sizes(finding);
    describe_moves(finding);
    advise(finding);
}
