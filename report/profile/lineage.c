#include "report/profile/lineage.h"

// How long after its launch a killed program may still have been starting.
#define LONGEST_START_NS 1000000000

// A launch, or the start of a recorded program.
struct event {
    uint64_t time_ns, run, pid;
    const char *program; // interned; NULL if unknown
    struct process *process;
    bool is_launch;
    bool is_guess; // a launch that would explain why a process has no ending
    bool is_matched;
    struct event *earlier; // the next launch that waits for the same start
};

typedef VECTOR(struct event) event_list;

struct waiting {
    struct table_entry entry;
    struct {
        uint64_t run, pid;
        const char *program;
    } key;
    struct event *latest;
};

struct victim {
    struct table_entry entry;
    struct {
        uint64_t run, pid;
    } key;
    VECTOR(uint64_t) times_ns;
};

struct home {
    struct table_entry entry;
    struct {
        uint64_t run, home;
    } key;
};

// The strongest evidence comes first. A pid is unknown to `system`, and differs inside a new
// namespace; a name differs where a shell or the loader stands in.
static const struct rule {
    bool by_pid, by_program;
} rules[] = {{true, true}, {false, true}, {true, false}};

static const char *intern_name(struct profile *profile, const char *name) {
    int kept = sizeof((struct format_launch *)0)->program - 1;
    return *name ? profile_intern(profile, text_format("%.*s", kept, name)) : NULL;
}

static void add_events(event_list *events, struct profile *profile, struct process *process) {
    const struct format_header *header = &process->recording.header;
    if (!(header->state & FORMAT_FORKED))
        VECTOR_PUSH(*events,
                    (struct event){header->start_time_ns, header->run, header->pid,
                                   intern_name(profile, header->launched_as), .process = process});
    VECTOR_EACH (launch, process->recording.launches)
        if (launch->pid)
            VECTOR_PUSH(*events, (struct event){launch->time_ns, header->run, launch->pid,
                                                intern_name(profile, launch->program), process,
                                                .is_launch = true});
    // An exec in assembly passes no hook.
    if (!(header->state & (FORMAT_EXITED | FORMAT_WAITED)) && process->ending.kind != ENDING_NORMAL)
        VECTOR_PUSH(*events, (struct event){header->start_time_ns + 1, header->run, header->pid,
                                            NULL, process, .is_launch = true, .is_guess = true});
}

static int by_time(const void *left, const void *right) {
    const struct event *a = left, *b = right;
    return a->time_ns != b->time_ns ? COMPARE(a->time_ns, b->time_ns)
                                    : COMPARE(b->is_launch, a->is_launch);
}

static void join(struct event *launch, struct event *start) {
    struct process *before = launch->process, *after = start->process;
    const struct format_header *header = &before->recording.header;
    if (launch->is_guess && header->pid_namespace != after->recording.header.pid_namespace) return;
    launch->is_matched = start->is_matched = true;
    if (launch->pid != header->pid || header->start_time_ns >= start->time_ns) return;
    before->successor = after;
    if (launch->is_guess) before->ending.kind = ENDING_NORMAL;
}

// Each start goes to the latest launch before it that fits.
static void apply(struct rule rule, event_list events) {
    struct table launches = {0};
    VECTOR_EACH (event, events) {
        if (event->is_matched || (rule.by_program && !event->program)) continue;
        struct waiting *waiting =
            TABLE_GET(&launches, struct waiting, event->run, rule.by_pid ? event->pid : 0,
                      rule.by_program ? event->program : NULL);
        if (event->is_launch) {
            event->earlier = waiting->latest;
            waiting->latest = event;
        } else if (waiting->latest) {
            join(waiting->latest, event);
            waiting->latest = waiting->latest->earlier;
        }
    }
    table_clear(&launches);
}

static bool was_killed_at_start(const struct table *victims, const struct event *launch) {
    const struct victim *victim = TABLE_FIND(victims, struct victim, launch->run, launch->pid);
    for (size_t i = 0; victim && i < victim->times_ns.count; i++)
        if (victim->times_ns.items[i] - launch->time_ns + LONGEST_START_NS <
            2ULL * LONGEST_START_NS)
            return true;
    return false;
}

static void list_unrecorded(const struct profile *profile, event_list events) {
    struct table victims = {0};
    VECTOR_EACH (process, profile->processes)
        VECTOR_EACH (kill, (*process)->recording.kills) {
            struct victim *victim =
                TABLE_GET(&victims, struct victim, (*process)->recording.header.run, kill->pid);
            VECTOR_PUSH(victim->times_ns, kill->time_ns);
        }
    VECTOR_EACH (event, events) {
        if (!event->is_launch || event->is_matched || event->is_guess) continue;
        struct process *process = event->process;
        text_list *list =
            was_killed_at_start(&victims, event) ? &process->killed_at_start : &process->unrecorded;
        VECTOR_PUSH(*list, event->program ? event->program : "a program");
    }
}

// Whoever deletes a profile in mid-run deletes the first file too.
static void find_lost_beginnings(const struct profile *profile) {
    struct table homes = {0};
    VECTOR_EACH (process, profile->processes) {
        const struct format_header *header = &(*process)->recording.header;
        if (!(header->state & FORMAT_FOLLOWER))
            TABLE_GET(&homes, struct home, header->run, header->home);
    }
    VECTOR_EACH (process, profile->processes) {
        const struct format_header *header = &(*process)->recording.header;
        (*process)->lacks_first = !(*process)->is_named_alone &&
                                  !TABLE_FIND(&homes, struct home, header->run, header->home);
    }
    table_clear(&homes);
}

// An unreadable file is reported by itself, and may be the very one that seems to be missing.
void lineage_trace(struct profile *profile) {
    event_list events = {0};
    VECTOR_EACH (process, profile->processes) add_events(&events, profile, *process);
    VECTOR_SORT(events, by_time);
    for (size_t i = 0; i < LENGTH(rules); i++) apply(rules[i], events);
    if (!profile->unreadable.count) {
        list_unrecorded(profile, events);
        find_lost_beginnings(profile);
    }
    memory_free(events.items);
}

const struct process *lineage_last(const struct process *process) {
    while (process->successor) process = process->successor;
    return process;
}
