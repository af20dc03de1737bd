// Many small blocks that are live together, with no array or links found that hold them.
#include "report/findings/footprint.h"
#include "report/findings/objects_verdict.h"

extern const struct finding_kind small_objects_kind;

static void find(const struct model *model, finding_list *findings) {
    finding_list found = objects_collect(model, STRUCTURE_LOOSE, &small_objects_kind);
    VECTOR_EACH (entry, found) {
        struct finding *finding = *entry;
        bool is_script = group_language(finding->group)->runtime;
        finding->headline =
            text_format("%s small objects are live together", text_count(finding->blocks));
        objects_verdict(model, finding, STRUCTURE_LOOSE,
                        is_script ? footprint_script_remedy(finding) : REMEDY_ARENA);
        VECTOR_PUSH(*findings, finding);
    }
}

const struct finding_kind small_objects_kind = {
    "small-objects", "small objects with no holder found", "objects", find};
