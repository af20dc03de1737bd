#include "report/languages/unfollowed.h"

#include "report/base/memory.h"
#include "report/base/pattern.h"

const char unfollowed_javascript[] =
    "JavaScript objects live in the engine's own heap and are not in this profile. Use node "
    "--heap-prof for those.";

static struct {
    struct pattern file;
    const char *text;
} runtimes[] = {
    {{.source = "^libjulia"},
     "Julia pools its small objects, which never reach malloc and are not in this profile. Use "
     "Profile.Allocs for those."},
    {{.source = "^libjvm\\.so"},
     "Java objects live in the JVM's own heap and are not in this profile. Use Java Flight "
     "Recorder for those."},
    {{.source = "^libv8"}, unfollowed_javascript},
    {{.source = "^(libruby|ruby[0-9.]*$|(lib)?php[0-9.-]*(fpm[0-9.]*)?(\\.so)?$|libcoreclr\\.so|"
                "libmono|beam\\.smp|libgc\\.so|libluajit|luajit|libHSrts|libR\\.so)"},
     "this runtime takes most objects from pools of its own, which are not in this profile. Use "
     "its own profiler for those."},
};

const char *unfollowed_runtime_in(const char *file_name) {
    for (size_t i = 0; i < LENGTH(runtimes); i++)
        if (pattern_matches(&runtimes[i].file, file_name)) return runtimes[i].text;
    return NULL;
}
