#include "report/views/scopes.h"

#include <sys/param.h>

#include "report/findings/kinds.h"
#include "report/views/excerpt.h"

// With fewer than there are weights, the heaviest by the last weight could be left out.
enum { MODELLED_PROCESSES = 8, MODELLED_PROGRAMS = WEIGHT_COUNT };

static const struct model *narrow(const struct model *model, const char *program,
                                  const struct process *process) {
    struct selection *selection = NEW(struct selection);
    *selection = *model->selection;
    selection->process = program;
    selection->only_process = process;
    return kinds_judge(model->profile, selection);
}

static void gather_programs(struct scopes *scopes, const struct model *model) {
    struct table programs = {0};
    VECTOR_EACH (use, model->processes) {
        struct program_use *program =
            TABLE_GET(&programs, struct program_use, use->process->program);
        if (!program->process_count++) VECTOR_PUSH(scopes->programs, program);
        uint64_t peak = MAX(program->totals.peak_bytes, use->totals.peak_bytes);
        counters_add(&program->totals, &use->totals);
        program->totals.peak_bytes = peak;
    }
}

static void model_programs(struct scopes *scopes, const struct model *model) {
    VECTOR(struct program_use *) candidates = {0};
    counters_list weights = {0};
    VECTOR_EACH (program, scopes->programs) {
        if ((*program)->process_count == 1) continue;
        VECTOR_PUSH(candidates, *program);
        VECTOR_PUSH(weights, &(*program)->totals);
    }
    const bool *is_kept = excerpt_choose(weights, MODELLED_PROGRAMS);
    for (size_t i = 0; i < candidates.count; i++) {
        if (!is_kept[i]) continue;
        struct program_use *program = candidates.items[i];
        // The name can select more: processes outside --process PID, or one with that number.
        const struct model *part = narrow(model, program->key, NULL);
        if (part->processes.count == program->process_count) program->model = part;
    }
}

static void model_processes(struct scopes *scopes, const struct model *model) {
    counters_list weights = {0};
    VECTOR_EACH (use, model->processes) VECTOR_PUSH(weights, &use->totals);
    const bool *is_kept = excerpt_choose(weights, MODELLED_PROCESSES);
    for (size_t i = 0; i < model->processes.count; i++)
        if (is_kept[i])
            scopes->process_models[i] = narrow(model, NULL, model->processes.items[i].process);
}

struct scopes scopes_build(const struct model *model) {
    struct scopes scopes = {.process_models =
                                NEW_ARRAY(const struct model *, model->processes.count)};
    gather_programs(&scopes, model);
    if (scopes.programs.count > 1) model_programs(&scopes, model);
    if (model->processes.count > 1) model_processes(&scopes, model);
    return scopes;
}
