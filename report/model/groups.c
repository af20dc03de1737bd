#include "report/model/groups.h"

#include <sys/param.h>

#include "report/model/callsites.h"
#include "report/model/placement.h"
#include "report/model/sorts.h"

struct entry {
    struct table_entry entry;
    struct {
        const struct callsite *callsite;
        const void *where, *inside; // as in a callsite's key
        const char *type;
        uint32_t line, inside_line;
        uint32_t size, instruction; // where nothing better tells blocks apart
        uint32_t container, is_copy;
    } key;
    struct group group;
};

// The one size that an instruction asks for.
struct request {
    struct table_entry entry;
    const struct location *key;
    bool is_seen;
    uint32_t size; // 0 if it varies
};

struct former {
    struct model *model;
    struct placement *placements; // by stack
    struct sorter sorter;
    struct table groups, requests;
};

static uint32_t only_size(const struct format_site *site) {
    return site->footprint ? site->min_size : 0;
}

static struct request *request_of(struct former *former, const struct stack_use *stack) {
    return TABLE_GET(&former->requests, struct request,
                     stack->inside ? stack->inside
                                   : former->placements[stack->stack->index].location);
}

static void gather_requests(struct former *former, const struct process_use *use) {
    for (size_t i = 0; i < use->process->recording.sites.count; i++) {
        if (!use->sites[i].stack) continue;
        struct request *request = request_of(former, use->sites[i].stack);
        uint32_t size = only_size(&use->process->recording.sites.items[i]);
        request->size = !request->is_seen || request->size == size ? size : 0;
        request->is_seen = true;
    }
}

// In a script, each instruction has sites of its own. They part a tuple from those that it holds.
static struct entry *entry_for(struct former *former, const struct process_use *use, size_t i,
                               struct sort sort) {
    const struct stack_use *stack = use->sites[i].stack;
    const struct location *location = former->placements[stack->stack->index].location,
                          *inside = stack->inside;
    bool is_script = stack->stack->leaf->is_in_script;
    bool is_leaf = sort.container == CONTAINER_NUMBER || sort.container == CONTAINER_TEXT;
    bool is_named = sort.container > CONTAINER_OBJECT || sort.is_runtime_object;
    uint32_t size = is_named    ? 0
                    : is_script ? only_size(&use->process->recording.sites.items[i])
                                : request_of(former, stack)->size;
    if (is_named) inside = NULL;
    return TABLE_GET(&former->groups, struct entry, stack->callsite, location_where(location),
                     inside ? location_where(inside) : NULL, sort.type, location->line,
                     inside ? inside->line : 0, size,
                     is_leaf ? 0 : use->process->site_instructions[i], sort.container,
                     sort.is_copy);
}

static struct release find_release(const struct former *former, const struct node *leaf) {
    struct release release = {0};
    release.location =
        callsites_next_own(&(struct stack_cursor){leaf, 0}, former->model->selection, &release.via);
    return release.location ? release : (struct release){0};
}

static void add_site(struct former *former, const struct process_use *use, size_t i,
                     const struct format_object_type *type) {
    struct site_use *site = &use->sites[i];
    const struct format_site *record = &use->process->recording.sites.items[i];
    const struct placement *placement = &former->placements[site->stack->stack->index];
    struct sort sort =
        sorts_of_stack(&former->sorter, site->stack, placement->location, only_size(record));
    if (type)
        sorts_name(&former->sorter, &sort, placement->location,
                   recording_text(&use->process->recording, type->name), type->has_dictionary);
    struct group *group = site->group = &entry_for(former, use, i, sort)->group;
    if (!group->callsite) {
        *group = (struct group){
            former->model->groups.count, site->stack->callsite,        .sort = sort,
            .has_word_sizes = true,      .shape.min_size = UINT64_MAX, .linkage.close_share = -1};
        VECTOR_PUSH(former->model->groups, group);
    }
    // A site that is heavy beside those before it speaks for the group.
    if (record->allocations > group->allocations / 2) {
        group->location = placement->location;
        group->via = placement->via;
        group->inside = site->stack->inside;
        if (use->process->site_releases[i])
            group->release = find_release(former, use->process->site_releases[i]);
        group->is_in_dependency = site->stack->is_in_dependency;
    }
    group->allocations += record->allocations;
    group->loading_allocations += site->stack->is_loading ? record->allocations : 0;
    group->bytes += record->bytes;
    group->frees += record->allocations - site->live_blocks;
    group->site_count++;
    group->has_word_sizes &= record->bytes % (sizeof(void *) * MAX(record->allocations, 1)) == 0;
}

static void add_sites(struct former *former, const struct process_use *use) {
    const struct recording *recording = &use->process->recording;
    const struct format_object_type **types =
        NEW_ARRAY(const struct format_object_type *, recording->sites.count);
    VECTOR_EACH (type, recording->types)
        if (type->name) types[type->site - 1] = type;
    for (size_t i = 0; i < recording->sites.count; i++)
        if (use->sites[i].stack) add_site(former, use, i, types[i]);
    memory_free(types);
}

void groups_form(struct model *model) {
    struct former former = {model, placement_decide(model), .sorter.selection = model->selection};
    VECTOR_EACH (use, model->processes) gather_requests(&former, use);
    VECTOR_EACH (use, model->processes) add_sites(&former, use);
    table_clear(&former.requests);
    table_clear(&former.sorter.clues);
    memory_free(former.placements);
}
