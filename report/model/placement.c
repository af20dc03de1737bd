#include "report/model/placement.h"

#include <math.h>
#include <sys/param.h>

#include "report/model/callsites.h"
#include "report/model/roles.h"
#include "report/model/shape.h"

enum {
    FURTHEST_CALLER = 4,
    MANY_BLOCKS = 2500,
    MANY_BRIEF_BLOCKS = 5000,
    MANY_STEPS = 64,
    SHORTEST_CHAIN = 3,
    SMALLEST_HEALTHY_STEP_PART = 20, // of the array
    FEWEST_TURNOVERS = 8,
    SMALLEST_RIVAL_PART = 4, // of the stacks with a habit; fewer others leave them the callsite
    SMALLEST_SHARED_PART = 10,
};

// One stack's sums, over all processes.
struct behaviour {
    uint64_t min_size, max_size, peak_bytes;
    double deaths, brief_deaths;
    uint64_t steps, starts, old_bytes, added_bytes;
    uint64_t leaping_bytes; // the old bytes of steps that added a third or more
};

typedef VECTOR(struct stack_use *) stack_list;

struct placer {
    const struct model *model;
    struct behaviour *behaviours; // both by stack index
    struct placement *placements;
};

// A line that calls the present one, with the stacks that pass through it.
struct caller {
    struct table_entry entry;
    struct {
        const void *where;
        uint64_t line;
    } key;
    stack_list stacks;
    uint64_t min_size, max_size, allocations;
    double weights[2]; // of the stacks without a habit, and with it
};

// How much of a stack has the habit, or has the opposite if negative.
typedef double habit(const struct behaviour *behaviour, const struct counters *counters);

static struct behaviour *behaviour_of(const struct placer *placer, const struct stack_use *use) {
    return &placer->behaviours[use->stack->index];
}

static void observe(const struct placer *placer, const struct process_use *use) {
    const struct recording *recording = &use->process->recording;
    for (size_t i = 0; i < recording->sites.count; i++) {
        if (!use->sites[i].stack) continue;
        const struct format_site *site = &recording->sites.items[i];
        struct behaviour *behaviour = behaviour_of(placer, use->sites[i].stack);
        behaviour->min_size =
            behaviour->max_size ? MIN(behaviour->min_size, site->min_size) : site->min_size;
        behaviour->max_size = MAX(behaviour->max_size, MAX(site->max_size, 1));
        behaviour->peak_bytes += use->sites[i].peak_bytes;
    }
    VECTOR_EACH (tally, recording->tallies) {
        if (!use->sites[tally->site - 1].stack) continue;
        struct behaviour *behaviour = behaviour_of(placer, use->sites[tally->site - 1].stack);
        if (tally->kind == FORMAT_SIZES) {
            behaviour->min_size = MIN(behaviour->min_size, tally->min_size);
            behaviour->max_size = MAX(behaviour->max_size, tally->max_size);
            continue;
        }
        behaviour->deaths += (double)tally->blocks;
        if (shape_is_brief(tally->bucket)) behaviour->brief_deaths += (double)tally->blocks;
    }
    VECTOR_EACH (resize, recording->resizes) {
        const struct stack_use *stack = use->sites[resize->new_site - 1].stack;
        if (!stack || resize->new_bytes <= resize->old_bytes) continue;
        struct behaviour *behaviour = behaviour_of(placer, stack);
        behaviour->steps += resize->count;
        behaviour->starts += resize->starts;
        if (resize->new_bytes - resize->old_bytes >= resize->old_bytes / 3)
            behaviour->leaping_bytes += resize->old_bytes;
        behaviour->old_bytes += resize->old_bytes;
        behaviour->added_bytes += resize->new_bytes - resize->old_bytes;
    }
}

// The user's line that is so many further out than the stack's present one; none if there is none.
static struct placement further_out(const struct placer *placer, const struct stack_use *use,
                                    unsigned distance) {
    struct placement placement = placer->placements[use->stack->index];
    struct stack_cursor cursor = callsites_cursor_past(use, placement.location);
    for (; distance && placement.location; distance--) {
        placement.via = placement.location;
        placement.location = callsites_next_own(&cursor, placer->model->selection, &placement.via);
    }
    return placement;
}

static struct caller *caller_at(struct table *callers, const struct location *location) {
    return TABLE_GET(callers, struct caller, location_where(location), location->line);
}

static void clear_callers(struct table *callers) {
    TABLE_EACH (struct caller, caller, *callers) memory_free(caller->stacks.items);
    table_clear(callers);
}

static struct table gather_callers(const struct placer *placer, stack_list stacks,
                                   unsigned distance) {
    struct table callers = {0};
    VECTOR_EACH (use, stacks) {
        const struct location *location = further_out(placer, *use, distance).location;
        if (!location) continue;
        const struct behaviour *behaviour = behaviour_of(placer, *use);
        struct caller *caller = caller_at(&callers, location);
        caller->min_size =
            caller->stacks.count ? MIN(caller->min_size, behaviour->min_size) : behaviour->min_size;
        caller->max_size = MAX(caller->max_size, behaviour->max_size);
        caller->allocations += (*use)->counters.allocations;
        VECTOR_PUSH(caller->stacks, *use);
    }
    return callers;
}

// One caller asks for many blocks of one size, and another never asks for that size.
static bool callers_choose_the_size(const struct table *callers) {
    TABLE_EACH (struct caller, heavy, *callers) {
        if (heavy->allocations < MANY_BLOCKS || heavy->min_size != heavy->max_size) continue;
        TABLE_EACH (struct caller, other, *callers)
            if (other->min_size > heavy->max_size || other->max_size < heavy->min_size) return true;
    }
    return false;
}

static bool names_its_size(const struct location *location) {
    return location->type && !location->type_size;
}

// A line that passes on a size is a wrapper, and so is any that only calls it.
static void part_by_size(const struct placer *placer, stack_list stacks, unsigned distance,
                         unsigned reach) {
    if (distance > reach || stacks.count < 2) return;
    struct table callers = gather_callers(placer, stacks, distance);
    if (table_count(&callers) == 1) {
        part_by_size(placer, stacks, distance + 1, reach);
    } else if (callers_choose_the_size(&callers)) {
        TABLE_EACH (struct caller, caller, callers) {
            VECTOR_EACH (use, caller->stacks)
                placer->placements[(*use)->stack->index] = further_out(placer, *use, distance);
            if (!names_its_size(placer->placements[caller->stacks.items[0]->stack->index].location))
                part_by_size(placer, caller->stacks, 1, reach - distance);
        }
    }
    clear_callers(&callers);
}

// One array that grows by a factor proves that the callsite is not to blame, however few its steps.
// A short one that grows by a fixed step leaps too, but only at first. Many blocks of various sizes
// that never grow prove it too, since their caller must have chosen those.
static double creeps(const struct behaviour *behaviour, const struct counters *counters) {
    if (!behaviour->steps)
        return counters->allocations >= MANY_STEPS && behaviour->min_size < behaviour->max_size
                   ? -HUGE_VAL
                   : 0;
    if (behaviour->added_bytes < behaviour->old_bytes / SMALLEST_HEALTHY_STEP_PART)
        return (double)behaviour->steps;
    bool has_factor = behaviour->steps >= SHORTEST_CHAIN * MAX(behaviour->starts, 1) &&
                      behaviour->leaping_bytes >=
                          behaviour->old_bytes - behaviour->old_bytes / SMALLEST_SHARED_PART;
    return has_factor ? -HUGE_VAL : 0;
}

static double is_brief(const struct behaviour *behaviour, const struct counters *counters) {
    bool dies_young = 2 * behaviour->brief_deaths > behaviour->deaths &&
                      2 * counters->frees > counters->allocations;
    if (3 * behaviour->steps >= counters->allocations) return 0;
    return (double)counters->allocations * (dies_young ? 1 : -1);
}

static void weigh_callers(const struct placer *placer, stack_list stacks, habit *measure,
                          struct table *callers) {
    VECTOR_EACH (use, stacks) {
        double weight = measure(behaviour_of(placer, *use), &(*use)->counters);
        const struct location *location = placer->placements[(*use)->stack->index].location, *via;
        struct stack_cursor cursor = callsites_cursor_past(*use, location);
        for (unsigned i = 0; location && i <= FURTHEST_CALLER; i++) {
            caller_at(callers, location)->weights[weight > 0] += weight > 0 ? weight : -weight;
            location = callsites_next_own(&cursor, placer->model->selection, &via);
        }
    }
}

// Moves the stacks with a habit out to the first line that has many of them and few others.
static void part_by_habit(const struct placer *placer, stack_list stacks, habit *measure,
                          double many) {
    double with = 0, without = 0;
    VECTOR_EACH (use, stacks) {
        double weight = measure(behaviour_of(placer, *use), &(*use)->counters);
        *(weight > 0 ? &with : &without) += weight > 0 ? weight : -weight;
    }
    if (with < many || without * SMALLEST_RIVAL_PART < with) return;
    struct table callers = {0};
    weigh_callers(placer, stacks, measure, &callers);
    VECTOR_EACH (use, stacks) {
        if (measure(behaviour_of(placer, *use), &(*use)->counters) <= 0) continue;
        for (unsigned distance = 0; distance <= FURTHEST_CALLER; distance++) {
            struct placement placement = further_out(placer, *use, distance);
            const double *weights =
                placement.location ? caller_at(&callers, placement.location)->weights : NULL;
            if (!weights || weights[true] < many) break;
            if (weights[false] * SMALLEST_SHARED_PART > weights[true]) continue;
            placer->placements[(*use)->stack->index] = placement;
            break;
        }
    }
    clear_callers(&callers);
}

// Nothing is wrong with a copy constructor. Whoever calls it again and again may not need to.
static void leave_copy_functions(const struct placer *placer, const struct stack_use *use) {
    if (behaviour_of(placer, use)->peak_bytes * FEWEST_TURNOVERS > use->counters.bytes) return;
    struct placement *placement = &placer->placements[use->stack->index];
    while (location_is_copy(placement->location) && further_out(placer, use, 1).location)
        *placement = further_out(placer, use, 1);
}

static bool calls_allocator_itself(const struct placer *placer, const struct callsite *callsite) {
    const struct location *via = callsite->stacks.items[0]->via;
    return !names_its_size(callsite->location) &&
           (!via || role_of(via, placer->model->selection) == ROLE_WRAPPER);
}

static void place_callsite(const struct placer *placer, const struct callsite *callsite) {
    stack_list stacks = {callsite->stacks.items, callsite->stacks.count, 0};
    VECTOR_EACH (use, stacks)
        placer->placements[(*use)->stack->index] =
            (struct placement){(*use)->location, (*use)->via};
    if (callsite->counters.allocations < MANY_STEPS ||
        role_of(callsite->location, placer->model->selection) != ROLE_USER)
        return;
    VECTOR_EACH (use, stacks) leave_copy_functions(placer, *use);
    if (stacks.count < 2) return;
    part_by_habit(placer, stacks, creeps, MANY_STEPS);
    // Nearly every line of a script makes values that die at once, beside those that it keeps.
    if (location_language(callsite->location)->runtime ||
        callsite->counters.allocations < MANY_BLOCKS)
        return;
    if (calls_allocator_itself(placer, callsite)) part_by_size(placer, stacks, 1, FURTHEST_CALLER);
    part_by_habit(placer, stacks, is_brief, MANY_BRIEF_BLOCKS);
}

struct placement *placement_decide(const struct model *model) {
    size_t count = model->profile->stacks.count;
    struct placer placer = {model, NEW_ARRAY(struct behaviour, count),
                            NEW_ARRAY(struct placement, count)};
    VECTOR_EACH (use, model->processes) observe(&placer, use);
    VECTOR_EACH (callsite, model->callsites) place_callsite(&placer, *callsite);
    memory_free(placer.behaviours);
    return placer.placements;
}
