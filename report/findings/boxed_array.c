// Many small blocks that an array points to.
#include "report/findings/footprint.h"
#include "report/findings/objects_verdict.h"

enum { MOST_TYPES = 8 };

extern const struct finding_kind boxed_array_kind;

// A factory with a stack for each of a few types.
static bool has_a_few_types(const struct group *group) {
    bool is_container =
        group->sort.container == CONTAINER_TEXT || group->sort.container == CONTAINER_ARRAY;
    return !is_container && group->site_count >= 2 && group->site_count <= MOST_TYPES &&
           group->has_word_sizes;
}

// An array of values moves them as it grows, and cannot be shared.
static enum remedy choose_remedy(const struct finding *finding) {
    const struct group *group = finding->group;
    if (group_language(group)->runtime) return footprint_script_remedy(finding);
    if (group->is_pointed_to_twice || objects_form_a_graph(finding)) return REMEDY_ARENA;
    if (group->linkage.widest_peer) return REMEDY_TAGGED_UNION;
    if (group_has_one_size(group) && group->sort.container != CONTAINER_TEXT)
        return REMEDY_BY_VALUE;
    return has_a_few_types(group) ? REMEDY_TAGGED_UNION : REMEDY_ONE_BUFFER;
}

// A script's dictionary or set has more than a pointer in each entry, and never grows by realloc.
// It is there to find things, which no array would do.
static bool is_an_index(const struct finding *finding) {
    const struct group *holder = finding->layout->holder.group;
    return group_language(finding->group)->runtime && holder && !holder->is_reallocated &&
           finding->layout->stride > sizeof(void *) && !finding->group->sort.has_dictionary;
}

static void find(const struct model *model, finding_list *findings) {
    finding_list found = objects_collect(model, STRUCTURE_HELD, &boxed_array_kind);
    VECTOR_EACH (entry, found) {
        struct finding *finding = *entry;
        if (is_an_index(finding)) continue;
        finding->headline = text_format("%s small objects are held by an array of pointers",
                                        text_count(finding->blocks));
        objects_verdict(model, finding, STRUCTURE_HELD, choose_remedy(finding));
        VECTOR_PUSH(*findings, finding);
    }
}

const struct finding_kind boxed_array_kind = {
    "boxed-array", "small objects held by an array of pointers", "objects", find};
