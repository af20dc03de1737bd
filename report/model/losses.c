#include "report/model/losses.h"

#include "report/model/notice.h"

enum { LISTED_FILES = 5 };

static const struct {
    enum format_loss flag;
    const char *text;
} losses[] = {
    {FORMAT_LOSS_DISK, "the disk was full, or its file system cannot reserve space, so calls from "
                       "new stacks were lost. Free some space, or record elsewhere."},
    {FORMAT_LOSS_FILE_LIMIT, "its file reached a size limit (ulimit -f, or heapshape's own of "
                             "1 GiB) or could not be extended, as after its directory was moved, "
                             "so calls from new stacks were lost."},
    {FORMAT_LOSS_MEMORY, "the recorder ran out of memory or address space (ulimit -v), so some "
                         "blocks were lost."},
    {FORMAT_LOSS_CHILD, "a forked child could not create its file. It may have lost the right to "
                        "write to the profile's directory, had no descriptor left, or been forked "
                        "after a signal interrupted malloc."},
    {FORMAT_LOSS_NESTING, "signal handlers interrupted or jumped out of malloc too often, so some "
                          "calls were lost."},
    {FORMAT_LOSS_OWN_MALLOC,
     "malloc is defined in the executable, by an allocator or sanitizer linked into it, or in a "
     "library preloaded before heapshape, so its calls were not seen. Link the allocator "
     "dynamically, or put libheapshape.so first in "
     "LD_PRELOAD."},
    {FORMAT_LOSS_SANITIZER, "it is built with a sanitizer, which replaces the allocator, so "
                            "nothing was recorded. Profile a build without -fsanitize."},
    {FORMAT_LOSS_LAYERS, "it named more than 15 pools, and the later ones were not recorded."},
    {FORMAT_LOSS_SANDBOX, "it entered a seccomp sandbox that forbids system calls that the "
                          "recorder needs, so recording stopped there. Turn the sandbox off."},
    {FORMAT_LOSS_VALGRIND, "Valgrind replaces malloc, so its calls were not seen. Run it under one "
                           "of the two at a time."},
    {FORMAT_LOSS_OVERFLOW,
     "the bytes requested add up to more than 2^63, so sums of bytes are wrong."},
};

// Sites that each fit can still overflow a sum.
static bool has_too_many_bytes(const struct model *model) {
    double bytes = 0;
    VECTOR_EACH (use, model->processes)
        VECTOR_EACH (site, use->process->recording.sites) bytes += (double)site->bytes;
    return bytes >= 0x1p63;
}

static void report_flags(struct model *model) {
    unsigned unknown = 0, of_all = has_too_many_bytes(model) ? FORMAT_LOSS_OVERFLOW : 0;
    VECTOR_EACH (use, model->processes) unknown |= use->process->recording.header.losses;
    for (size_t i = 0; i < LENGTH(losses); i++) {
        struct names programs = {0};
        VECTOR_EACH (use, model->processes)
            if ((use->process->recording.header.losses | of_all) & losses[i].flag)
                names_add(&programs, use->process->program);
        notice_about(model, NOTICE_LOSS, &programs, losses[i].text);
        unknown &= ~losses[i].flag;
    }
    if (unknown)
        notice_add(model, NOTICE_LOSS, "Incomplete, for a reason that a newer heapshape knows.");
}

static void report_unreadable(struct model *model) {
    text_list files = model->profile->unreadable;
    for (size_t i = 0; i < files.count && i < LISTED_FILES; i++)
        notice_add(model, NOTICE_LOSS, "Incomplete: left out %s.", files.items[i]);
    if (files.count > LISTED_FILES)
        notice_add(model, NOTICE_LOSS, "Incomplete: left out %s.",
                   text_counted(files.count - LISTED_FILES, "more unreadable file"));
}

static void report_missing_processes(struct model *model) {
    struct names programs = {0};
    bool lacks_first = false;
    VECTOR_EACH (use, model->processes) {
        VECTOR_EACH (program, use->process->unrecorded) names_add(&programs, *program);
        lacks_first |= use->process->lacks_first;
    }
    if (lacks_first)
        notice_add(
            model, NOTICE_LOSS,
            "Incomplete: the run's first process is missing, and others may be. Either the "
            "profile's files were removed in mid-run, or that program could not be recorded.");
    if (programs.listed.count)
        notice_add(model, NOTICE_LOSS,
                   "Incomplete: %s started but left no recording. That happens when a program is "
                   "static or setuid, gets an environment without LD_PRELOAD or HEAPSHAPE_OUT, or "
                   "runs as a user who cannot write to the profile; for that, first make its "
                   "directory with mkdir -m 1777.",
                   names_text(&programs));
}

void losses_report(struct model *model) {
    report_unreadable(model);
    report_flags(model);
    report_missing_processes(model);
}
