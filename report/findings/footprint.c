#include "report/findings/footprint.h"

#include <math.h>

#include "report/findings/lines.h"
#include "report/model/shape.h"

enum {
    POINTER = sizeof(void *),
    OFFSET = sizeof(uint32_t),
    LARGEST_HANDLE = 4 * POINTER, // a std::string
    REFERENCE_COUNTS = 2 * POINTER,
    TREE_LINKS = 4, // with the colour
    OBJECT_ALIGNMENT = 16,
};

// A flat hash table is between half and seven eighths full.
#define TABLE_LOAD 0.7

// Of a script's blocks, for them to be all numbers or all text.
#define NEARLY_ALL 0.9

struct bytes {
    double data, overhead, pointers;
};

static double blocks_of(const struct group *group) { return (double)group->live.most; }

static double counts_of(const struct group *group) {
    return group->sort.container == CONTAINER_SHARED ? blocks_of(group) * REFERENCE_COUNTS : 0;
}

static double data_of(const struct group *group) {
    return fmax(blocks_of(group) * shape_mean_small_size(&group->shape) - counts_of(group), 0);
}

static double footprint_of(const struct group *group) {
    return blocks_of(group) *
           (shape_mean_small_size(&group->shape) + shape_mean_small_overhead(&group->shape));
}

// A vector, string or shared pointer is a handle of several words, and all of them go with it.
static double handle_size(const struct finding *finding) {
    enum container container = finding->group->sort.container;
    bool has_handle = finding->group->location->language != LANGUAGE_C &&
                      !group_language(finding->group)->runtime &&
                      (container == CONTAINER_ARRAY || container == CONTAINER_TEXT ||
                       container == CONTAINER_SHARED);
    return has_handle && finding->layout->stride <= LARGEST_HANDLE
               ? fmax(finding->layout->stride, POINTER)
               : POINTER;
}

static double links_of(const struct group *group) {
    return group->sort.container == CONTAINER_TREE_NODE ? TREE_LINKS
                                                        : fmax(round(group->linkage.links), 1);
}

// Pointers that lie in the blocks themselves were counted as data.
static void move_to_pointers(struct bytes *bytes, double pointers) {
    double moved = fmin(pointers * POINTER, bytes->data);
    bytes->data -= moved;
    bytes->pointers += moved;
}

static struct bytes measure(const struct finding *finding, enum structure structure,
                            enum remedy remedy) {
    const struct group *group = finding->group;
    struct bytes bytes = {data_of(group), footprint_of(group) - data_of(group), 0};
    VECTOR_EACH (nested, finding->layout->nested) {
        bytes.data += data_of(nested->group);
        bytes.overhead += footprint_of(nested->group) - data_of(nested->group);
        move_to_pointers(&bytes, blocks_of(nested->group));
    }
    if (structure == STRUCTURE_LINKED) move_to_pointers(&bytes, blocks_of(group) * links_of(group));
    if (structure != STRUCTURE_LINKED || remedy == REMEDY_OPEN_ADDRESSING)
        bytes.pointers += blocks_of(group) * handle_size(finding);
    return bytes;
}

// Where the type is not known, sizes tell: containers are whole words long.
static enum container script_container(const struct group *group) {
    const struct runtime *runtime = group_language(group)->runtime;
    if (group->sort.is_runtime_object || !runtime) return group->sort.container;
    double size = shape_mean_small_size(&group->shape);
    if (group->shape.max_small_size > runtime->string_header && !group->has_word_sizes)
        return CONTAINER_TEXT;
    bool is_number = !group->linkage.has_pointers && size >= runtime->smallest_number &&
                     size <= runtime->largest_number;
    return is_number ? CONTAINER_NUMBER : CONTAINER_UNKNOWN;
}

struct values {
    double blocks, numbers, strings, text_bytes;
};

static void add_values(struct values *values, const struct group *group,
                       const struct runtime *runtime) {
    double blocks = blocks_of(group);
    values->blocks += blocks;
    if (script_container(group) == CONTAINER_NUMBER) values->numbers += blocks;
    if (script_container(group) != CONTAINER_TEXT) return;
    values->strings += blocks;
    values->text_bytes +=
        blocks * fmax(shape_mean_small_size(&group->shape) - runtime->string_header, 1);
}

static struct values values_of(const struct finding *finding) {
    const struct runtime *runtime = group_language(finding->group)->runtime;
    struct values values = {0};
    add_values(&values, finding->group, runtime);
    VECTOR_EACH (nested, finding->layout->nested) add_values(&values, nested->group, runtime);
    return values;
}

enum remedy footprint_script_remedy(const struct finding *finding) {
    struct values values = values_of(finding);
    if (finding->group->sort.has_dictionary) return REMEDY_SLOTS;
    if (values.strings >= NEARLY_ALL * values.blocks) return REMEDY_ONE_BUFFER;
    return values.numbers >= NEARLY_ALL * values.blocks ? REMEDY_BY_VALUE : REMEDY_COLUMNS;
}

// Numbers and characters remain. Where there are few of either, the objects hold shared values, and
// only their headers go.
static double flat_in_script(const struct finding *finding, double data_bytes) {
    struct values values = values_of(finding);
    unsigned header = group_language(finding->group)->runtime->object_header;
    if (2 * (values.numbers + values.strings) < (double)finding->blocks)
        return fmax(data_bytes - values.blocks * header, (double)finding->blocks * POINTER);
    return values.numbers * sizeof(double) + values.strings * OFFSET + values.text_bytes;
}

// An instance's table of values goes: a block of no type, with two words beyond the fields. Older
// versions keep a dictionary between the two, and newer ones keep the table in the instance.
static double saving_by_slots(struct finding *finding) {
    const struct group *group = finding->group;
    const struct runtime *runtime = group_language(group)->runtime;
    double before = footprint_of(group),
           fields = shape_mean_small_size(&group->shape) - 2.0 * runtime->slotted_header;
    VECTOR_EACH (nested, finding->layout->nested) {
        const struct group *table = nested->group, *owner = table->linkage.owner;
        bool is_behind_dictionary = nested->depth == 2 && owner &&
                                    owner->sort.container == CONTAINER_TABLE &&
                                    !finding->saving_allocations;
        if (table->sort.is_runtime_object || (nested->depth != 1 && !is_behind_dictionary))
            continue;
        before += footprint_of(table) + (is_behind_dictionary ? footprint_of(owner) : 0);
        fields = shape_mean_small_size(&table->shape) - 2 * POINTER;
        finding->saving_allocations +=
            table->live.most + (is_behind_dictionary ? owner->live.most : 0);
        if (!is_behind_dictionary) break;
    }
    double slotted = ceil((runtime->slotted_header + fmax(fields, POINTER)) / OBJECT_ALIGNMENT) *
                     OBJECT_ALIGNMENT;
    return before - blocks_of(group) * slotted;
}

// An arena keeps each block as it is, with its pointers, and rounds it to a word.
static double padding_in_arena(const struct group *group) {
    double size = shape_mean_small_size(&group->shape);
    return group_has_one_size(group) ? blocks_of(group) * (ceil(size / POINTER) * POINTER - size)
                                     : 0;
}

static double flat_bytes(const struct finding *finding, enum structure structure,
                         enum remedy remedy, struct bytes bytes) {
    const struct group *group = finding->group;
    double blocks = blocks_of(group), nested_bytes = 0, nested_counts = 0;
    VECTOR_EACH (nested, finding->layout->nested) {
        nested_counts += counts_of(nested->group);
        bool keeps_pointers = structure == STRUCTURE_LINKED && remedy != REMEDY_ARENA;
        nested_bytes += blocks_of(nested->group) * (keeps_pointers                      ? POINTER
                                                    : group_has_one_size(nested->group) ? 0
                                                                                        : OFFSET);
    }
    double data = bytes.data + nested_bytes + nested_counts, own_size = data_of(group) / blocks;
    switch (remedy) {
    case REMEDY_ARENA:
        return bytes.data + bytes.pointers + counts_of(group) + nested_counts +
               padding_in_arena(group);
    case REMEDY_ONE_BUFFER: return data + blocks * OFFSET;
    case REMEDY_OPEN_ADDRESSING:
        return data + blocks * fmax(own_size - POINTER, 0) * (1 / TABLE_LOAD - 1);
    case REMEDY_TAGGED_UNION:
        return data + blocks * fmax(fmax((double)group->linkage.widest_peer,
                                         (double)group->shape.max_small_size) -
                                        shape_mean_small_size(&group->shape),
                                    0);
    default: return data;
    }
}

void footprint_estimate(struct finding *finding, enum structure structure, enum remedy remedy) {
    struct object_layout *layout = finding->layout;
    struct bytes bytes = measure(finding, structure, remedy);
    double now = bytes.data + bytes.overhead + bytes.pointers;
    // A script makes an object of each value that it reads from a flat array.
    if (!group_language(finding->group)->runtime)
        finding->saving_allocations = objects_count(finding);
    double after = remedy == REMEDY_SLOTS ? now - saving_by_slots(finding)
                   : group_language(finding->group)->runtime
                       ? flat_in_script(finding, bytes.data)
                       : flat_bytes(finding, structure, remedy, bytes);
    layout->data_bytes = finding_whole(bytes.data);
    layout->overhead_bytes = finding_whole(bytes.overhead);
    layout->pointer_bytes = finding_whole(bytes.pointers);
    layout->flat_bytes = finding_whole(after);
    bool is_mixed = remedy == REMEDY_TAGGED_UNION || remedy == REMEDY_COLUMNS;
    layout->shape = is_mixed ? "tagged-union"
                    : group_has_one_size(finding->group) || remedy == REMEDY_BY_VALUE ? "values"
                                                                                      : "buffer";
    finding->saving_bytes = finding_whole(now - after);
    finding->saving_peak_bytes = finding_whole((now - after) * lines_peak_share(finding->group));
}
