#include "report/profile/ending.h"

#include <sys/wait.h>

#include "report/base/text.h"

struct ending ending_of_status(int wait_status) {
    return WIFSIGNALED(wait_status) ? (struct ending){ENDING_SIGNAL, WTERMSIG(wait_status)}
                                    : (struct ending){ENDING_EXIT, WEXITSTATUS(wait_status)};
}

bool ending_is_unsure(struct ending ending) {
    return ending.kind == ENDING_OUT_OF_SIGHT || ending.kind == ENDING_IN_DOUBT;
}

bool ending_is_abrupt(struct ending ending) {
    return ending.kind == ENDING_SIGNAL || ending.kind == ENDING_VANISHED ||
           ending_is_unsure(ending);
}

static const char *signal_name(int number) {
    const char *name = sigabbrev_np(number);
    return name ? text_format("SIG%s", name) : text_format("signal %d", number);
}

const char *ending_text(struct ending ending) {
    switch (ending.kind) {
    case ENDING_EXIT: return text_format("exit %d", ending.code);
    case ENDING_SIGNAL: return text_format("killed by %s", signal_name(ending.code));
    case ENDING_VANISHED: return "killed or crashed";
    case ENDING_OUT_OF_SIGHT:
    case ENDING_IN_DOUBT: return "killed, or running elsewhere";
    case ENDING_RUNNING: return "still running";
    default: return NULL;
    }
}
