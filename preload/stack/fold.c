#include "preload/stack/fold.h"

#include <string.h>

// The position of the innermost frame in the same function as the one at `position`.
static unsigned first_in_function(struct folder *folder, const struct walk_frame *frames,
                                  unsigned position) {
    const struct walk_frame *frame = &frames[position];
    size_t i = hash_pair(frame->function, frame->place) >> (64 - FOLD_TABLE_ORDER);
    for (; folder->by_function[i]; i = (i + 1) % LENGTH(folder->by_function)) {
        const struct walk_frame *known = &frames[folder->by_function[i] - 1];
        if (known->function == frame->function && known->place == frame->place) break;
    }
    if (!folder->by_function[i]) folder->by_function[i] = position + 1;
    return folder->by_function[i] - 1;
}

// Two frames of one function, neither of them the leaf.
static bool go_different_ways(const struct walk_frame *a, const struct walk_frame *b) {
    return a->offset != b->offset || a[-1].function != b[-1].function || a[-1].place != b[-1].place;
}

// Returns whether the recursion branches: some function goes on from two places, or to two others.
// Its innermost frame does not count, since that is on the way to the allocator.
static bool find_repeats(struct folder *folder, const struct walk_frame *frames, unsigned count) {
    memset(folder->by_function, 0, sizeof folder->by_function);
    bool branches = false;
    for (unsigned position = 0; position < count; position++) {
        folder->frames[position] = (struct fold_frame){0};
        unsigned like = first_in_function(folder, frames, position);
        if (like == position) continue;
        unsigned previous = folder->frames[like].last_like;
        branches |= previous && go_different_ways(&frames[previous], &frames[position]);
        folder->frames[like].last_like = position;
        while (frames[like].offset != frames[position].offset && folder->frames[like].next_like)
            like = folder->frames[like].next_like;
        if (frames[like].offset == frames[position].offset)
            folder->frames[position].is_repeat = true;
        else
            folder->frames[like].next_like = position;
    }
    return branches;
}

// A recursion spans the frames from a function's first to its last, and any such spans that overlap
// it. A marker takes the place of the first frame that is left out.
unsigned fold_recursion(struct folder *folder, struct walk_frame *frames, unsigned count,
                        unsigned reach) {
    if (!find_repeats(folder, frames, count)) return 0;
    unsigned kept = 0, recursion_end = 0, in_recursion = 0;
    bool is_marked = false;
    for (unsigned position = 0; position < count; position++) {
        const struct fold_frame *frame = &folder->frames[position];
        if (position > recursion_end) in_recursion = 0;
        recursion_end = most(recursion_end, frame->last_like);
        in_recursion += !frame->is_repeat;
        if (!frame->is_repeat && in_recursion <= reach) {
            frames[kept++] = frames[position];
            continue;
        }
        if (!frame->is_repeat && in_recursion == reach + 1)
            frames[kept++] = (struct walk_frame){.offset = FORMAT_THINNED};
        else if (!is_marked)
            frames[kept++] = (struct walk_frame){.offset = FORMAT_FOLDED};
        is_marked = true;
    }
    return is_marked ? kept : 0;
}
