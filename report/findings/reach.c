#include "report/findings/reach.h"

#include "report/languages/libraries.h"
#include "report/model/roles.h"

#define LEAST_HELD_SHARE 0.5

static bool is_dependency(const struct location *location) {
    return location && location->role == ROLE_DEPENDENCY;
}

static bool is_held_by_user(const struct group *group) {
    const struct holder *array = &group->linkage.array;
    if (group->linkage.array_share < LEAST_HELD_SHARE) return false;
    if (array->group) return !array->group->is_in_dependency;
    return array->kind == HOLDER_STATIC && array->data &&
           array->data->key.place == group->location->frame->key.place;
}

// A script has no say in how an extension lays out its own blocks.
bool reach_has_layout(const struct group *group) {
    if (!group->is_in_dependency) return true;
    if (!group_language(group)->runtime)
        return is_held_by_user(group) || (group->via && libraries_hands_over(group->via->function));
    return group->sort.container == CONTAINER_ARRAY ||
           (group->sort.is_runtime_object && is_held_by_user(group));
}

// A block that the call itself frees was never the caller's. One that they free, or have destroyed,
// was. Where neither is known, the function's name must tell.
bool reach_has_lifetime(const struct group *group) {
    if (!group->is_in_dependency) return true;
    if (group_language(group)->runtime)
        return group->sort.container == CONTAINER_ARRAY || group->sort.is_copy;
    const struct release *release = &group->release;
    const char *maker = group->via ? group->via->function : NULL,
               *freer = release->via ? release->via->function : NULL;
    if (!release->location) return libraries_hands_over(maker);
    if (freer && freer == maker && locations_share_line(release->location, group->location))
        return false;
    return !is_dependency(release->via) || libraries_takes_back(freer) ||
           libraries_hands_over(maker);
}
