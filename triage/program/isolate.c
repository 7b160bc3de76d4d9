/* The whole module is compiled once, without optimization and with weak functions. Each step of the search
 * then compiles only the functions that are still suspected. A pass that works across functions seldom fails
 * in that way, and its module stays whole. */
#include "base/clock.h"
#include "compiler/cut/cut.h"
#include "triage/program/comparison.h"

static bool fails_with_only(const Triage *triage, const char *module, StringList names, Finding *finding,
                            Arena *arena) {
    const char *part = module_as_foreground(module, names, arena);
    Finding found =
        part ? triage_examine(triage, (Subject){.module = part}, finding->pipeline, (JudgeOptions){0}, arena)
             : (Finding){0};
    bool fails = finding_is_alike(finding, &found);
    *finding = fails ? found : *finding;
    return fails;
}

StringList program_isolate(NativeProgram *program, const Triage *triage, Finding *finding, double deadline,
                           Arena *arena) {
    const char *module = finding->subject.module;
    Error error = {.arena = arena};
    Text text = text_view(module);
    Module *parsed = module_parse("module", &text, &error);
    StringList suspects = parsed ? module_functions(parsed, arena) : (StringList){0};
    module_free(parsed);
    const char *background = module_as_background(module, arena);
    const char *object =
        background ? native_compile(program, background, NULL, program->plain, &error) : NULL;
    if (!object)
        return (StringList){0};
    NativeProgram whole = *program;
    *program = native_with_object(&whole, whole.slot, object);
    program->slot = program->objects.count;
    bool is_split = suspects.count == 1 && fails_with_only(triage, module, suspects, finding, arena);
    while (suspects.count > 1 && clock_now() < deadline) {
        StringList first = {suspects.items, suspects.count / 2, 0};
        StringList second = {suspects.items + first.count, suspects.count - first.count, 0};
        if (fails_with_only(triage, module, first, finding, arena))
            suspects = first;
        else if (fails_with_only(triage, module, second, finding, arena))
            suspects = second;
        else
            break;
        is_split = true;
    }
    *program = is_split ? *program : whole;
    return is_split ? suspects : (StringList){0};
}
