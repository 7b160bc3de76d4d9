/* Nothing is run here, so a lead may have nothing to do with the program's symptom. */
#include "triage/program/latent.h"

#include "base/clock.h"
#include "compiler/cut/cut.h"
#include "compiler/program/source_line.h"
#include "compiler/setup/inquiry.h"
#include "triage/program/handover.h"

LatentSearch latent_begin(const Triage *triage, const char *module, const Pipeline *pipeline,
                          const char *part, Arena *arena) {
    StringList symbols = source_line_symbols(part, arena);
    const char *first = symbols.count ? module_as_foreground(module, symbols, arena) : module;
    return (LatentSearch){triage, pipeline, pipeline_split(triage->optimizer, pipeline, arena),
                          .first = first, .module = first};
}

static Finding try_step(LatentSearch *search, const char *module, const Pipeline *pipeline, double deadline,
                        Arena *arena) {
    const Triage *triage = search->triage;
    Subject before = {.module = module};
    OptResult result = triage_run(triage, before, pipeline, TIMEOUT_FULL, arena);
    if (result.status != OPT_DONE || strcmp(text_string(&result.output), module) == 0)
        return (Finding){0};
    search->module = text_string(&result.output);
    search->step = (Finding){
        .subject = before, .release = triage->rules.release, .pipeline = pipeline, .result = result};
    Finding found = search->step;
    search->function = (pipeline == search->pipeline ? handover_whole_function : handover_changed_part)(
        triage, &found, deadline, arena);
    return search->function ? found : (Finding){0};
}

/* The oracle may be unsure of a wrong step until a later one has done the harm, so the whole pipeline is the
 * last step that is tried. */
Finding latent_next(LatentSearch *search, double deadline, Arena *arena) {
    Finding found = {0};
    for (; !found.kind && search->module && search->next <= search->passes.count && clock_now() < deadline;
         search->next++)
        found = search->next < search->passes.count
                    ? try_step(search, search->module,
                               pipeline_named(search->passes.items[search->next],
                                              search->triage->rules.release, arena),
                               deadline, arena)
                    : try_step(search, search->first, search->pipeline, deadline, arena);
    return found;
}
