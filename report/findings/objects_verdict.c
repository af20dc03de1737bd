#include "report/findings/objects_verdict.h"

#include "report/findings/footprint.h"
#include "report/findings/reach.h"
#include "report/findings/wording.h"
#include "report/model/shape.h"

enum { FEWEST_FOR_WARNING = 8000, SMALLEST_PART_OF_PEAK = 50, SMALLEST_PART_OF_CALLS = 20 };

enum { SHOWN_NESTED = 2 };

#define ALL_CLOSE_SHARE 0.995

struct sum {
    double blocks, bytes;
};

static void add_holder(struct finding *finding, const char *label, const struct holder *holder) {
    VECTOR_PUSH(finding->rows, (struct finding_row){label, wording_holder(holder), holder->group});
}

static void describe_holders(struct finding *finding) {
    const struct object_layout *layout = finding->layout;
    add_holder(finding, "held by", &layout->holder);
    text_list facts = {0};
    if (layout->stride) VECTOR_PUSH(facts, text_format("a pointer every %u B", layout->stride));
    if (layout->close_share >= ALL_CLOSE_SHARE)
        VECTOR_PUSH(facts, "sampled neighbours lie close together in memory");
    else if (layout->close_share >= 0)
        VECTOR_PUSH(facts, text_format("%s of sampled neighbours lie far apart in memory",
                                       text_percent(1 - layout->close_share)));
    if (finding->group->is_pointed_to_twice) VECTOR_PUSH(facts, "other blocks point to them too");
    if (facts.count) wording_add_row(finding, "", "%s", text_join(facts, "; "));
    VECTOR_EACH (outer, layout->outer_holders) add_holder(finding, "itself in", outer);
}

static int most_first(const void *left, const void *right) {
    const struct nested_objects *a = left, *b = right;
    int order = COMPARE(b->group->live.most, a->group->live.most);
    return order ? order : COMPARE(a->depth, b->depth);
}

static void add_sum(struct finding *finding, const char *label, struct sum sum,
                    const char *origin) {
    if (sum.blocks > 0)
        wording_add_row(finding, label, "about %s more blocks of about %s from %s",
                        wording_rough_count(finding_whole(sum.blocks)),
                        text_size(finding_whole(sum.bytes / sum.blocks)), origin);
}

static void describe_nested(struct finding *finding) {
    struct sum same_line = {0}, rest = {0};
    size_t shown = 0;
    VECTOR_SORT(finding->layout->nested, most_first);
    VECTOR_EACH (nested, finding->layout->nested) {
        const struct group *group = nested->group;
        double size = shape_mean_small_size(&group->shape);
        struct sum *sum = groups_share_line(group, finding->group) ? &same_line
                          : shown == SHOWN_NESTED                  ? &rest
                                                                   : NULL;
        if (sum) {
            sum->blocks += (double)group->live.most;
            sum->bytes += (double)group->live.most * size;
            continue;
        }
        wording_add_line(finding, nested->depth == 1 || !shown ? "point to" : "and on to", group);
        wording_add_row(finding, "", "%s of %s%s", text_counted(group->live.most, "more block"),
                        group_has_one_size(group) ? "" : "about ", text_size(finding_whole(size)));
        shown++;
    }
    add_sum(finding, "point to", same_line, "the same line");
    add_sum(finding, "and to", rest, "other lines");
}

static void describe(struct finding *finding, enum structure structure) {
    const struct object_layout *layout = finding->layout;
    wording_add_origin(finding, structure == STRUCTURE_LINKED ? "nodes" : "objects");
    wording_add_row(finding, "", "%s, live together%s", wording_blocks(finding),
                    finding->group->frees ? "" : ", never freed");
    if (structure == STRUCTURE_LINKED && layout->links > 0)
        wording_add_row(finding, "links", "%.1f in each sampled node", layout->links);
    if (structure == STRUCTURE_HELD) describe_holders(finding);
    describe_nested(finding);
    wording_add_row(finding, "now", "about %s data + %s allocator overhead + %s pointers",
                    text_bytes(layout->data_bytes), text_bytes(layout->overhead_bytes),
                    text_bytes(layout->pointer_bytes));
}

// Objects that are handed to a shared pointer get a block of counts from the same line.
static bool has_counts_apart(const struct finding *finding) {
    VECTOR_EACH (nested, finding->layout->nested)
        if (nested->group->sort.container == CONTAINER_SHARED &&
            groups_share_line(nested->group, finding->group))
            return true;
    return false;
}

static const char *fitted_advice(const struct finding *finding, enum structure structure) {
    const struct group *group = finding->group;
    if (finding->remedy && structure == STRUCTURE_LINKED && group->is_in_dependency &&
        !group_language(group)->runtime)
        return "the library lays out these nodes: on this line, use a container that keeps its "
               "elements in one array";
    if (finding->remedy == REMEDY_ARENA && has_counts_apart(finding))
        return language_advice(group_language(group), REMEDY_ARENA, CONTAINER_SHARED);
    return finding->advice;
}

static const char *nested_advice(const struct finding *finding, enum structure structure) {
    if (!finding->layout->nested.count || group_language(finding->group)->runtime ||
        !finding->remedy)
        return "";
    if (finding->remedy == REMEDY_ARENA) return "; the same for what they point to";
    return structure == STRUCTURE_LINKED ? "; take what they point to from an arena"
                                         : ", together with what they point to";
}

// What must hold for the remedy to fit; NULL if it is known to. A script can turn the rows of a
// table into columns, and a chain into a list. It has no arena for the rest, such as the nodes of a
// syntax tree. And an object lives as long as anything refers to it.
static const char *condition_in_script(const struct finding *finding, enum structure structure,
                                       enum remedy remedy) {
    if (remedy == REMEDY_SLOTS) return NULL;
    if (structure == STRUCTURE_HELD && finding->group->is_pointed_to_twice)
        return "the other blocks can do without them";
    bool is_plain = !objects_form_a_graph(finding) && finding->blocks >= FEWEST_FOR_WARNING;
    return is_plain && (structure != STRUCTURE_LOOSE || remedy != REMEDY_COLUMNS)
               ? NULL
               : "they are the rows of a table";
}

void objects_verdict(const struct model *model, struct finding *finding, enum structure structure,
                     enum remedy remedy) {
    const struct counters *totals = finding_totals(model, finding->group);
    footprint_estimate(finding, structure, remedy);
    finding->is_warning =
        objects_count(finding) >= FEWEST_FOR_WARNING &&
        (finding_memory_gain(finding) >= totals->peak_bytes / SMALLEST_PART_OF_PEAK ||
         finding->saving_allocations >= totals->allocations / SMALLEST_PART_OF_CALLS);
    finding->cost = finding_cost(finding->saving_allocations, finding_memory_gain(finding), 0);
    describe(finding, structure);
    wording_advise(finding, remedy,
                   finding->saving_allocations
                       ? text_counted(finding->saving_allocations, "allocation")
                       : NULL,
                   reach_has_layout(finding->group));
    finding->advice =
        text_format("%s%s", fitted_advice(finding, structure), nested_advice(finding, structure));
    const char *condition = finding->remedy && group_language(finding->group)->runtime
                                ? condition_in_script(finding, structure, remedy)
                                : NULL;
    if (!condition) return;
    finding->is_warning = false;
    finding->advice = text_format("if %s, %s", condition, finding->advice);
}
