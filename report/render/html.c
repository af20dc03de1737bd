// The report as a page. docs/html.md gives the limits.
#include "report/model/summary.h"
#include "report/render/html_page.h"
#include "report/render/html_stacks.h"
#include "report/views/excerpt.h"
#include "report/views/figures.h"
#include "report/views/scopes.h"

enum { WHOLE_TIMELINES = 48, THINNED_POINTS = 12, LONGEST_COMMAND = 400, LONGEST_TITLE = 80 };

static const struct html_budget whole_budget = {.findings = 60,
                                                .callsites = 1000,
                                                .stacks_per_callsite = 5,
                                                .frames_per_stack = 32,
                                                .tree_functions = 8000};
static const struct html_budget part_budget = {.findings = 12,
                                               .callsites = 80,
                                               .stacks_per_callsite = 2,
                                               .frames_per_stack = 20,
                                               .tree_functions = 1000};

static const char *const files[] = {"report.css",         "chart.css",
                                    "flame.css",          "model.js",
                                    "state.js",           "controls.js",
                                    "tooltip.js",         "chart.js",
                                    "histogram.js",       "picture_growth.js",
                                    "picture_objects.js", "picture_contents.js",
                                    "finding_kinds.js",   "finding.js",
                                    "overview.js",        "callsite_map.js",
                                    "callsite_detail.js", "callsite_table.js",
                                    "search.js",          "flame_layout.js",
                                    "flame.js",           "timeline.js",
                                    "reuse.js",           "processes.js",
                                    "report.js",          NULL};

struct page {
    const struct model *model;
    const struct view *view;
    struct call_paths paths;
    struct html_frames frames;
    json_t *reports;
    struct html_stacks stacks;
};

// The only way by which arguments reach the page.
static const char *command_text(const struct process *process, const struct view *view) {
    return text_clipped(process_command_text(process, view->shows_command_lines), LONGEST_COMMAND);
}

// Returns the report's number, or null if there is no model.
static json_t *add_report(struct page *page, const struct model *model) {
    if (!model) return json_null();
    const struct html_budget *budget = model == page->model ? &whole_budget : &part_budget;
    json_array_append_new(page->reports,
                          html_report(model, budget, &page->paths, &page->frames, &page->stacks));
    return json_of_count(json_array_size(page->reports) - 1);
}

static json_t *json_of_process(const struct page *page, const struct process_use *use,
                               size_t most_points, json_t *report) {
    const struct process *process = use->process;
    const struct format_header *header = &process->recording.header;
    const struct process *first = page->model->summary.first->process;
    return json_pack(
        "{s:I,s:s,s:s,s:b,s:o,s:o,s:o,s:o,s:o,s:b,s:o,s:s}", "pid", (json_int_t)header->pid,
        "program", process->program, "command", command_text(process, page->view), "forked",
        !!(header->state & FORMAT_FORKED), "ending", html_ending(process->ending), "start_ns",
        json_of_count(header->start_time_ns - first->recording.header.start_time_ns), "wall_ns",
        json_of_count(header->wall_ns), "weights", html_weights(&use->totals), "timeline",
        json_of_timeline(&process->recording, most_points), "thinned",
        process->recording.moments.count > most_points, "report", report, "peak",
        figures_requested_peak(use));
}

static json_t *json_of_processes(struct page *page, const struct scopes *scopes) {
    counters_list weights = {0};
    VECTOR_EACH (use, page->model->processes) VECTOR_PUSH(weights, &use->totals);
    const bool *is_heavy = excerpt_choose(weights, WHOLE_TIMELINES);
    json_t *list = json_array();
    for (size_t i = 0; i < weights.count; i++)
        json_array_append_new(list, json_of_process(page, &page->model->processes.items[i],
                                                    is_heavy[i] ? SIZE_MAX : THINNED_POINTS,
                                                    add_report(page, scopes->process_models[i])));
    return list;
}

static json_t *json_of_programs(struct page *page, const struct scopes *scopes) {
    json_t *list = json_array();
    VECTOR_EACH (entry, scopes->programs) {
        const struct program_use *program = *entry;
        json_array_append_new(list,
                              json_pack("{s:s,s:o,s:o,s:o}", "program", program->key,
                                        "process_count", json_of_count(program->process_count),
                                        "weights", html_weights(&program->totals), "report",
                                        add_report(page, program->model)));
    }
    return list;
}

void render_html(FILE *out, const struct model *model, const struct view *view) {
    struct page page = {model, view, call_paths_build(model->profile), html_frames_new(model, view),
                        .reports = json_array()};
    page.stacks = html_stacks_new(model, &page.frames);
    json_decref(add_report(&page, model));
    const struct scopes scopes = scopes_build(model);
    json_t *processes = json_of_processes(&page, &scopes);
    json_t *programs = json_of_programs(&page, &scopes);
    json_decref(page.frames.string_numbers);
    const char *title = text_clipped(command_text(model->summary.main, view), LONGEST_TITLE);
    json_t *data = json_pack(
        "{s:s,s:s,s:b,s:b,s:o,s:o,s:o,s:o,s:o,s:o,s:o,s:b}", "title", title, "sort",
        weight_names[model->selection->sort], "hides_source", view->hides_source, "command_lines",
        view->shows_command_lines, "reports", page.reports, "processes", processes, "programs",
        programs, "frames", page.frames.frames, "sources", page.frames.sources, "strings",
        page.frames.strings, "stacks", html_stacks_packed(&page.stacks), "is_focused",
        model->selection->focus.count > 0);
    html_page_write(out, text_format("%s - heapshape", title), data, files);
}
