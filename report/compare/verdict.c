#include "report/compare/verdict.h"

#include <sys/param.h>

#include "report/compare/comparison.h"
#include "report/findings/wording.h"
#include "report/model/roles.h"
#include "report/symbols/demangle.h"

enum { BLAMED_CALLSITES = 3, LONGEST_FUNCTION = 80 };

// With threads the recorder may miss the larger of these; see docs/counters.md.
enum { UNCERTAIN_PEAK_BYTES = 64 << 10, UNCERTAIN_PEAK_PART = 100 };

// The most blocks that were live together is partly from a sample.
enum { UNCERTAIN_LIVE_PART = 10 };

// Whether realloc copies depends on a block's neighbours, so those counters move by themselves.
// Growth that copies more raises `bytes` too.
static const enum counter guarded[] = {COUNTER_ALLOCATIONS, COUNTER_BYTES, COUNTER_PEAK_BYTES,
                                       COUNTER_UNFREED_BYTES};

struct trial {
    const struct model *model;
    const struct demands *demands;
    const struct comparison *comparison; // NULL without a baseline
    struct suppressed suppressed[SIDE_COUNT];
    const char *name;
    struct verdict verdict;
};

struct share {
    const struct callsite *callsite;
    uint64_t amount;
};

typedef VECTOR(struct share) share_list;

static PRINTF_LIKE(4) void say(struct trial *trial, enum grade grade, const char *where,
                               const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    VECTOR_PUSH(trial->verdict.diagnostics,
                (struct diagnostic){grade, where, text_vformat(format, arguments)});
    va_end(arguments);
    trial->verdict.error_count += grade == GRADE_ERROR;
}

static const char *where_is(const struct trial *trial, const struct location *location) {
    if (location->file && location->line)
        return text_format("%s:%u", location->file, location->line);
    const char *address = location_address(location);
    return address ? address : trial->name;
}

static const char *in_function(const struct location *location) {
    if (!location->function) return "";
    return text_format(" in %s",
                       text_clipped(demangle_shorten(location->function), LONGEST_FUNCTION));
}

static const char *figure_name(const char *pool, enum counter counter) {
    return pool ? text_format("%s:%s", pool, counter_names[counter]) : counter_names[counter];
}

static int largest_share_first(const void *left, const void *right) {
    const struct share *a = left, *b = right;
    int order = COMPARE(b->amount, a->amount);
    return order ? order : COMPARE(a->callsite->index, b->callsite->index);
}

// The error stands at the line that did most to cause it.
static void blame(struct trial *trial, share_list shares, const char *complaint, const char *noun) {
    VECTOR_SORT(shares, largest_share_first);
    if (!shares.count) say(trial, GRADE_ERROR, trial->name, "%s", complaint);
    for (size_t i = 0; i < shares.count && i < BLAMED_CALLSITES; i++) {
        const struct share *share = &shares.items[i];
        if (share->amount < shares.items[0].amount / 100) break;
        say(trial, i ? GRADE_NOTE : GRADE_ERROR, where_is(trial, share->callsite->location),
            "%s%s %s%s", i ? "" : text_format("%s; ", complaint), text_count(share->amount), noun,
            in_function(share->callsite->location));
    }
}

static void try_budget(struct trial *trial, const struct budget *budget) {
    const struct layer_use *layer = model_layer_named(trial->model, budget->pool);
    const struct suppressed *suppressed = &trial->suppressed[AFTER];
    uint64_t value = suppressions_remainder(trial->model, layer, suppressed).of[budget->counter];
    bool is_over = value > budget->limit;
    const char *text =
        text_format("%s is %s, %s the budget of %s", figure_name(budget->pool, budget->counter),
                    text_count(value), is_over ? "over" : "within", text_count(budget->limit));
    if (!is_over) {
        say(trial, GRADE_OK, trial->name, "%s", text);
        return;
    }
    share_list shares = {0};
    VECTOR_EACH (callsite, layer->callsites) {
        uint64_t amount = suppressed->kept[(*callsite)->index].of[budget->counter];
        if (amount) VECTOR_PUSH(shares, (struct share){*callsite, amount});
    }
    blame(trial, shares, text, "from here");
}

static bool has_grown(const struct trial *trial, uint64_t before, uint64_t after, uint64_t doubt) {
    uint64_t base = before + doubt;
    return after > base &&
           (double)(after - base) * 100 > (double)before * trial->demands->tolerance_percent;
}

// An arena asks for more bytes than its objects did, and takes far fewer. One array in their place
// counts all its bytes again whenever it grows, even in place.
static bool is_offset_by_overhead(struct trial *trial, const struct layer_change *layer,
                                  enum counter counter, const uint64_t values[SIDE_COUNT],
                                  uint64_t doubt) {
    if (counter == COUNTER_ALLOCATIONS) return false;
    uint64_t overheads[SIDE_COUNT], costs[SIDE_COUNT];
    for (enum side side = BEFORE; side < SIDE_COUNT; side++) {
        overheads[side] =
            suppressions_overhead(layer->sides[side], &trial->suppressed[side], counter);
        costs[side] = values[side] + overheads[side];
        if (counter == COUNTER_BYTES)
            costs[side] -= suppressions_uncopied(layer->sides[side], &trial->suppressed[side]);
    }
    if (overheads[AFTER] >= overheads[BEFORE] ||
        has_grown(trial, costs[BEFORE], costs[AFTER], doubt))
        return false;
    say(trial, GRADE_OK, trial->name,
        "%s rose from %s to %s, but with allocator overhead%s it is about %s, within the "
        "baseline's %s",
        figure_name(layer->name, counter), text_count(values[BEFORE]), text_count(values[AFTER]),
        counter == COUNTER_BYTES ? " and less what realloc left in place" : "",
        text_count(costs[AFTER]), text_count(costs[BEFORE]));
    return true;
}

static void try_growth(struct trial *trial, const struct layer_change *layer, enum counter counter,
                       uint64_t before, uint64_t after) {
    double tolerance = trial->demands->tolerance_percent;
    bool is_uncertain =
        counter == COUNTER_PEAK_BYTES && trial->demands->baseline->summary.is_peak_approximate;
    uint64_t doubt = is_uncertain ? MAX(UNCERTAIN_PEAK_BYTES, before / UNCERTAIN_PEAK_PART) : 0;
    bool is_over = has_grown(trial, before, after, doubt);
    if (is_over && is_offset_by_overhead(trial, layer, counter, (uint64_t[]){before, after}, doubt))
        return;
    const char *text =
        text_format("%s is %s, %s the baseline's %s%s%s", figure_name(layer->name, counter),
                    text_count(after), is_over ? "over" : "within", text_count(before),
                    tolerance > 0 ? text_format(" + %g%%", tolerance) : "",
                    doubt ? text_format(" + %s for threads", text_size(doubt)) : "");
    if (!is_over) {
        say(trial, GRADE_OK, trial->name, "%s", text);
        return;
    }
    share_list shares = {0};
    VECTOR_EACH (change, layer->callsites)
        if (change->of[counter] > 0 &&
            trial->suppressed[AFTER].kept[change->sides[AFTER]->index].allocations)
            VECTOR_PUSH(shares, (struct share){change->sides[AFTER], change->of[counter]});
    blame(trial, shares, text, "more from here");
}

static void try_baseline(struct trial *trial) {
    VECTOR_EACH (layer, trial->comparison->layers) {
        struct counters totals[SIDE_COUNT] = {0};
        for (enum side side = BEFORE; side < SIDE_COUNT; side++)
            if (layer->sides[side]->callsites.count)
                totals[side] = suppressions_remainder(trial->comparison->models[side],
                                                      layer->sides[side], &trial->suppressed[side]);
        for (const enum counter *counter = guarded; counter < guarded + LENGTH(guarded); counter++)
            try_growth(trial, layer, *counter, totals[BEFORE].of[*counter],
                       totals[AFTER].of[*counter]);
    }
}

// A note becomes a warning when the rest of the program shrinks, through no fault of its line.
static bool is_new(const struct trial *trial, const struct finding *finding) {
    if (!trial->comparison) return false;
    VECTOR_EACH (change, trial->comparison->findings[FATE_REMAINING]) {
        if (change->sides[AFTER] != finding) continue;
        const struct group *old = change->sides[BEFORE]->group, *new = finding->group;
        return !change->sides[BEFORE]->is_warning &&
               (has_grown(trial, old->allocations, new->allocations, 0) ||
                has_grown(trial, old->bytes, new->bytes, 0) ||
                has_grown(trial, old->live.most, new->live.most,
                          old->live.most / UNCERTAIN_LIVE_PART));
    }
    return true;
}

static bool is_forbidden(const struct demands *demands, const struct finding *finding) {
    VECTOR_EACH (kind, demands->forbidden)
        if (*kind == finding->kind) return true;
    return false;
}

static void reject_finding(struct trial *trial, const struct finding *finding) {
    const struct location *location = finding->group->location;
    const char *where = where_is(trial, location);
    say(trial, GRADE_ERROR, where, "%s%s%s [%s]", finding->headline, location->function ? "," : "",
        in_function(location), finding->kind->name);
    if (finding->advice) say(trial, GRADE_NOTE, where, "%s; %s", finding->advice, finding->gain);
}

static void try_findings(struct trial *trial) {
    const struct demands *demands = trial->demands;
    if (!demands->forbids_new && !demands->forbidden.count) return;
    size_t errors = trial->verdict.error_count, notes = 0;
    VECTOR_EACH (entry, trial->model->findings) {
        const struct finding *finding = *entry;
        if (suppressions_cover(&trial->suppressed[AFTER], finding->group)) continue;
        notes += is_forbidden(demands, finding) && !finding->is_warning;
        if (finding->is_warning &&
            (is_forbidden(demands, finding) || (demands->forbids_new && is_new(trial, finding))))
            reject_finding(trial, finding);
    }
    if (errors == trial->verdict.error_count)
        say(trial, GRADE_OK, trial->name, "no warning that --fail-on names%s",
            notes ? text_format(" (%s not counted)", text_counted(notes, "note")) : "");
}

static void try_fitness(struct trial *trial, const struct model *model, const char *role) {
    static const char *const ways_out[FAULT_KIND_COUNT] = {
        [FAULT_OTHER] = "",
        [FAULT_KILLED] = " If that is intended, pass --allow-killed.",
        [FAULT_BLIND_SPOT] = " To check only what was seen, pass --allow-unseen.",
    };
    const char *name = model->profile->directories.items[0];
    fault_list faults = fitness_faults(model);
    VECTOR_EACH (fault, faults)
        if (!trial->demands->allows[fault->kind])
            say(trial, GRADE_ERROR, name, "this %s cannot be used. %s%s", role, fault->text,
                ways_out[fault->kind]);
}

static void tell_of_suppressions(struct trial *trial) {
    size_t count = 0;
    struct counters sum = {0};
    VECTOR_EACH (callsite, trial->model->callsites) {
        const struct counters *all = &(*callsite)->counters,
                              *kept = &trial->suppressed[AFTER].kept[(*callsite)->index];
        count += kept->allocations < all->allocations;
        sum.allocations += all->allocations - kept->allocations;
        sum.peak_bytes += all->peak_bytes - kept->peak_bytes;
    }
    if (count)
        say(trial, GRADE_NOTE, trial->name, "suppressed %s of %s, with %s%s", text_count(count),
            text_counted(trial->model->callsites.count, "callsite"),
            text_counted(sum.allocations, "allocation"),
            sum.peak_bytes ? "; peak_bytes of the others is a lower bound" : "");
    VECTOR_EACH (suppression, trial->demands->suppressions)
        if (!suppression->is_used)
            say(trial, GRADE_NOTE, suppression->origin,
                "'%s' matches no callsite's function, file or library", suppression->pattern);
}

static void tell_of_notices(struct trial *trial) {
    const struct model *model = trial->model;
    VECTOR_EACH (notice, model->notices) say(trial, GRADE_NOTE, trial->name, "%s", notice->text);
    struct ending ending = model->summary.ending;
    if (ending.kind == ENDING_EXIT && ending.code)
        say(trial, GRADE_NOTE, trial->name, "the program ended with %s", ending_text(ending));
}

struct verdict verdict_reach(const struct model *model, const struct demands *demands) {
    struct trial trial = {model, demands, .name = model->profile->directories.items[0]};
    if (demands->baseline) trial.comparison = comparison_build(demands->baseline, model);
    try_fitness(&trial, model, "profile");
    if (demands->baseline) try_fitness(&trial, demands->baseline, "baseline");
    if (trial.verdict.error_count) return trial.verdict;

    if (model->is_complete) say(&trial, GRADE_OK, trial.name, "the recording is complete");
    tell_of_notices(&trial);
    trial.suppressed[AFTER] = suppressions_apply(demands->suppressions, model);
    if (demands->baseline)
        trial.suppressed[BEFORE] = suppressions_apply(demands->suppressions, demands->baseline);
    tell_of_suppressions(&trial);
    VECTOR_EACH (budget, demands->budgets) try_budget(&trial, budget);
    if (demands->baseline) try_baseline(&trial);
    try_findings(&trial);
    return trial.verdict;
}
