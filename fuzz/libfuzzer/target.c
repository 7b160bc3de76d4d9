/* ubhunt-libfuzzer: a libFuzzer target that works by itself. An input is one case, as text. It is optimized
 * by the loaded LLVM and checked; a miscompilation is explained, and aborts, so that libFuzzer keeps the
 * file.
 *
 * libFuzzer leaves alone the options that begin with two dashes, so ours do. */
#include "base/encoding.h"
#include "base/options.h"
#include "base/rng.h"
#include "compiler/llvm/libraries.h"
#include "compiler/pipeline/pipeline.h"
#include "compiler/run/batch.h"
#include "compiler/setup/inquiry.h"
#include "compiler/trace/coverage.h"
#include "fuzz/libfuzzer/counters.h"
#include "fuzz/libfuzzer/interface.h"
#include "fuzz/store/entry.h"
#include "fuzz/worker/rewrite.h"
#include "gen/gen.h"
#include "ir/edit.h"
#include "triage/judge.h"

#include <stdio.h>
#include <stdlib.h>

/* A block is armed again until it has been reached so often: libFuzzer weighs an input by its rare features,
 * and replaces it by a smaller one only if that shows them too. */
enum { RARE = 16 };
enum { MUTATION_TRIES = 8, PERCENT_FROM_GRAMMAR = 10, MOST_WARNINGS = 10 };

static const char usage[] =
    "Usage: ubhunt-libfuzzer [--options] [-libFuzzer's flags] [CORPUS_DIR... | FILE...]\n"
    "A libFuzzer target for the loaded LLVM. It stops at the first failure; ubreduce shrinks the file that it leaves.\n"
    "Its own options take two dashes and =; -help=1 lists libFuzzer's.\n";

static struct {
    Optimizer optimizer;
    Oracle oracle;
    Triage triage;
    Mutator mutator;
    const char *passes; /* NULL for each entry's own */
    bool uses_breakpoints;
    uint64_t inputs_skipped;
    uint8_t *reached; /* how often, for each block */
    Arena lasting, scratch;
} target;

static void start_coverage(Error *error) {
    CoverageTable *table = coverage_table_new(error);
    if (!table) {
        fprintf(stderr, "INFO: %s, so the feedback is which rewrites were seen\n", error->message);
        return;
    }
    target.uses_breakpoints = true;
    target.reached = ARENA_NEW(&target.lasting, uint8_t, COVERAGE_MAX_BLOCKS);
    coverage_start(table);
}

static bool set_up(OptConfig config, const char *profile, Error *error) {
    Optimizer *optimizer = &target.optimizer;
    if (!optimizer_open(optimizer, config, error->arena, error) ||
        !pipeline_check(
            optimizer,
            pipeline_named(target.passes ? target.passes : "verify", optimizer->release, error->arena),
            error))
        return false;
    optimizer_close(optimizer);
    *optimizer = optimizer_in_process(optimizer);
    target.triage = triage_new(optimizer, &target.oracle);
    target.mutator = (Mutator){gen_grammar(error->arena), gen_profile(profile, optimizer->release, error),
                               .release = optimizer->release};
    return target.mutator.profile != NULL;
}

int LLVMFuzzerInitialize(int *count, char ***words) {
    Error error = {.arena = &target.lasting};
    const char *profile = "mix";
    bool no_breakpoints = false;
    bool no_undef_inputs = false;
    bool help = false;
    bool version = false;
    const char *library = NULL;
    OptConfig config = {0};
    Option options[] = {
        {"passes", "P", "the pipeline (default: each entry's own, else instcombine)",
         .string = &target.passes},
        {"profile", "P", "what is generated and added (default: mix)", .string = &profile},
        {"libllvm", "PATH", "the LLVM to load: a library, its prefix, or a release's number",
         .string = &library},
        {"triple", "T", "the target triple", .string = &config.triple},
        {"mcpu", "C", "the target CPU", .string = &config.cpu},
        {"no-breakpoints", NULL, "for an LLVM that is built with SanitizerCoverage", .flag = &no_breakpoints},
        {"disable-undef-input", NULL, "ignore bugs that need an undef argument", .flag = &no_undef_inputs},
        {"help", NULL, "show this", .flag = &help},
        {"version", NULL, "show the version", .flag = &version},
    };
    OptionList list = {options, COUNT_OF(options), 0};
    VEC(char *) own = {0};
    for (int i = 0; i < *count; i++)
        if (!i || string_starts_with((*words)[i], "--"))
            VEC_PUSH(error.arena, &own, (*words)[i]);
    if (!options_parse(&list, false, (int)own.count, own.items, error.arena, &(StringList){0}, &error) ||
        (library && !(library = llvm_find_library(library, &error))) || !llvm_load(library, &error) ||
        !set_up(config, profile, &error)) {
        fprintf(stderr, "ubhunt-libfuzzer: %s\n", error.message);
        exit(2);
    }
    if (version) {
        printf("ubhunt-libfuzzer %s (LLVM %s)\n", UBHUNT_VERSION, target.optimizer.version);
        exit(0);
    }
    if (help) {
        Text text = text_of(error.arena, usage);
        options_describe(&list, &text);
        fputs(text_string(&text), stdout);
        exit(0);
    }
    target.triage.rules.no_undef_inputs = no_undef_inputs;
    if (!no_breakpoints)
        start_coverage(&error);
    return 0;
}

/* The pipeline that the input is for, and its case; which is NULL if it has none. */
static IrCase *read_input(const uint8_t *data, size_t size, const Pipeline **pipeline) {
    Text text = {.arena = &target.scratch};
    text_add_bytes(&text, data, size);
    bool is_text =
        encoding_decode("input", &text, &(Error){.arena = text.arena}) && !module_is_bitcode(&text);
    *pipeline = target.passes ? pipeline_parse(target.passes, text.arena)
                              : entry_header(text_string(&text), text.arena).pipeline;
    *pipeline = pipeline_for_release(*pipeline ? *pipeline : pipeline_parse("instcombine", text.arena),
                                     target.optimizer.release, text.arena);
    return is_text ? entry_case(&text, target.optimizer.release, text.arena) : NULL;
}

static void show_coverage(IrCase *subject, const Pipeline *pipeline) {
    CoverageBlocks rare = {0};
    for (bool deeper = true; deeper;) {
        CoverageBlocks blocks = coverage_take(&target.scratch);
        for (size_t i = 0; i < blocks.count; i++) {
            counters_show(blocks.items[i]);
            if (++target.reached[blocks.items[i]] < RARE)
                VEC_PUSH(&target.scratch, &rare, blocks.items[i]);
        }
        deeper = coverage_look_inside(blocks);
        if (deeper)
            batch_run_for_coverage(&target.optimizer, pipeline, (IrCases){&subject, 1, 1}, &target.scratch);
    }
    coverage_rearm(rare);
}

static _Noreturn void report(Finding *finding) {
    Text text = {.arena = &target.scratch};
    text_printf(&text, "==ubhunt== %s with -passes=%s\n", failure_name(finding->kind),
                finding->pipeline->text);
    Description description = judge_of(finding)->explain(&target.triage, finding,
                                                         (JudgeOptions){.effort = EFFORT_QUICK}, text.arena);
    text_printf(&text, "%s  %s\n", description.summary ? description.evidence : "",
                description.summary ? description.summary : description.reason);
    fputs(text_string(&text), stderr);
    abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    arena_reset(&target.scratch);
    const Pipeline *pipeline = NULL;
    IrCase *subject = read_input(data, size, &pipeline);
    if (!subject) {
        if (size > 1 && target.inputs_skipped++ < MOST_WARNINGS)
            fputs(
                "WARNING: an input is skipped: it is not the text of a function that ubhunt models. Try ubcheck on it.\n",
                stderr);
        counters_show(UINT64_MAX); /* so that libFuzzer keeps one such input, to start from */
        return 0;
    }
    OptResult result = *batch_optimize(&target.optimizer, pipeline, (IrCases){&subject, 1, 1}, TIMEOUT_FULL,
                                       &target.scratch);
    if (result.target)
        ir_tidy(result.target, IR_KEEP_UNUSED);
    Finding finding = triage_judge(&target.triage, (Subject){.ir = subject}, pipeline, result,
                                   (JudgeOptions){EFFORT_QUICK, .settles_suspicions = true}, &target.scratch);
    if (finding.kind != FAILURE_NONE)
        report(&finding);
    if (target.uses_breakpoints)
        show_coverage(subject, pipeline);
    RewriteFeatures features = result.target && !target.uses_breakpoints
                                   ? rewrite_features(subject, result.target, hash_string(pipeline->text))
                                   : (RewriteFeatures){0};
    for (size_t i = 0; i < features.count; i++)
        counters_show(features.items[i]);
    return 0;
}

/* 0 if it does not fit. */
static size_t write_input(const IrCase *subject, const Pipeline *pipeline, uint8_t *data, size_t most) {
    const char *text =
        subject ? entry_print(subject, target.optimizer.release,
                              &(EntryHeader){pipeline, .target = target.optimizer.config}, &target.scratch)
                : "";
    size_t length = strlen(text) <= most ? strlen(text) : 0;
    memcpy(data, text, length); // NOLINT(bugprone-not-null-terminated-result)
    return length;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed) {
    arena_reset(&target.scratch);
    const Pipeline *pipeline = NULL;
    Mutator mutator = target.mutator;
    IrCase *parent = read_input(data, size, &pipeline);
    mutator.donors = (IrCases){&parent, parent != NULL, 0};
    Rng rng = {seed};
    size_t length = 0;
    for (unsigned attempt = 0; attempt < MUTATION_TRIES && !length; attempt++) {
        bool mutates = parent && !rng_percent(&rng, PERCENT_FROM_GRAMMAR);
        const IrCase *next = mutates ? gen_mutant(&mutator, parent, rng_next(&rng), &target.scratch)
                                     : gen_case(mutator.grammar, mutator.profile, mutator.release,
                                                rng_next(&rng), 0, &target.scratch);
        length = write_input(next, pipeline, data, most);
    }
    return length;
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size, const uint8_t *other, size_t other_size,
                                 uint8_t *out, size_t most, unsigned seed) {
    arena_reset(&target.scratch);
    const Pipeline *pipeline = NULL;
    IrCase *donor = read_input(other, other_size, &pipeline);
    const IrCase *parent = read_input(data, size, &pipeline);
    Mutator mutator = target.mutator;
    mutator.donors = (IrCases){&donor, 1, 1};
    return parent && donor
               ? write_input(gen_crossover(&mutator, parent, seed, &target.scratch), pipeline, out, most)
               : 0;
}
