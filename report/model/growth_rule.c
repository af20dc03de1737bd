#include "report/model/growth_rule.h"

#include <math.h>
#include <sys/param.h>

enum { SIZE_CLASSES = 512, LISTED_SIZES = 9, LONG_CHAIN = 3, FEWEST_ALIKE = 16 };
enum { WIDEST_ALIKE = 4 }; // from a low final size to a high one

// Shares of the steps, and of their bytes, that must follow a rule.
#define MOST_STEPS 0.8
#define MOST_BYTES 0.7

// How far a step, or a factor, may be from the usual one. A short chain could fit by chance.
#define STEP_TOLERANCE 1.01
#define FACTOR_TOLERANCE 1.15
#define SHORT_CHAIN_FACTOR_TOLERANCE 1.03

// See step_exponent. Steps of uneven size are linear all the same if there are enough of them.
#define HIGHEST_EVEN_EXPONENT 0.3
#define HIGHEST_UNEVEN_EXPONENT 0.4
#define LEAST_FACTOR 1.02
#define LEAST_SPREAD 1e-3 // the variance of the sizes' logarithms

// The quantiles of final sizes.
#define LOW 0.1
#define MEDIAN 0.5
#define HIGH 0.9

struct weighted {
    double value, weight;
};

typedef VECTOR(struct weighted) weighted_list;

static int by_value(const void *left, const void *right) {
    return COMPARE(((const struct weighted *)left)->value, ((const struct weighted *)right)->value);
}

static double weight_within(weighted_list list, double low, double high) {
    double sum = 0;
    VECTOR_EACH (item, list) sum += item->value >= low && item->value <= high ? item->weight : 0;
    return sum;
}

static double quantile(weighted_list list, double share) {
    VECTOR_SORT(list, by_value);
    double left = share * weight_within(list, -INFINITY, INFINITY);
    VECTOR_EACH (item, list)
        if ((left -= item->weight) <= 0) return item->value;
    return list.count ? list.items[list.count - 1].value : 0;
}

static double share_near(weighted_list list, double value, double tolerance) {
    double all = weight_within(list, -INFINITY, INFINITY);
    return all > 0 ? weight_within(list, value / tolerance, value * tolerance) / all : 0;
}

static int by_classes(const void *left, const void *right) {
    const struct format_resize *a = left, *b = right;
    return a->old_class != b->old_class ? COMPARE(a->old_class, b->old_class)
                                        : COMPARE(a->new_class, b->new_class);
}

static void build_staircase(struct arrays *growth, step_list steps) {
    VECTOR_SORT(steps, by_classes);
    VECTOR_EACH (resize, steps) {
        if (resize == steps.items || by_classes(resize, resize - 1) != 0)
            VECTOR_PUSH(growth->staircase, (struct growth_step){.old_class = resize->old_class,
                                                                .new_class = resize->new_class});
        struct growth_step *step = &growth->staircase.items[growth->staircase.count - 1];
        step->count += resize->count;
        step->starts += resize->starts;
        step->moves[resize->move] += resize->count;
        step->old_bytes += resize->old_bytes;
        step->new_size += resize->new_bytes;
        if (resize->move == FORMAT_COPIED || resize->move == FORMAT_REGROWN)
            step->copied_bytes += resize->old_bytes;
    }
    VECTOR_EACH (step, growth->staircase) {
        step->old_size = step->old_bytes / step->count;
        step->new_size = MAX(step->new_size / step->count, step->old_size + 1);
    }
}

static void add_up(struct arrays *growth, step_list steps) {
    uint64_t start_bytes = 0;
    VECTOR_EACH (resize, steps) {
        growth->is_by_copy = resize->move == FORMAT_REGROWN;
        growth->steps += resize->count;
        growth->arrays += resize->starts;
        growth->moves[resize->move] += resize->count;
        growth->always_copied_bytes += resize->old_bytes;
        if (resize->move == FORMAT_REMAPPED) growth->remapped_bytes += resize->old_bytes;
        growth->final_bytes += resize->start_bytes + resize->new_bytes - resize->old_bytes;
        growth->max_final_size = MAX(growth->max_final_size, resize->max_new_size);
        start_bytes += resize->start_bytes;
    }
    VECTOR_EACH (step, growth->staircase) growth->copied_bytes += step->copied_bytes;
    growth->arrays = MAX(growth->arrays, 1);
    double first = fmax((double)start_bytes / (double)growth->arrays, 1);
    double doublings =
        ceil(log2(fmax((double)growth->final_bytes / (double)growth->arrays / first, 1)));
    growth->doubling_steps = growth->arrays * (uint64_t)doublings;
    growth->doubling_bytes =
        (uint64_t)fmin((double)growth->arrays * first * (exp2(doublings) - 1), 0x1p62);
}

// An array ends in the class that it enters and does not leave.
static void find_final_sizes(struct arrays *growth, step_list steps) {
    struct {
        double arrays, bytes;
    } classes[SIZE_CLASSES] = {0};
    VECTOR_EACH (resize, steps) {
        classes[resize->new_class % SIZE_CLASSES].arrays += (double)resize->count;
        classes[resize->new_class % SIZE_CLASSES].bytes += (double)resize->new_bytes;
        classes[resize->old_class % SIZE_CLASSES].arrays -=
            (double)(resize->count - resize->starts);
        classes[resize->old_class % SIZE_CLASSES].bytes -=
            (double)(resize->old_bytes - resize->start_bytes);
    }
    weighted_list finals = {0};
    for (size_t i = 0; i < SIZE_CLASSES; i++)
        if (classes[i].arrays > 0 && classes[i].bytes > 0)
            VECTOR_PUSH(finals, (struct weighted){fmin(classes[i].bytes / classes[i].arrays,
                                                       (double)growth->max_final_size),
                                                  classes[i].arrays});
    growth->low_final_size = (uint64_t)quantile(finals, LOW);
    growth->median_final_size = (uint64_t)quantile(finals, MEDIAN);
    growth->high_final_size = (uint64_t)quantile(finals, HIGH);
    if (growth->arrays >= FEWEST_ALIKE &&
        growth->high_final_size <= WIDEST_ALIKE * growth->low_final_size)
        growth->reserve_bytes = growth->high_final_size;
    memory_free(finals.items);
}

// The commonest step from a size class, or the commonest first step if that is NULL.
static const struct growth_step *commonest_after(const struct arrays *growth,
                                                 const struct growth_step *previous) {
    const struct growth_step *best = NULL;
    VECTOR_EACH (step, growth->staircase) {
        if (previous && step->old_class != previous->new_class) continue;
        if (!best || (previous ? step->count > best->count : step->starts > best->starts))
            best = step;
    }
    return best;
}

// Stops where the recorded steps are too close together to tell apart.
static void list_sizes(struct arrays *growth) {
    const struct growth_step *step = commonest_after(growth, NULL);
    if (step) VECTOR_PUSH(growth->sizes, step->old_size);
    for (; step && growth->sizes.count < LISTED_SIZES; step = commonest_after(growth, step)) {
        if (step->old_size != growth->sizes.items[growth->sizes.count - 1]) break;
        VECTOR_PUSH(growth->sizes, step->new_size);
    }
}

// Returns the factor of the language whose own rule the steps follow, or 0.
static double factor_of_known_rule(const struct arrays *growth) {
    if (growth->steps < LONG_CHAIN * growth->arrays || growth->staircase.count <= LONG_CHAIN)
        return 0;
    for (enum language_id id = 0; id < LANGUAGE_COUNT; id++) {
        uint64_t (*next_size)(uint64_t) = languages[id]->next_array_size;
        uint64_t matching = 0;
        VECTOR_EACH (step, growth->staircase)
            if (next_size && step->new_size == next_size(step->old_size)) matching += step->count;
        if ((double)matching >= MOST_STEPS * (double)growth->steps)
            return languages[id]->array_factor;
    }
    return 0;
}

// How the step depends on the size, on log scales: 0 for a fixed step, 1 for a factor. Each size
// counts once for each array that passes it.
static double step_exponent(const struct arrays *growth) {
    double total = 0, sum_x = 0, sum_y = 0, sum_xx = 0, sum_xy = 0;
    VECTOR_EACH (step, growth->staircase) {
        double x = log((double)step->old_size + 1),
               y = log((double)(step->new_size - step->old_size));
        double weight = fmin((double)step->count, (double)growth->arrays);
        total += weight;
        sum_x += weight * x;
        sum_y += weight * y;
        sum_xx += weight * x * x;
        sum_xy += weight * x * y;
    }
    double spread = total * sum_xx - sum_x * sum_x;
    return spread > LEAST_SPREAD * total * total ? (total * sum_xy - sum_x * sum_y) / spread : NAN;
}

// The factor is weighted by bytes, since rounding distorts the small steps.
static void find_rule(struct arrays *growth) {
    weighted_list ratios = {0}, increments = {0};
    double added = 0;
    VECTOR_EACH (step, growth->staircase) {
        double increment = (double)(step->new_size - step->old_size), count = (double)step->count;
        double ratio = 1 + increment / fmax((double)step->old_size, 1);
        VECTOR_PUSH(ratios, (struct weighted){ratio, (double)step->old_bytes});
        VECTOR_PUSH(increments, (struct weighted){increment, count});
        added += increment * count;
    }
    double factor = quantile(ratios, MEDIAN), increment = quantile(increments, MEDIAN);
    double exponent = step_exponent(growth), chain = (double)growth->steps / (double)growth->arrays;
    bool is_even = share_near(increments, increment, STEP_TOLERANCE) >= MOST_STEPS;
    bool is_steady = share_near(ratios, factor,
                                chain >= LONG_CHAIN ? FACTOR_TOLERANCE
                                                    : SHORT_CHAIN_FACTOR_TOLERANCE) >= MOST_BYTES;
    double known_factor = factor_of_known_rule(growth);
    if (known_factor > 0)
        growth->factor = known_factor;
    else if (is_even && exponent < HIGHEST_EVEN_EXPONENT)
        growth->step_bytes = (uint64_t)increment;
    else if (chain >= LONG_CHAIN + 1 &&
             (exponent < HIGHEST_UNEVEN_EXPONENT || factor < LEAST_FACTOR))
        growth->step_bytes = (uint64_t)fmax(round(added / (double)growth->steps), 1);
    else if (is_steady && factor >= LEAST_FACTOR)
        growth->factor = round(factor * 1000) / 1000;
    memory_free(ratios.items);
    memory_free(increments.items);
}

struct arrays *growth_rule_fit(step_list steps) {
    struct arrays *growth = NEW(struct arrays);
    build_staircase(growth, steps);
    add_up(growth, steps);
    find_rule(growth);
    if (growth->factor <= 0 && !growth->step_bytes && growth->steps < LONG_CHAIN * growth->arrays)
        return NULL;
    find_final_sizes(growth, steps);
    list_sizes(growth);
    return growth;
}
