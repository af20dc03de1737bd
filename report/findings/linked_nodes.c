// Many small blocks that point to each other.
#include <math.h>

#include "report/findings/objects_verdict.h"

// In a table of usual load, most nodes are the first of their chain. Pointers for each node.
#define MOST_CHAIN_LINKS 0.7

#define LEAST_OUTSIDE_SHARE 0.3

extern const struct finding_kind linked_nodes_kind;

static bool speaks_of_hashing(const struct location *location) {
    static struct pattern words = {.source = "[Hh]ash|[Bb]ucket|[Tt]able"};
    return location && (pattern_matches(&words, location->source) ||
                        pattern_matches(&words, location->function));
}

// An array of lists is a hash table if the lists are short, or if the code says so.
static bool is_hash_table(const struct group *group) {
    const struct holder *array = &group->linkage.array;
    if (group->sort.container >= CONTAINER_LIST_NODE) return false;
    if (array->kind == HOLDER_NONE || group->linkage.links > 1) return false;
    return (group->linkage.links < MOST_CHAIN_LINKS &&
            group->linkage.array_share > 1 - MOST_CHAIN_LINKS) ||
           speaks_of_hashing(group->location) ||
           speaks_of_hashing(array->group  ? array->group->location
                             : array->data ? array->data->locations.items
                                           : NULL);
}

// A list or tree has one pointer to each node, or two with links back. Any more come from
// elsewhere, and would dangle if the nodes moved.
static bool is_reached_from_elsewhere(const struct group *group) {
    const struct linkage *linkage = &group->linkage;
    double from_outside = linkage->array_share + (linkage->points_back ? 0 : linkage->owner_share);
    return from_outside >= LEAST_OUTSIDE_SHARE &&
           fmin(linkage->links, 1) + from_outside >= 1 + LEAST_OUTSIDE_SHARE;
}

static enum remedy choose_remedy(const struct finding *finding) {
    const struct group *group = finding->group;
    if (group_language(group)->runtime)
        return group->sort.has_dictionary ? REMEDY_SLOTS : REMEDY_BY_INDEX;
    if (group->sort.container == CONTAINER_HASH_NODE)
        return REMEDY_OPEN_ADDRESSING; // its buckets point twice
    bool is_library_node = group->sort.container >= CONTAINER_LIST_NODE;
    if (is_reached_from_elsewhere(group) ||
        (!is_library_node && (objects_form_a_graph(finding) || group->linkage.points_back)))
        return REMEDY_ARENA;
    return is_hash_table(group) ? REMEDY_OPEN_ADDRESSING : REMEDY_BY_INDEX;
}

static void find(const struct model *model, finding_list *findings) {
    finding_list found = objects_collect(model, STRUCTURE_LINKED, &linked_nodes_kind);
    VECTOR_EACH (entry, found) {
        struct finding *finding = *entry;
        finding->headline =
            text_format("%s small nodes point to each other", text_count(finding->blocks));
        objects_verdict(model, finding, STRUCTURE_LINKED, choose_remedy(finding));
        VECTOR_PUSH(*findings, finding);
    }
}

const struct finding_kind linked_nodes_kind = {
    "linked-nodes", "small nodes that point to each other", "objects", find};
