#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <signal.h>
#include <sys/random.h>
#include <sys/wait.h>
#include <unistd.h>

#include "report/base/files.h"
#include "report/commands/command.h"
#include "report/findings/kinds.h"
#include "report/profile/directory.h"
#include "report/render/view.h"
#include "report/run/child.h"
#include "report/run/library.h"
#include "report/run/program.h"
#include "report/run/stragglers.h"
#include "report/symbols/names.h"

static const char help[] =
    "usage: heapshape run [OPTIONS] [--] PROGRAM [ARGUMENTS...]\n\n"
    "Runs the program and all that it starts under the recorder, prints the report to standard\n"
    "error, and ends as the program did.\n\n"
    "  -o DIR           put the profile there, not in ./heapshape.PROGRAM.PID\n"
    "  --append         add to a profile that is already in DIR\n"
    "  --force          replace it, unless it is still being recorded\n"
    "  --html FILE      also write the report as a page\n"
    "  --command-lines  keep the program's arguments, which only a terminal gets otherwise\n"
    "  --quiet          print no report, only what makes the profile incomplete\n\n"
    "examples:\n"
    "  heapshape run ./program input.txt\n"
    "  heapshape run -o before --html before.html -- make test\n";

enum { APPEND = 256, FORCE, HTML, COMMAND_LINES };
enum { LONGEST_NAME = 63 };

static const struct option options[] = {
    {"output", required_argument, NULL, 'o'},
    {"append", no_argument, NULL, APPEND},
    {"force", no_argument, NULL, FORCE},
    {"html", required_argument, NULL, HTML},
    {"command-lines", no_argument, NULL, COMMAND_LINES},
    {"quiet", no_argument, NULL, 'q'},
    {"help", no_argument, NULL, 'h'},
    {0},
};

struct request {
    const char *directory;
    const char *html;
    bool appends, replaces, is_quiet;
    struct view view;
    char **command;
};

static struct request parse(int count, char **arguments) {
    struct request request = {0};
    for (int option;
         (option = command_next_option(&run_command, count, arguments, "+:ho:q", options)) >= 0;) {
        if (option == 'o') request.directory = optarg;
        if (option == HTML) request.html = optarg;
        request.appends |= option == APPEND;
        request.replaces |= option == FORCE;
        request.is_quiet |= option == 'q';
        request.view.shows_command_lines |= option == COMMAND_LINES;
    }
    if (optind == count) fail("run needs a program; see heapshape run --help");
    if (request.appends && request.replaces) fail("--append and --force exclude each other");
    request.command = arguments + optind;
    const char *named = getenv(FORMAT_OUT_VARIABLE);
    if (!request.directory && named && *named) {
        request.directory = named;
        request.appends = !request.replaces;
    }
    return request;
}

static const char *unused_name(const char *program) {
    const char *base =
        text_format("heapshape.%.*s.%d", LONGEST_NAME, text_base_name(program), getpid());
    const char *name = base;
    struct stat status;
    for (unsigned attempt = 2; lstat(name, &status) == 0; attempt++)
        name = text_format("%s.%u", base, attempt);
    return name;
}

// The recorder creates what is missing, so the nearest directory that exists must be writable.
static void require_writable(const char *path) {
    char *existing = text_format("%s", path);
    while (access(existing, F_OK) != 0 && errno == ENOENT && strrchr(existing, '/') > existing)
        *strrchr(existing, '/') = '\0';
    const char *parent =
        access(existing, F_OK) != 0 && errno == ENOENT ? (path[0] == '/' ? "/" : ".") : existing;
    if (access(text_format("%s/.", parent), W_OK | X_OK) != 0)
        fail("cannot put a profile in %s: %s", path, strerror(errno));
}

static void prepare_directory(struct request *request) {
    if (!request->directory) request->directory = unused_name(request->command[0]);
    if (!*request->directory) fail("-o needs a directory");
    require_writable(request->directory);
    text_list files = {0};
    directory_list(request->directory, &files);
    if (files.count && !request->appends && !request->replaces)
        fail("%s already holds a profile; add to it with --append, or replace it with --force",
             request->directory);
    const struct process *running =
        request->replaces ? directory_find_running(request->directory) : NULL;
    if (running && running->ending.kind == ENDING_IN_DOUBT)
        fail("%s may still be being recorded by %s, in another container; if it is not, remove the "
             "directory",
             request->directory, running->recording.header.program);
    if (running)
        fail("%s is still being recorded by %s (pid %u); end that, or choose another directory",
             request->directory, running->recording.header.program, running->recording.header.pid);
    // A mistyped program must not cost the old profile.
    if (request->replaces && program_exists(request->command[0]))
        directory_clear(request->directory);
}

static bool is_same_path(const char *a, const char *b) {
    return strcmp(basename(text_format("%s", a)), basename(text_format("%s", b))) == 0 &&
           strcmp(dirname(text_format("%s", a)), dirname(text_format("%s", b))) == 0;
}

// Touches nothing, so that an earlier page outlives a run that fails. The page may go into the
// profile's directory, which need not exist yet.
static void require_writable_page(const struct request *request) {
    const char *path = request->html, *parent = dirname(text_format("%s", path));
    if (!*path || strcmp(path, "-") == 0)
        fail("--html needs a file; standard output belongs to the program");
    struct stat status;
    bool exists = stat(path, &status) == 0, is_missing = !exists && errno == ENOENT;
    if (text_has_suffix(path, "/") || (exists && S_ISDIR(status.st_mode)))
        fail("cannot write %s: %s", path, strerror(EISDIR));
    if (is_missing && request->directory && is_same_path(parent, request->directory)) return;
    if ((is_missing ? access(parent, W_OK | X_OK) : access(path, W_OK)) != 0)
        fail("cannot write %s: %s", path, strerror(errno));
}

static void present(const struct request *request) {
    text_list paths = {0};
    VECTOR_PUSH(paths, request->directory);
    static const struct selection everything;
    const struct model *model = kinds_judge(names_open_profiles(paths), &everything);
    if (request->is_quiet) {
        model_complain_of_gaps(model->notices);
    } else {
        setvbuf(stderr, NULL, _IOFBF, BUFSIZ);
        render_text(stderr, model, &request->view);
        fflush(stderr);
    }
    if (!request->html) return;
    FILE *page = files_begin_output(request->html);
    render_html(page, model, &request->view);
    files_end_output(page, request->html);
}

// Whatever goes wrong with the report, the tool must still end as the program did.
static void present_apart(const struct request *request) {
    signal(SIGCHLD, SIG_DFL);
    pid_t pid = fork();
    if (pid == 0) {
        // A standard stream that is closed must not lend its number to a profile.
        for (int file = 0; file >= 0 && file <= STDERR_FILENO;) file = open("/dev/null", O_RDWR);
        present(request);
        exit(EXIT_SUCCESS);
    }
    if (pid < 0) complain("cannot report: %s", strerror(errno));
    while (pid > 0 && waitpid(pid, NULL, 0) < 0 && errno == EINTR) continue;
}

static void explain_absence(const struct request *request) {
    const char *obstacle = program_obstacle(request->command[0]);
    if (obstacle)
        complain("%s was not recorded: it %s", request->command[0], obstacle);
    else
        complain("%s left no recording in %s. It could not load the library or write there, or the "
                 "directory was removed.",
                 request->command[0], request->directory);
}

static int run(int count, char **arguments) {
    struct request request = parse(count, arguments);
    uint64_t run_id = 0;
    if (getrandom(&run_id, sizeof run_id, 0) < 0) fail("getrandom: %s", strerror(errno));
    if (request.html) require_writable_page(&request);
    prepare_directory(&request);
    struct library library = library_find();
    char *here = get_current_dir_name();
    text_list settings = {0}, files = {0};
    VECTOR_PUSH(settings, text_format("LD_PRELOAD=%s", library_preload_list(&library)));
    bool is_relative = request.directory[0] != '/' && here;
    VECTOR_PUSH(settings, text_format(FORMAT_OUT_VARIABLE "=%s%s%s", is_relative ? here : "",
                                      is_relative ? "/" : "", request.directory));
    free(here);

    struct child child = child_run(request.command, settings, run_id, request.html);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    stragglers_wait(run_id, child.pid);
    // A daemon that the program left behind may still start others.
    if (library.link_directory && !directory_find_running(request.directory))
        library_remove_link(&library);
    if (child.start_error)
        complain("cannot run %s: %s", request.command[0], strerror(child.start_error));
    else if (!directory_store_status(request.directory, run_id, child.pid, child.wait_status))
        explain_absence(&request);
    if (!child.start_error && directory_list(request.directory, &files) && files.count)
        present_apart(&request);
    child_end_alike(&child);
}

const struct command run_command = {"run", "profile a program and print the report", help,
                                    .run = run};
