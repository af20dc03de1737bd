/* Answers flag queries from one Jansson document. */
// build: pkg:jansson
#include <jansson.h>
#include <stdio.h>

static json_int_t rollout(json_t *flags, const char *name) {
#ifdef FIXED
    json_t *view = json_incref(flags);
#else
    json_t *view = json_deep_copy(flags); // expect: copies|temporaries remedy=borrow|reuse; allow: temporaries|copies
#endif
    json_int_t percent = json_integer_value(json_object_get(json_object_get(view, name), "percent"));
    json_decref(view);
    return percent;
}

int main(void) {
    char name[32];
    json_t *flags = json_object();
    for (int i = 0; i < 50; i++) {
        snprintf(name, sizeof name, "experiment-%d", i);
        json_object_set_new(flags, name, json_pack("{s:i,s:s}", "percent", i * 2, "title", name));
    }
    long enabled = 0;
    for (int request = 0; request < 2000; request++) {
        snprintf(name, sizeof name, "experiment-%d", request % 50);
        enabled += request * 31 % 100 < rollout(flags, name);
    }
    printf("%ld enabled\n", enabled);
    json_decref(flags);
}
