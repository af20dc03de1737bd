#include "report/analysis/findings/footprint.h"

#include <math.h>

#include "report/analysis/findings/python_objects.h"
#include "report/analysis/shape.h"

enum {
    POINTER = sizeof(void *),
    OFFSET = sizeof(uint32_t),
    LARGEST_HANDLE = 4 * POINTER, // a std::string
    MOST_TYPES = 8,
};

struct bytes {
    double data, overhead, pointers, flat;
};

static bool has_one_size(const struct callsite *callsite) {
    return callsite->shape.min_size == callsite->shape.max_small_size;
}

// A factory with a stack for each of a few types.
static bool has_a_few_types(const struct callsite *callsite) {
    if (callsite->stacks.count < 2 || callsite->stacks.count > MOST_TYPES) return false;
    VECTOR_EACH (stack, callsite->stacks)
        if ((*stack)->counters.bytes % (POINTER * (*stack)->counters.allocations)) return false;
    return true;
}

static enum layout choose_layout(const struct finding *finding, const struct sighting *sighting) {
    const struct callsite *callsite = finding->callsite;
    if (finding->kind == FINDING_BOXED_ARRAY && sighting->widest_peer) return LAYOUT_TAGGED;
    if (has_one_size(callsite) || sighting->inner_share > 0.1) return LAYOUT_VALUES;
    return has_a_few_types(callsite) ? LAYOUT_TAGGED : LAYOUT_BUFFER;
}

// A vector, string or shared pointer is a handle of several words, and all of them go with it.
static double handle_size(const struct finding *finding) {
    const struct location *via = finding->callsite->via;
    unsigned stride = finding->objects->stride;
    static struct pattern handles = {.source =
                                         "vector|string|shared|Vec|String|str|to_owned|format"};
    bool has_handle = finding->callsite->location->language != LANGUAGE_C && via &&
                      stride <= LARGEST_HANDLE && pattern_matches(&handles, via->function);
    return has_handle ? fmax(stride, POINTER) : POINTER;
}

// The pointer to each of these blocks lies in another block, where it was counted as data.
static void move_to_pointers(struct bytes *bytes, double pointers) {
    double moved = fmin(pointers * POINTER, bytes->data);
    bytes->data -= moved;
    bytes->pointers += moved;
}

static struct bytes add_blocks(struct bytes bytes, const struct callsite *callsite) {
    const struct python_mix *mix = &callsite->mix;
    bool has_mix = mix->blocks > 0;
    bytes.data += (double)callsite->most_live *
                  (has_mix ? mix->bytes / mix->blocks : shape_mean_small_size(&callsite->shape));
    bytes.overhead +=
        (double)callsite->most_live *
        (has_mix ? mix->overhead_bytes / mix->blocks : shape_mean_small_overhead(&callsite->shape));
    return bytes;
}

static double flat_bytes(const struct finding *finding, const struct sighting *sighting,
                         double data) {
    const struct callsite *callsite = finding->callsite;
    double blocks = (double)finding->blocks;
    VECTOR_EACH (nested, finding->objects->nested)
        data += has_one_size(nested->callsite) ? 0 : (double)nested->blocks * OFFSET;
    if (finding->objects->layout == LAYOUT_BUFFER) return data + blocks * OFFSET;
    if (finding->objects->layout == LAYOUT_VALUES) return data;
    double widest = fmax((double)sighting->widest_peer, (double)callsite->shape.max_small_size);
    return data + blocks * (widest - shape_mean_small_size(&callsite->shape));
}

static uint64_t whole(double bytes) { return (uint64_t)fmin(fmax(round(bytes), 0), 0x1p62); }

void footprint_estimate(struct finding *finding, const struct sighting *sighting) {
    const struct callsite *callsite = finding->callsite;
    struct object_evidence *objects = finding->objects;
    struct bytes bytes = add_blocks((struct bytes){0}, callsite);
    VECTOR_EACH (nested, objects->nested) bytes = add_blocks(bytes, nested->callsite);

    uint64_t inner = sighting->inner_share > 0.1
                         ? whole(sighting->inner_share * (double)callsite->most_live)
                         : 0;
    if (inner)
        VECTOR_PUSH(objects->nested,
                    (struct nested_objects){callsite, inner, whole(sighting->inner_size), 1});
    finding->saving_allocations = finding->blocks = callsite->most_live - inner;
    VECTOR_EACH (nested, objects->nested) {
        move_to_pointers(&bytes, (double)nested->blocks);
        finding->saving_allocations += nested->blocks;
    }
    // A list or tree needs its links; a flat array does not.
    if (finding->kind == FINDING_LINKED_NODES)
        move_to_pointers(&bytes, (double)finding->blocks * fmax(round(sighting->links), 1));
    else
        bytes.pointers += (double)finding->blocks * handle_size(finding);

    objects->layout = choose_layout(finding, sighting);
    objects->min_size = callsite->mix.max_size ? callsite->mix.min_size : callsite->shape.min_size;
    objects->max_size =
        callsite->mix.max_size ? callsite->mix.max_size : callsite->shape.max_small_size;
    objects->data_bytes = whole(bytes.data);
    objects->overhead_bytes = whole(bytes.overhead);
    objects->pointer_bytes = whole(bytes.pointers);
    objects->flat_bytes =
        whole(callsite_is_python(callsite) ? python_objects_flatten(finding, bytes.data)
                                           : flat_bytes(finding, sighting, bytes.data));
    finding->saving_bytes =
        whole(bytes.data + bytes.overhead + bytes.pointers - (double)objects->flat_bytes);
}
