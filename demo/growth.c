/* Appends 2^20 numbers to an array, under five rules for its next capacity.
 *
 * A linear rule that always copies takes quadratic time, so by default it fills several shorter
 * arrays in turn with the same numbers. LENGTH sets the length of each array. */
#include "demo.h"

#define USAGE "growth exact|step|double|python|reserve [realloc|copy] [LENGTH from 1 to 1048576]"

enum { VALUE_COUNT = 1 << 20, STEP = 256 };
enum rule { EXACT, BY_STEP, DOUBLE, PYTHON, RESERVE, RULE_COUNT };

static const struct {
    const char *name;
    size_t length_by_copy;
} rules[RULE_COUNT] = {
    [EXACT] = {"exact", 1 << 10},         [BY_STEP] = {"step", 1 << 16},
    [DOUBLE] = {"double", VALUE_COUNT},   [PYTHON] = {"python", VALUE_COUNT},
    [RESERVE] = {"reserve", VALUE_COUNT},
};

struct plan {
    enum rule rule;
    bool by_copy;
    size_t length;
};

struct array {
    int64_t *values;
    size_t count, capacity;
};

static size_t next_capacity(struct plan plan, size_t full) {
    size_t needed = full + 1;
    switch (plan.rule) {
    case EXACT: return needed;
    case BY_STEP: return full + STEP;
    case DOUBLE: return full ? 2 * full : 1;
    case PYTHON: return (needed + needed / 8 + 6) / 4 * 4; /* 4, 8, 16, 24, 32, 40, 52, 64, 76 */
    default: return plan.length;                           /* The cure, when the length is known. */
    }
}

static void grow(struct array *array, struct plan plan) {
    array->capacity = next_capacity(plan, array->capacity);
    if (plan.by_copy) {
        int64_t *larger = xmalloc(array->capacity * sizeof(int64_t));
        if (array->values) memcpy(larger, array->values, array->count * sizeof(int64_t));
        free(array->values);
        array->values = larger;
    } else {
        array->values = xrealloc(array->values, array->capacity * sizeof(int64_t));
    }
}

static uint64_t fill_arrays(struct plan plan) {
    uint64_t checksum = 0;
    for (int64_t next = 0; next < VALUE_COUNT;) {
        struct array array = {0};
        for (; array.count < plan.length && next < VALUE_COUNT; next++) {
            if (array.count == array.capacity) grow(&array, plan);
            array.values[array.count++] = next * next % 1009;
        }
        for (size_t index = 0; index < array.count; index++)
            checksum = checksum_add(checksum, array.values[index]);
        free(array.values);
    }
    return checksum;
}

static bool parse_plan(int argc, char **argv, struct plan *plan) {
    if (argc < 2 || argc > 4) return false;
    while (plan->rule < RULE_COUNT && strcmp(argv[1], rules[plan->rule].name) != 0) plan->rule++;
    if (plan->rule == RULE_COUNT) return false;
    plan->by_copy = argc > 2 && strcmp(argv[2], "copy") == 0;
    if (argc > 2 && !plan->by_copy && strcmp(argv[2], "realloc") != 0) return false;
    plan->length = plan->by_copy ? rules[plan->rule].length_by_copy : VALUE_COUNT;
    if (argc < 4) return true;
    char *end = NULL;
    plan->length = strtoul(argv[3], &end, 10);
    return *end == '\0' && plan->length >= 1 && plan->length <= VALUE_COUNT;
}

int main(int argc, char **argv) {
    struct plan plan = {0};
    return parse_plan(argc, argv, &plan) ? print_checksum(fill_arrays(plan)) : print_usage(USAGE);
}
