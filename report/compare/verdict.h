// Holds a profile against budgets, forbidden findings and a baseline.
#ifndef HEAPSHAPE_COMPARE_VERDICT_H
#define HEAPSHAPE_COMPARE_VERDICT_H

#include "report/compare/fitness.h"
#include "report/compare/suppressions.h"
#include "report/findings/finding.h"

struct budget {
    const char *pool; // NULL for the heap
    enum counter counter;
    uint64_t limit;
};

struct demands {
    VECTOR(struct budget) budgets;
    VECTOR(const struct finding_kind *) forbidden;
    bool forbids_new; // warnings that the baseline does not have
    bool allows[FAULT_KIND_COUNT];
    const struct model *baseline;
    double tolerance_percent;
    suppression_list suppressions;
};

enum grade { GRADE_ERROR, GRADE_NOTE, GRADE_OK };

struct diagnostic {
    enum grade grade;
    const char *where; // FILE:LINE if known
    const char *message;
};

struct verdict {
    VECTOR(struct diagnostic) diagnostics;
    size_t error_count;
};

// Ends the tool if a budget names a pool that is not there, or the baseline cannot be compared.
struct verdict verdict_reach(const struct model *model, const struct demands *demands);

#endif
