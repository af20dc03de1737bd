#include "report/base/amount.h"
#include "report/base/files.h"
#include "report/commands/command.h"
#include "report/commands/reading.h"
#include "report/findings/kinds.h"
#include "report/render/verdict_text.h"

static const char help[] =
    "usage: heapshape check PROFILE [OPTIONS]\n\n"
    "Exits with 1 if the profile breaks a limit, or is incomplete, empty or unfinished.\n\n"
    "  --max COUNTER=VALUE  a budget for a total, such as allocations, bytes or peak_bytes;\n"
    "                       k, M and G are powers of 1000, and KiB, MiB and GiB of 1024\n"
    "  --fail-on KIND       fail on warnings of this kind, of `any`, or `new` since the baseline\n"
    "  --baseline OLD       fail if allocations, bytes, peak_bytes or unfreed_bytes grew\n"
    "  --tolerance PERCENT  the growth to allow; 0 by default\n"
    "  --suppressions FILE  leave out callsites whose function or file matches a line of FILE\n"
    "  --skip REGEX         treat matching frames as wrappers, and blame their callers\n"
    "  --own REGEX          take matching frames for your own code, and no others\n"
    "  --process NAME       count only these processes\n"
    "  --allow-killed       accept a program that was ended by a signal\n"
    "  --allow-unseen       accept a program with a heap that heapshape cannot see, such as "
    "Java's\n\n"
    "examples:\n"
    "  heapshape check profile --max peak_bytes=64MiB --max allocations=1e6\n"
    "  heapshape check profile --fail-on any --suppressions heapshape.supp\n"
    "  heapshape check profile --baseline main-profile --tolerance 5%\n";

enum {
    MAX = READING_OPTION_END,
    FAIL_ON,
    BASELINE,
    TOLERANCE,
    SUPPRESSIONS,
    ALLOW_KILLED,
    ALLOW_UNSEEN
};

static const struct option options[] = {
    {"max", required_argument, NULL, MAX},
    {"fail-on", required_argument, NULL, FAIL_ON},
    {"baseline", required_argument, NULL, BASELINE},
    {"tolerance", required_argument, NULL, TOLERANCE},
    {"suppressions", required_argument, NULL, SUPPRESSIONS},
    {"skip", required_argument, NULL, READING_SKIP},
    {"own", required_argument, NULL, READING_OWN},
    {"process", required_argument, NULL, READING_PROCESS},
    {"allow-killed", no_argument, NULL, ALLOW_KILLED},
    {"allow-unseen", no_argument, NULL, ALLOW_UNSEEN},
    {"help", no_argument, NULL, 'h'},
    {0},
};

struct request {
    const char *baseline;
    bool has_tolerance;
    struct reading reading;
    struct demands demands;
};

// [POOL:]COUNTER=VALUE
static struct budget parse_budget(const char *word) {
    char *name = text_format("%s", word), *value = strrchr(name, '=');
    if (!value) fail("--max takes COUNTER=VALUE, like peak_bytes=64MiB, not '%s'", word);
    *value++ = '\0';
    struct budget budget = {0};
    char *colon = strrchr(name, ':');
    if (colon) {
        *colon = '\0';
        budget.pool = name;
        name = colon + 1;
    }
    budget.counter = command_choose("counter", name, counter_names, COUNTER_COUNT);
    budget.limit =
        amount_read(value, text_has_suffix(name, "bytes"), text_format("--max %s", word));
    return budget;
}

static void parse_kinds(struct demands *demands, const char *list) {
    const size_t any = finding_kind_count, new_ones = any + 1;
    text_list names = kinds_names();
    VECTOR_PUSH(names, "any");
    VECTOR_PUSH(names, "new");
    for (char *rest = text_format("%s", list); rest;) {
        size_t choice = command_choose("kind", strsep(&rest, ","), names.items, names.count);
        demands->forbids_new |= choice == new_ones;
        for (size_t kind = 0; kind < finding_kind_count; kind++)
            if (choice == kind || choice == any)
                VECTOR_PUSH(demands->forbidden, finding_kinds[kind]);
    }
}

static void apply_option(struct request *request, int option) {
    struct demands *demands = &request->demands;
    switch (option) {
    case MAX: VECTOR_PUSH(demands->budgets, parse_budget(optarg)); break;
    case FAIL_ON: parse_kinds(demands, optarg); break;
    case BASELINE: request->baseline = optarg; break;
    case TOLERANCE:
        demands->tolerance_percent = amount_read_percent(optarg, "--tolerance");
        request->has_tolerance = true;
        break;
    case SUPPRESSIONS: suppressions_read(&demands->suppressions, optarg); break;
    case ALLOW_KILLED: demands->allows[FAULT_KILLED] = true; break;
    case ALLOW_UNSEEN: demands->allows[FAULT_BLIND_SPOT] = true; break;
    default: reading_apply_option(&request->reading, option); break;
    }
}

static int check(int count, char **arguments) {
    struct request request = {0};
    for (int option;
         (option = command_next_option(&check_command, count, arguments, ":h", options)) >= 0;)
        apply_option(&request, option);
    if (count - optind != 1)
        fail("check takes one profile, not %d; see heapshape check --help", count - optind);
    if (!request.baseline && (request.has_tolerance || request.demands.forbids_new))
        fail("%s needs --baseline", request.has_tolerance ? "--tolerance" : "--fail-on new");
    const struct model *model = reading_open_model(&request.reading, arguments[optind]);
    if (request.baseline)
        request.demands.baseline = reading_open_model(&request.reading, request.baseline);
    struct verdict verdict = verdict_reach(model, &request.demands);
    render_verdict(stdout, &verdict);
    files_end_output(stdout, NULL);
    return verdict.error_count ? EXIT_CHECK_FAILED : EXIT_SUCCESS;
}

const struct command check_command = {"check", "hold a profile to budgets, for CI", help,
                                      .run = check};
