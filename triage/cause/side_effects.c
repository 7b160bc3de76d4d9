/* Measures how much else a cure changes. Outputs are compared as text, function by function, so that it works
 * for assembly too. */
#include "triage/cause/side_effects.h"

#include "base/hash.h"
#include "compiler/pipeline/passes.h"
#include "compiler/run/batch.h"
#include "gen/gen.h"
#include "ir/edit.h"
#include "ir/verify.h"

#include <stdlib.h>

/* A tool that is slower gets fewer. */
enum { GENERATED = 400, NEAR_MISSES = 48 };

static const GenProfile *profile_for(const char *pass, size_t number, unsigned release, Arena *arena) {
    enum { MOST_PROFILES = 3 };
    const Pass *known = pass_named(pass);
    size_t count = 0;
    while (known && count < MOST_PROFILES && known->profiles[count].name)
        count++;
    Error error = {.arena = arena};
    const GenProfile *profile =
        count ? gen_profile(known->profiles[number % count].name, release, &error) : NULL;
    return profile ? profile : gen_profile("mix", release, &error);
}

static void give_target(IrCase *subject, const IrCase *model) {
    subject->triple = model->triple;
    subject->layout_text = model->layout_text;
    for (size_t f = 0; f < subject->functions.count; f++)
        if (subject->functions.items[f]->blocks.count)
            subject->functions.items[f]->effects.hints = ir_entry(model)->effects.hints;
}

static IrCases generate(const Grammar *grammar, const Finding *finding, const char *pass, Arena *arena) {
    const IrCase *model = finding->subject.ir;
    IrCases cases = {0};
    while ((double)cases.count * finding->pipeline->tool->slowness < (double)GENERATED) {
        IrCase *subject = gen_case_for(model ? &model->layout : &ir_default_layout, grammar,
                                       profile_for(pass, cases.count, finding->release, arena),
                                       finding->release, 1, cases.count, arena);
        if (model)
            give_target(subject, model);
        VEC_PUSH(arena, &cases, subject);
    }
    return cases;
}

static IrCases mutate(const Grammar *grammar, const Finding *finding, const char *pass, Arena *arena) {
    IrCases cases = {0};
    IrCase *parent = finding->subject.ir ? ir_copy(finding->subject.ir, arena) : NULL;
    if (!parent || finding->kind == FAILURE_HANG)
        return cases;
    ir_forget_names(parent);
    ir_tidy(parent, IR_DROP_UNUSED);
    if (!ir_verify(parent, finding->release, &(Error){.arena = arena}))
        return cases;
    Mutator mutator = {grammar, profile_for(pass, 0, finding->release, arena), finding->release,
                       .stays_near = true};
    size_t wanted = finding->pipeline->tool->writes_ir ? NEAR_MISSES : NEAR_MISSES / 2;
    for (uint64_t seed = 0; seed < 2 * wanted && cases.count < wanted; seed++) {
        IrCase *mutant = gen_mutant(&mutator, parent, seed, arena);
        if (mutant)
            VEC_PUSH(arena, &cases, mutant);
    }
    return cases;
}

/* The numbers of attribute groups and of metadata shift with what comes before. */
static uint64_t hash_without_numbering(const char *line) {
    const char *marks = *line != '#' && !strchr(line, '\t') ? "!#" : "!";
    uint64_t hash = 0;
    while (*line) {
        size_t length = strcspn(line, marks);
        length += line[length] != '\0';
        hash = hash_combine(hash, hash_words(line, length));
        line += length;
        line += strspn(line, "0123456789");
    }
    return hash;
}

/* A function's text begins with the line that defines it, or makes it global. */
static uint64_t *hash_functions(const Text *output, size_t count, Arena *arena) {
    uint64_t *hashes = ARENA_NEW(arena, uint64_t, count);
    size_t current = count;
    StringList lines = string_split(arena, text_string(output), "\n");
    for (size_t i = 0; i < lines.count; i++) {
        const char *line = lines.items[i] + strspn(lines.items[i], " \t");
        const char *name = strstr(line, BATCH_ENTRY_PREFIX);
        if (string_starts_with(line, "define ") || string_starts_with(line, ".globl"))
            current = name ? strtoul(name + strlen(BATCH_ENTRY_PREFIX), NULL, 10) : current;
        else if (string_starts_with(line, "declare ") || string_starts_with(line, "attributes "))
            current = count;
        if (current < count && *line && *line != ';')
            hashes[current] = hash_combine(hashes[current], hash_without_numbering(line));
    }
    return hashes;
}

/* NULL if LLVM fails on them. */
static uint64_t *outputs_under(const FunctionSet *sample, Experiment *experiment, const Pipeline *pipeline,
                               const Cure *cure, Arena *arena) {
    experiment->forced.cure = cure;
    OptResult result =
        optimizer_run_text(&experiment->optimizer, pipeline, &sample->module, TIMEOUT_SHORT, arena);
    return result.status == OPT_DONE ? hash_functions(&result.output, sample->count, arena) : NULL;
}

/* A loop pass that only puts a loop into its usual form has left it alone. */
static void run_unforced(FunctionSet *sample, Experiment *experiment) {
    static const char *const idle_pipelines[] = {"verify", "function(loop-simplify,lcssa)"};
    Arena *arena = experiment->arena;
    const Pipeline *pipeline = experiment->finding->pipeline;
    sample->outputs = outputs_under(sample, experiment, pipeline, NULL, arena);
    sample->count = sample->outputs ? sample->count : 0;
    sample->is_idle = ARENA_NEW(arena, bool, sample->count);
    for (size_t k = 0; sample->count && pipeline->tool->writes_ir && k < COUNT_OF(idle_pipelines); k++) {
        const uint64_t *idle =
            outputs_under(sample, experiment, pipeline_parse(idle_pipelines[k], arena), NULL, arena);
        for (size_t i = 0; idle && i < sample->count; i++)
            sample->is_idle[i] |= idle[i] == sample->outputs[i];
    }
}

/* Those on which LLVM crashes, or which the evaluator cannot settle, are left out. */
static void add_near_misses(Controls *controls, Experiment *experiment, IrCases mutants) {
    Arena *arena = experiment->arena;
    const Finding *finding = experiment->finding;
    const Triage *triage = &experiment->triage;
    Subjects subjects = {0};
    for (size_t i = 0; i < mutants.count; i++)
        VEC_PUSH(arena, &subjects, (Subject){.ir = mutants.items[i]});
    experiment->forced.cure = NULL;
    const OptResult *results =
        subjects.count ? triage->run(triage, finding->pipeline, subjects, TIMEOUT_SHORT, arena) : NULL;
    JudgeOptions options = {EFFORT_QUICK, .no_undef_inputs = finding->needs_undef == ANSWER_NO,
                            .hint = finding};
    bool *fails = ARENA_NEW(arena, bool, mutants.count);
    IrCases kept = {0};
    IrCases passing = {0};
    for (size_t i = 0; i < subjects.count; i++) {
        Finding judged =
            triage_judge(triage, subjects.items[i], finding->pipeline, results[i], options, arena);
        if (results[i].status != OPT_DONE || judged.verdict.suspicious)
            continue;
        fails[kept.count] = judged.kind;
        VEC_PUSH(arena, &kept, mutants.items[i]);
        if (!judged.kind)
            VEC_PUSH(arena, &passing, mutants.items[i]);
    }
    controls->passing = batch_print(passing, finding->release, arena);
    if (kept.count > 1)
        controls->near_misses =
            (FunctionSet){batch_print(kept, finding->release, arena), kept.count, .fails = fails};
}

Controls controls_for(Experiment *experiment, const char *pass) {
    Arena *arena = experiment->arena;
    const Grammar *grammar = gen_grammar(arena);
    Controls controls = {0};
    IrCases generated = generate(grammar, experiment->finding, pass, arena);
    size_t size = generated.count / GENERATED_SAMPLES;
    for (size_t i = 0; i < GENERATED_SAMPLES; i++)
        controls.generated[i] = (FunctionSet){batch_print((IrCases){generated.items + (i * size), size, 0},
                                                          experiment->finding->release, arena),
                                              .count = size};
    add_near_misses(&controls, experiment, mutate(grammar, experiment->finding, pass, arena));
    return controls;
}

SideEffects sample_under(FunctionSet *sample, Experiment *experiment, const Cure *cure) {
    if (sample->count && !sample->outputs)
        run_unforced(sample, experiment);
    Arena scratch = {0};
    const uint64_t *outputs =
        sample->count ? outputs_under(sample, experiment, experiment->finding->pipeline, cure, &scratch)
                      : NULL;
    SideEffects effects = {0};
    for (size_t i = 0; i < sample->count; i++) {
        bool differs = !outputs || outputs[i] != sample->outputs[i];
        if (sample->fails && sample->fails[i]) {
            effects.failing++;
            effects.missed += !differs;
        } else if (differs || !sample->is_idle[i]) {
            effects.changed++;
            effects.disturbed += differs;
        }
    }
    arena_free(&scratch);
    return effects;
}

/* Where the pass changes few generated functions, the near misses must show that it still does some work. */
static bool are_spared(Controls *controls, Experiment *experiment, const Cure *cure) {
    enum { ENOUGH = 100, TOO_FEW = 8, FOR_EACH_DISTURBED = 13 };
    SideEffects sum = {0};
    for (FunctionSet *sample = controls->generated;
         sample < controls->generated + GENERATED_SAMPLES && sum.changed < ENOUGH; sample++) {
        SideEffects effects = sample_under(sample, experiment, cure);
        sum.changed += effects.changed;
        sum.disturbed += effects.disturbed;
    }
    if (sum.disturbed * FOR_EACH_DISTURBED > sum.changed)
        return false;
    SideEffects near =
        sum.changed < TOO_FEW ? sample_under(&controls->near_misses, experiment, cure) : (SideEffects){0};
    return sum.changed + near.changed - near.disturbed >= TOO_FEW;
}

bool controls_are_spared(Controls *controls, Experiment *experiment, const Cure *cure) {
    static bool answers[] = {false, true};
    uint64_t key = hash_combine(hash_combine(hash_string(cure->symbol), cure->offset), cure->is_taken);
    bool *answer = map_get(&controls->answers, key);
    if (!answer) {
        answer = &answers[are_spared(controls, experiment, cure)];
        map_put(&controls->answers, experiment->arena, key, answer);
    }
    return *answer;
}
