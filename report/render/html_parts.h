// The parts of the pages' data. Each function that returns JSON returns a new reference.
#ifndef HEAPSHAPE_RENDER_HTML_PARTS_H
#define HEAPSHAPE_RENDER_HTML_PARTS_H

#include "report/render/json_parts.h"
#include "report/views/call_paths.h"

// Stacks and trees name their frames by number, and frames their strings. String 0 is null.
struct html_frames {
    const struct view *view;
    const struct model *model;
    json_t *frames, *strings;
    json_t *sources; // a string for some of the frames, by their numbers
    json_t *string_numbers;
    struct table frame_numbers;
};

struct html_frames html_frames_new(const struct model *model, const struct view *view);

// The frame's number. Its source line enters the page only where that is shown.
size_t html_frame(struct html_frames *frames, const struct location *location, bool has_source);

// Without long template arguments. Null if it is unknown.
json_t *html_function_name(const struct location *location);

// In the order of `enum weight`.
json_t *html_weights(const struct counters *counters);

json_t *html_notices(notice_list notices);

// Null if there is nothing to say.
json_t *html_ending(struct ending ending);

struct html_stacks;

// How much of a model goes into the page.
struct html_budget {
    size_t findings, callsites, stacks_per_callsite, frames_per_stack, tree_functions;
};

// All views of one model, within the budget. report/page/model.js reads it.
json_t *html_report(const struct model *model, const struct html_budget *budget,
                    const struct call_paths *paths, struct html_frames *frames,
                    struct html_stacks *stacks);

#endif
