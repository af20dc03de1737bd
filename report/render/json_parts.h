// The model as JSON values, for every format that carries JSON. docs/json.md lists the fields.
// Each function returns a new reference.
#ifndef HEAPSHAPE_RENDER_JSON_PARTS_H
#define HEAPSHAPE_RENDER_JSON_PARTS_H

#include <jansson.h>

#include "report/findings/finding.h"
#include "report/render/view.h"

json_t *json_of_regions(const struct model *model);
json_t *json_of_all_findings(const struct model *model, const struct view *view);
json_t *json_of_finding(const struct model *model, const struct finding *finding,
                        const struct view *view);
json_t *json_of_location(const struct location *location, const struct view *view);
json_t *json_of_counters(const struct counters *counters);
json_t *json_of_texts(text_list texts);
json_t *json_of_notices(notice_list notices);

// What is known of a callsite besides its place and its counters.
json_t *json_of_callsite_facts(const struct callsite *callsite);

// Each point is [nanoseconds, live bytes, RSS or null].
json_t *json_of_timeline(const struct recording *recording, size_t most_points);

json_t *json_of_count(uint64_t count);

// These two give null for 0, which stands for unknown.
json_t *json_of_known_count(uint64_t count);
json_t *json_of_known_real(double value);

// Prints the value and releases it. The output is ASCII, and so safe on a terminal.
void json_print(FILE *out, json_t *value);

#endif
