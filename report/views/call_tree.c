// The whole tree can have millions of nodes, so it is never built. A branch holds a slice of the
// stacks that pass through it, and is split only once it is known to be among the heaviest.
#include "report/views/call_tree.h"

#include <math.h>
#include <sys/param.h>

struct path {
    size_t first; // in the list of all paths' functions
    uint32_t length;
    uint32_t callsite_depth;
    uint64_t weights[WEIGHT_COUNT];
};

struct branch {
    struct branch *parent, *first_child, *next_sibling;
    struct path *paths;
    size_t path_count;
    struct call_row row;
    double share; // the highest of any weight
    bool is_open;
};

typedef VECTOR(struct branch *) branch_list;

struct builder {
    const struct call_paths *calls;
    VECTOR(struct path) paths;
    function_list functions;
    enum call_direction direction;
    struct branch *root;
    struct branch **latest; // by function

    // For the branch that is being split.
    uint32_t *next_functions;
    struct path *unsorted;
};

enum { PATH_END = UINT32_MAX };

// A few deep stacks, such as those of an interpreter starting, must not make a large tree.
enum { LIMIT_FOR_FEW_STACKS = 1500 };

// In the profile's order, in which stacks that share frames lie close together.
static void gather_paths(struct builder *builder, const struct model *model, uint32_t layer) {
    for (size_t i = 0; i < model->profile->stacks.count; i++) {
        const struct stack_use *use = &model->stacks[i];
        if (!use->callsite || use->stack->layer != layer) continue;
        struct path path = {.first = builder->functions.count,
                            .callsite_depth = call_paths_callsite_depth(use)};
        call_paths_append(builder->calls, use->stack, &builder->functions);
        path.length = builder->functions.count - path.first;
        for (enum weight weight = 0; weight < WEIGHT_COUNT; weight++)
            path.weights[weight] = counters_weight(&use->counters, weight);
        VECTOR_PUSH(builder->paths, path);
    }
}

static uint32_t function_at(const struct builder *builder, const struct path *path, size_t depth) {
    bool is_top_down = builder->direction == CALLS_TOP_DOWN;
    size_t position = is_top_down ? depth : path->callsite_depth + depth;
    if (position >= path->length) return PATH_END;
    if (is_top_down) position = path->length - 1 - position;
    return builder->functions.items[path->first + position];
}

static void add_weights(uint64_t *sums, const uint64_t *weights) {
    for (enum weight weight = 0; weight < WEIGHT_COUNT; weight++) sums[weight] += weights[weight];
}

static void count_path(struct branch *branch, const struct path *path) {
    branch->path_count++;
    add_weights(branch->row.weights, path->weights);
}

static struct branch *child_for(struct builder *builder, struct branch *parent, uint32_t function) {
    struct branch **child = &builder->latest[function];
    if (*child && (*child)->parent == parent) return *child;
    *child = NEW(struct branch);
    **child = (struct branch){
        .parent = parent,
        .next_sibling = parent->first_child,
        .row = {builder->calls->functions.items[function], parent->row.depth + 1, {0}}};
    return parent->first_child = *child;
}

static double highest_share(const struct call_row *part, const struct call_row *whole) {
    double share = 0;
    for (enum weight weight = 0; weight < WEIGHT_COUNT; weight++)
        if (part->weights[weight])
            share = fmax(share, (double)part->weights[weight] / (double)whole->weights[weight]);
    return share;
}

// Gives each child its part of the slice. Paths that end here go last.
static void share_paths(struct builder *builder, const struct branch *branch) {
    struct branch *first = branch->first_child;
    if (!first) return;
    if (first->path_count == branch->path_count) {
        first->paths = branch->paths;
        return;
    }
    struct path *end = branch->paths;
    for (struct branch *child = first; child; child = child->next_sibling)
        child->paths = end += child->path_count;
    memcpy(builder->unsorted, branch->paths, branch->path_count * sizeof(struct path));
    for (size_t i = branch->path_count; i-- > 0;) {
        uint32_t function = builder->next_functions[i];
        *(function == PATH_END ? end++ : --builder->latest[function]->paths) = builder->unsorted[i];
    }
}

// The first loop stands alone so that its cache misses overlap.
static void open_branch(struct builder *builder, struct branch *branch, branch_list *closed) {
    branch->is_open = true;
    uint32_t *functions = builder->next_functions;
    for (size_t i = 0; i < branch->path_count; i++)
        functions[i] = function_at(builder, &branch->paths[i], branch->row.depth);
    for (size_t i = 0; i < branch->path_count; i++)
        if (functions[i] != PATH_END)
            count_path(child_for(builder, branch, functions[i]), &branch->paths[i]);
    share_paths(builder, branch);
    for (struct branch *child = branch->first_child; child; child = child->next_sibling) {
        child->share = highest_share(&child->row, &builder->root->row);
        VECTOR_PUSH(*closed, child);
    }
}

// Each round lowers the bar to just under the heaviest branch that is still closed.
static void open_heaviest(struct builder *builder, size_t limit) {
    branch_list closed = {0};
    open_branch(builder, builder->root, &closed);
    for (double heaviest = 1; closed.count && limit;) {
        double bar = 0.8 * heaviest;
        size_t remaining = 0;
        heaviest = 0;
        for (size_t i = 0; i < closed.count; i++) {
            struct branch *branch = closed.items[i];
            if (limit && branch->share >= bar) {
                open_branch(builder, branch, &closed);
                limit--;
            } else {
                closed.items[remaining++] = branch;
                heaviest = fmax(heaviest, branch->share);
            }
        }
        closed.count = remaining;
    }
    memory_free(closed.items);
}

static void list_rows(struct call_tree *tree, const struct branch *branch) {
    VECTOR_PUSH(tree->rows, branch->row);
    struct call_row folded = {.depth = branch->row.depth + 1};
    for (const struct branch *child = branch->first_child; child; child = child->next_sibling) {
        if (child->is_open) {
            list_rows(tree, child);
            continue;
        }
        add_weights(folded.weights, child->row.weights);
        tree->folded_stacks += child->path_count;
        tree->folded_share = fmax(tree->folded_share, child->share);
    }
    if (folded.weights[WEIGHT_ALLOCATIONS]) VECTOR_PUSH(tree->rows, folded);
}

void call_trees_build(struct call_tree trees[CALL_DIRECTION_COUNT], const struct call_paths *paths,
                      const struct model *model, uint32_t layer, size_t limit) {
    struct builder builder = {.calls = paths,
                              .latest = NEW_ARRAY(struct branch *, paths->functions.count)};
    gather_paths(&builder, model, layer);
    limit = MIN(limit, LIMIT_FOR_FEW_STACKS + builder.paths.count);
    builder.next_functions = NEW_ARRAY(uint32_t, builder.paths.count);
    builder.unsorted = NEW_ARRAY(struct path, builder.paths.count);
    for (; builder.direction < CALL_DIRECTION_COUNT; builder.direction++) {
        builder.root = NEW(struct branch);
        *builder.root = (struct branch){.paths = builder.paths.items};
        for (size_t i = 0; i < builder.paths.count; i++)
            count_path(builder.root, &builder.paths.items[i]);
        open_heaviest(&builder, limit);
        trees[builder.direction] = (struct call_tree){0};
        list_rows(&trees[builder.direction], builder.root);
    }
    memory_free(builder.latest);
    memory_free(builder.next_functions);
    memory_free(builder.unsorted);
    memory_free(builder.paths.items);
    memory_free(builder.functions.items);
}
