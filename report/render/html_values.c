// The small values that the pages' data is made of.
#include "report/render/html_parts.h"

json_t *html_weights(const struct counters *counters) {
    json_t *weights = json_array();
    for (enum weight weight = 0; weight < WEIGHT_COUNT; weight++)
        json_array_append_new(weights, json_of_count(counters_weight(counters, weight)));
    return weights;
}

json_t *html_notices(notice_list notices) {
    static const char *const kinds[] = {
        [NOTICE_LOSS] = "loss", [NOTICE_BLIND_SPOT] = "blind-spot", [NOTICE_REMARK] = "remark"};
    json_t *list = json_array();
    VECTOR_EACH (notice, notices)
        json_array_append_new(
            list, json_pack("{s:s,s:s}", "kind", kinds[notice->kind], "text", notice->text));
    return list;
}

json_t *html_ending(struct ending ending) {
    if (ending.kind == ENDING_NORMAL) return json_null();
    bool is_failure = ending_is_abrupt(ending) || (ending.kind == ENDING_EXIT && ending.code);
    return json_pack("{s:s,s:b}", "text", ending_text(ending), "is_failure", is_failure);
}
