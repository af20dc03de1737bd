// Works out the rule by which arrays grew, and what that cost.
#ifndef HEAPSHAPE_ANALYSIS_GROWTH_RULE_H
#define HEAPSHAPE_ANALYSIS_GROWTH_RULE_H

#include "report/analysis/findings/finding.h"

// Each grows, and has a count above 0.
typedef VECTOR(struct format_resize) step_list;

// NULL if the steps look like chance: a string replaced by a longer one, say. With neither a
// factor nor a step, the arrays do grow, but by no rule.
struct growth_evidence *growth_rule_fit(step_list steps);

#endif
