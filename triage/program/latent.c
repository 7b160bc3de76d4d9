/* Nothing is run here, so a lead may have nothing to do with the program's symptom. */
#include "triage/program/latent.h"

#include "base/clock.h"
#include "compiler/cut/cut.h"
#include "compiler/program/source_line.h"
#include "compiler/setup/inquiry.h"
#include "triage/handover.h"

LatentSearch latent_begin(const Triage *triage, const char *module, const Pipeline *pipeline,
                          const char *part, Arena *arena) {
    StringList symbols = source_line_symbols(part, arena);
    return (LatentSearch){triage, pipeline_split(triage->optimizer, pipeline, arena),
                          .module = symbols.count ? module_as_foreground(module, symbols, arena) : module};
}

Finding latent_next(LatentSearch *search, double deadline, Arena *arena) {
    const Triage *triage = search->triage;
    while (search->module && search->next < search->passes.count && clock_now() < deadline) {
        const Pipeline *pass =
            pipeline_named(search->passes.items[search->next++], triage->rules.release, arena);
        Subject before = {.module = search->module};
        OptResult result = triage_run(triage, before, pass, TIMEOUT_FULL, arena);
        if (result.status != OPT_DONE || strcmp(text_string(&result.output), before.module) == 0)
            continue;
        search->module = text_string(&result.output);
        search->step = (Finding){
            .subject = before, .release = triage->rules.release, .pipeline = pass, .result = result};
        Finding found = search->step;
        search->function = handover_changed_part(triage, &found, deadline, arena);
        if (search->function)
            return found;
    }
    return (Finding){0};
}
