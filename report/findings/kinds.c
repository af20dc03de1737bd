#include "report/findings/kinds.h"

// In the order of the manual.
#define KINDS(X)                                                                                   \
    X(boxed_array)                                                                                 \
    X(linked_nodes)                                                                                \
    X(small_objects)                                                                               \
    X(temporaries)                                                                                 \
    X(linear_growth)                                                                               \
    X(geometric_growth)                                                                            \
    X(copies)                                                                                      \
    X(unused_capacity)                                                                             \
    X(duplicates)

#define DECLARE(name) extern const struct finding_kind name##_kind;
KINDS(DECLARE)

#define LIST(name) &name##_kind,
const struct finding_kind *const finding_kinds[] = {KINDS(LIST)};
const size_t finding_kind_count = LENGTH(finding_kinds);

text_list kinds_names(void) {
    text_list names = {0};
    for (size_t i = 0; i < finding_kind_count; i++) VECTOR_PUSH(names, finding_kinds[i]->name);
    return names;
}

static int costliest_first(const void *left, const void *right) {
    const struct finding *a = *(struct finding *const *)left, *b = *(struct finding *const *)right;
    if (a->is_warning != b->is_warning) return a->is_warning ? -1 : 1;
    int order = COMPARE(b->cost, a->cost);
    if (!order) order = COMPARE(a->group->index, b->group->index);
    return order ? order : strcmp(a->kind->name, b->kind->name);
}

const struct model *kinds_judge(const struct profile *profile, const struct selection *selection) {
    struct model *model = model_build(profile, selection);
    finding_list found = {0};
    for (size_t i = 0; i < finding_kind_count; i++) finding_kinds[i]->find(model, &found);
    VECTOR_EACH (finding, found)
        if (!group_is_loading((*finding)->group) && !(*finding)->group->sort.suballocator)
            VECTOR_PUSH(model->findings, *finding);
    VECTOR_SORT(model->findings, costliest_first);
    return model;
}
