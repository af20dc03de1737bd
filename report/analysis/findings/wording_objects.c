#include "report/analysis/findings/temporaries.h"
#include "report/analysis/findings/wording.h"

static const char *const flat_advice[][LANGUAGE_COUNT] = {
    [LAYOUT_VALUES] =
        {
            "one size: store the values themselves in one array",
            "one size: store the values in one std::vector (std::array for a row of fixed length)",
            "one size: store the values in one Vec, without Box (an array for a fixed row)",
            "keep the numbers in one array.array or NumPy array",
        },
    [LAYOUT_BUFFER] =
        {
            "sizes vary: use one buffer and 32-bit offsets",
            "sizes vary: use one buffer and 32-bit offsets, read through string_view or span",
            "sizes vary: use one String or Vec and u32 offsets, read as slices",
            "keep the text in one string with an array.array of offsets, or share repeated strings "
            "with sys.intern",
        },
    [LAYOUT_TAGGED] =
        {
            "several types: store a tagged union in one array",
            "several types: store a std::variant in one std::vector, or keep a vector for each",
            "several types: store an enum in one Vec, in place of Box<dyn>",
            "keep each field in an array.array of its own, or all of them in one NumPy array",
        },
};

static const char *const linked_advice[LANGUAGE_COUNT] = {
    "keep the elements in one array, with 32-bit indices if they need links; for a hash table, use "
    "open addressing",
    "use std::vector or std::deque for a list, and a sorted vector or an open-addressing table for "
    "a map; else take the nodes from a std::pmr pool",
    "keep the elements in one Vec, with u32 indices if they need links",
    "keep the elements in a list, a collections.deque or an array.array",
};

static const char *const pooled_advice[LANGUAGE_COUNT] = {
    "take them from an arena or from one array, and free them together",
    "keep them in one std::vector, or take them from a std::pmr::monotonic_buffer_resource",
    "keep them in one Vec or an arena",
    "keep numbers in an array.array or NumPy array; give classes __slots__",
};

static const char *const temporary_advice[LANGUAGE_COUNT] = {
    "use the stack, return by value, or reuse one buffer; to read part of a buffer, pass a pointer "
    "and length",
    "return by value, move the container out of the loop and clear() it, or pass a string_view or "
    "span",
    "move the buffer out of the loop and clear() it, or borrow a slice",
    "do the whole loop at once with NumPy or a built-in, or slice through a memoryview",
};

static const char *size_range(const struct object_evidence *objects) {
    if (objects->min_size == objects->max_size)
        return text_format("%s each", text_size(objects->min_size));
    return text_format("%s to %s B each", text_count(objects->min_size),
                       text_count(objects->max_size));
}

static void describe_temporaries(struct finding *finding) {
    const struct callsite *callsite = finding->callsite;
    bool is_all = finding->blocks == callsite->counters.allocations;
    const char *count = is_all ? text_count(finding->blocks) : wording_rough_count(finding->blocks);
    finding->headline = text_format("%s%s small blocks are each freed almost at once",
                                    is_all ? "" : "about ", count);
    wording_add_callsite(finding, "where", callsite);
    wording_add_row(finding, "", "%s", size_range(finding->objects));
    wording_add_row(finding, "life", "%s of those sampled were freed within %d further allocations",
                    text_percent(finding->objects->short_share), TEMPORARY_LIFETIME);
    finding->advice = temporary_advice[callsite->location->language];
    finding->gain = text_format("saves %s %s allocations", is_all ? "up to" : "about", count);
}

static void describe_holder(struct finding *finding, const char *label,
                            const struct holder *holder) {
    VECTOR_PUSH(finding->rows,
                (struct finding_row){label, wording_holder(holder), holder->callsite});
}

static void describe_holders(struct finding *finding) {
    const struct object_evidence *objects = finding->objects;
    describe_holder(finding, "held by", &objects->holder);
    text_list facts = {0};
    if (objects->stride) VECTOR_PUSH(facts, text_format("a pointer every %u B", objects->stride));
    if (objects->close_share >= 0.995)
        VECTOR_PUSH(facts, "sampled neighbours lie close together in memory");
    else if (objects->close_share >= 0)
        VECTOR_PUSH(facts, text_format("%s of sampled neighbours lie far apart in memory",
                                       text_percent(1 - objects->close_share)));
    if (facts.count) wording_add_row(finding, "", "%s", text_join(facts, "; "));
    VECTOR_EACH (outer, objects->outer_holders) describe_holder(finding, "itself in", outer);
}

static void describe_nested(struct finding *finding) {
    VECTOR_EACH (nested, finding->objects->nested) {
        if (nested->callsite == finding->callsite) {
            wording_add_row(finding, "point to",
                            "about %s more blocks of about %s from the same line",
                            wording_rough_count(nested->blocks), text_size(nested->mean_size));
            continue;
        }
        wording_add_callsite(finding, nested->depth == 1 ? "point to" : "and on to",
                             nested->callsite);
        wording_add_row(
            finding, "", "%s of %s%s", text_counted(nested->blocks, "more block"),
            nested->callsite->shape.min_size == nested->callsite->shape.max_size ? "" : "about ",
            text_size(nested->mean_size));
    }
}

// The count is an estimate where one line makes both the objects and what they point to.
static const char *object_count(const struct finding *finding) {
    if (finding->blocks == finding->callsite->most_live) return text_count(finding->blocks);
    return text_format("about %s", wording_rough_count(finding->blocks));
}

static void describe_verdict(struct finding *finding) {
    enum language language = finding->callsite->location->language;
    const char *count = object_count(finding);
    if (finding->kind == FINDING_BOXED_ARRAY) {
        finding->headline = text_format("%s small objects are held by an array of pointers", count);
        finding->advice = flat_advice[finding->objects->layout][language];
    } else if (finding->kind == FINDING_LINKED_NODES) {
        finding->headline = text_format("%s small nodes point to each other", count);
        finding->advice = linked_advice[language];
    } else {
        finding->headline = text_format("%s small objects are live together", count);
        finding->advice = pooled_advice[language];
    }
    if (finding->objects->nested.count && language != LANGUAGE_PYTHON &&
        finding->kind != FINDING_LINKED_NODES)
        finding->advice = text_format("%s, together with what they point to", finding->advice);
    const char *calls = text_counted(finding->saving_allocations, "allocation");
    finding->gain = finding->saving_bytes ? text_format("saves about %s and %s",
                                                        text_bytes(finding->saving_bytes), calls)
                                          : text_format("saves %s, but no memory", calls);
}

void wording_describe_objects(struct finding *finding) {
    if (finding->kind == FINDING_TEMPORARIES) {
        describe_temporaries(finding);
        return;
    }
    const struct object_evidence *objects = finding->objects;
    const struct callsite *callsite = finding->callsite;
    describe_verdict(finding);
    wording_add_callsite(finding, finding->kind == FINDING_LINKED_NODES ? "nodes" : "objects",
                         callsite);
    wording_add_row(finding, "", "%s, live together%s", size_range(objects),
                    callsite->counters.frees ? "" : ", never freed");
    if (finding->kind == FINDING_LINKED_NODES && objects->links > 0)
        wording_add_row(finding, "links", "%.1f in each sampled node", objects->links);
    if (finding->kind == FINDING_BOXED_ARRAY) describe_holders(finding);
    describe_nested(finding);
    wording_add_row(finding, "now", "about %s data + %s allocator overhead + %s pointers",
                    text_bytes(objects->data_bytes), text_bytes(objects->overhead_bytes),
                    text_bytes(objects->pointer_bytes));
}
