// A handler for SIGTERM often calls exit, whose handlers allocate, in the middle of a hook.
#include "../storm.h"

static void clean_up(void) { churn(100); }
static void leave(void) { exit(5); }

int main(void) {
    for (int i = 0; i < 30; i++) {
        pid_t child = fork();
        if (!child) {
            atexit(clean_up);
            start_storm(leave, 300 + 10 * i);
            for (unsigned path = 0;; path++) walk(path, 12);
        }
        REQUIRE(wait_for(child) == 5);
    }
    end_storm();
    declare("churn", 3000);
    puts("done");
    return 0;
}
