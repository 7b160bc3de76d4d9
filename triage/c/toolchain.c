/* A bug in a pass is shown for its own target if code for that can be run here, and else for this machine. */
#include "triage/c/toolchain.h"

static const double seconds_under_a_cure = 2;

static LlcOptions target_for(const Triage *triage, const Finding *finding, CSetting setting, Arena *arena) {
    if (!finding->pipeline->tool->writes_ir)
        return finding->pipeline->llc;
    const char *own =
        triage->optimizer->config.triple ? triage->optimizer->config.triple : finding->subject.ir->triple;
    const Target *target = *own ? target_of(own, arena) : NULL;
    bool is_emulated = target && target_is_emulated(target, arena);
    return (LlcOptions){2, is_emulated ? own : target_host_triple(arena), setting.cpu, .features = ""};
}

void toolchain_open(Toolchain *toolchain, const Triage *triage, const Finding *finding, BugTraits bug,
                    CSetting setting, Arena *arena) {
    const Pipeline *pipeline = finding->pipeline;
    const OptConfig *config = &triage->optimizer->config;
    *toolchain = (Toolchain){triage,
                             finding,
                             target_for(triage, finding, setting, arena),
                             .float_flags = setting.float_flags,
                             bug.needs_poison,
                             .plain = triage->optimizer};
    toolchain->clang = clang_for(triage->optimizer, &toolchain->target, setting.float_flags, arena);
    toolchain->middle_end =
        pipeline_named(string_format(arena, "O%u", toolchain->target.level), finding->release, arena);
    toolchain->without_options =
        pipeline->tool->writes_ir ? pipeline_of_passes(pipeline->passes, (StringList){0}, arena) : pipeline;
    if (config->arguments.count || config->triple || config->cpu) {
        toolchain->plain = &toolchain->plain_program;
        *toolchain->plain = optimizer_as_program(triage->optimizer);
        toolchain->plain->config.arguments = (StringList){0};
        toolchain->plain->config.triple = toolchain->plain->config.cpu = NULL;
    }
    toolchain->quick = triage_with_forks(triage, finding, arena).optimizer;
    toolchain->quick_plain = toolchain->plain == triage->optimizer ? toolchain->quick : toolchain->plain;
    Optimizer traced;
    if (!bug.cures.count ||
        !tracer_choose(&triage->lab->tracer, toolchain->plain, pipeline, &traced, &(Error){.arena = arena}))
        return;
    for (size_t i = 0; i < bug.cures.count && i < TOOLCHAIN_CURES; i++) {
        toolchain->forced_runs[i] =
            (ForcedRun){triage->lab, &bug.cures.items[i], .seconds = seconds_under_a_cure};
        toolchain->cured[toolchain->cure_count++] = lab_optimizer(&traced, &toolchain->forced_runs[i]);
    }
}
