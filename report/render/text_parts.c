#include "report/render/text_parts.h"

#include <sys/param.h>

#include "report/findings/wording.h"
#include "report/model/callsites.h"
#include "report/model/roles.h"

enum {
    LABEL_WIDTH = 9,
    TEXT_COLUMN = LABEL_WIDTH + 4,
    LAST_COLUMN = 120,
    SHORTEST_ASIDE = 20,
    DEFAULT_TOP = 8,
    SHOWN_STACKS = 3,
    SHOWN_FRAMES = 24,
    COUNT_WIDTH = 13,
    BYTES_WIDTH = 9,
    CALLSITE_COLUMN = COUNT_WIDTH + (WEIGHT_COUNT - 1) * BYTES_WIDTH + 2,
};

void text_put_label(struct terminal *terminal, const char *label) {
    terminal_put(terminal, STYLE_DIM, "  %-*s  ", LABEL_WIDTH, label);
}

void text_put_source(struct terminal *terminal, const struct view *view, int indent,
                     const struct location *location) {
    if (!location->source || view->hides_source) return;
    terminal_put(terminal, STYLE_PLAIN, "%*s", indent, "");
    terminal_put(terminal, STYLE_DIM, "%s", text_clipped(location->source, LAST_COLUMN - indent));
    terminal_end_line(terminal);
}

void text_put_notices(struct terminal *terminal, notice_list notices) {
    if (notices.count) terminal_end_line(terminal);
    VECTOR_EACH (notice, notices) {
        terminal_put(terminal, notice->kind == NOTICE_REMARK ? STYLE_NOTE : STYLE_BAD, "notice: ");
        terminal_wrap(terminal, STYLE_PLAIN, "%s", notice->text);
    }
}

void text_put_headline(struct terminal *terminal, const struct finding *finding) {
    terminal_put(terminal, finding->is_warning ? STYLE_WARNING : STYLE_NOTE, "%s[%s]",
                 finding_severity(finding), finding->kind->name);
    terminal_put(terminal, STYLE_BOLD, ": %s", finding->headline);
    terminal_end_line(terminal);
}

void text_put_finding(struct terminal *terminal, const struct view *view,
                      const struct finding *finding) {
    text_put_headline(terminal, finding);
    VECTOR_EACH (row, finding->rows) {
        text_put_label(terminal, row->label);
        terminal_wrap(terminal, STYLE_PLAIN, "%s", row->text);
        if (row->group) text_put_source(terminal, view, TEXT_COLUMN + 2, row->group->location);
    }
    if (!finding->advice) return;
    text_put_label(terminal, "fix");
    terminal_wrap(terminal, STYLE_PLAIN, "%s", finding->advice);
    text_put_label(terminal, "");
    terminal_wrap(terminal, STYLE_GOOD, "%s", finding->gain);
}

static void put_cells(struct terminal *terminal, const struct counters *counters,
                      enum style style) {
    terminal_put(terminal, style, "%*s", COUNT_WIDTH, text_count(counters->allocations));
    for (enum weight weight = WEIGHT_BYTES; weight < WEIGHT_COUNT; weight++) {
        uint64_t bytes = counters_weight(counters, weight);
        terminal_put(terminal, style, "%*s", BYTES_WIDTH, bytes ? text_bytes(bytes) : "-");
    }
    terminal_put(terminal, STYLE_PLAIN, "  ");
}

static void put_stack(struct terminal *terminal, const struct model *model,
                      const struct stack_use *use) {
    uint64_t weight = counters_weight(&use->counters, model->selection->sort);
    terminal_put(
        terminal, STYLE_PLAIN, "      stack with %s",
        model->selection->sort == WEIGHT_ALLOCATIONS
            ? text_counted(weight, "allocation")
            : text_format("%s %s", text_bytes(weight), weight_names[model->selection->sort]));
    terminal_end_line(terminal);
    struct stack_cursor cursor = {use->stack->leaf, 0};
    size_t depth = 0;
    for (const struct location *location; (location = stack_cursor_next(&cursor));) {
        bool is_marker = !location->frame->key.place;
        if (++depth > SHOWN_FRAMES && !is_marker) continue;
        terminal_put(terminal, role_stands_out(location, model) ? STYLE_PLAIN : STYLE_DIM,
                     "        %s%s", location_text(location), cursor.inlined ? " (inlined)" : "");
        terminal_end_line(terminal);
    }
    if (depth <= SHOWN_FRAMES) return;
    terminal_put(terminal, STYLE_DIM, "        ... %s in all; --format json --stacks has each",
                 text_counted(depth, "frame"));
    terminal_end_line(terminal);
}

static void put_callsite(struct terminal *terminal, const struct model *model,
                         const struct view *view, const struct callsite *callsite) {
    put_cells(terminal, &callsite->counters, STYLE_PLAIN);
    terminal_put(terminal, STYLE_PLAIN, "%s", location_text(callsite->location));
    const struct location *other = callsite->inside ? callsite->inside : callsite->caller;
    int room = LAST_COLUMN - CALLSITE_COLUMN - (int)strlen(location_text(callsite->location));
    if (other && room >= SHORTEST_ASIDE)
        terminal_put(terminal, STYLE_DIM, "%s",
                     text_clipped(text_format(", %s %s", callsite->inside ? "inside" : "called by",
                                              location_text(other)),
                                  room));
    terminal_end_line(terminal);
    text_put_source(terminal, view, CALLSITE_COLUMN + 2, callsite->location);
    if (!view->shows_stacks) return;
    for (size_t i = 0; i < MIN(callsite->stacks.count, SHOWN_STACKS); i++)
        put_stack(terminal, model, callsite->stacks.items[i]);
    if (callsite->stacks.count > SHOWN_STACKS) {
        terminal_put(terminal, STYLE_DIM, "      and %s",
                     text_counted(callsite->stacks.count - SHOWN_STACKS, "more stack"));
        terminal_end_line(terminal);
    }
    terminal_end_line(terminal);
}

void text_put_callsites(struct terminal *terminal, const struct model *model,
                        const struct view *view, const struct layer_use *layer) {
    for (enum weight weight = 0; weight < WEIGHT_COUNT; weight++)
        terminal_put(terminal, weight == model->selection->sort ? STYLE_BOLD : STYLE_DIM, "%*s",
                     weight ? BYTES_WIDTH : COUNT_WIDTH, weight_names[weight]);
    terminal_put(terminal, STYLE_DIM, "  callsite");
    terminal_end_line(terminal);
    size_t shown = MIN(layer->callsites.count, view->top ? view->top : DEFAULT_TOP);
    for (size_t i = 0; i < shown; i++)
        put_callsite(terminal, model, view, layer->callsites.items[i]);
    if (shown == layer->callsites.count) return;
    struct counters rest = model_sum_from(layer, shown);
    put_cells(terminal, &rest, STYLE_DIM);
    terminal_put(terminal, STYLE_DIM, "%s",
                 text_counted(layer->callsites.count - shown, "more callsite"));
    terminal_end_line(terminal);
}
