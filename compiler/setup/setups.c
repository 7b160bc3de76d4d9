/* A RUN line gives a pipeline, a target and arguments. Each is tried on the optimizer, since the file may
 * have been written for another release, and with one argument that this release lacks, nothing would run. */
#include "compiler/setup/setups.h"

#include "compiler/module.h"
#include "compiler/pipeline/passes.h"
#include "compiler/pipeline/pipeline.h"
#include "compiler/setup/arguments.h"
#include "compiler/setup/inquiry.h"
#include "compiler/setup/run_line.h"

typedef struct {
    const Optimizer *optimizer;
    OptionCatalog catalog;
    StringList *notes;
    Error error; /* why the last trial failed */
} Chooser;

/* The words of a pipe, sorted by what they are for. */
typedef struct {
    const char *triple, *cpu; /* or NULL */
    StringList options;       /* each as one word */
} SortedWords;

Optimizer optimizer_with_setup(const Optimizer *optimizer, const Setup *setup) {
    Optimizer copy = optimizer_as_program(optimizer);
    copy.config = setup->config;
    copy.mode = setup->config.arguments.count ? OPT_AS_PROGRAM : optimizer->mode;
    return copy;
}

static bool optimizer_accepts(Chooser *chooser, Setup setup) {
    Optimizer trial = optimizer_with_setup(chooser->optimizer, &setup);
    bool taken = pipeline_check(&trial, setup.pipeline, &chooser->error);
    optimizer_close(&trial);
    return taken;
}

static void note_ignored(Chooser *chooser, const char *what, const char *why) {
    const char *note = string_format(chooser->error.arena, "ignoring '%s' on the RUN line: %s", what, why);
    for (size_t i = 0; i < chooser->notes->count; i++)
        if (strcmp(note, chooser->notes->items[i]) == 0)
            return;
    VEC_PUSH(chooser->error.arena, chooser->notes, note);
}

/* These say where the output goes, or belong to the pipeline. */
static bool skip_if_not_an_option(StringList words, size_t *index) {
    const char *word = words.items[*index];
    return *word != '-' || !word[strspn(word, "-")] ||
           string_in_list(word + strspn(word, "-"), "S f disable-output O0 O1 O2 O3 Os Oz") ||
           argument_value(words, index, "o") || argument_value(words, index, "passes") ||
           argument_value(words, index, "p");
}

static SortedWords sort_words(Chooser *chooser, OptPipe pipe) {
    Arena *arena = chooser->error.arena;
    SortedWords sorted = {0};
    for (const StringList *words = pipe.items; words < pipe.items + pipe.count; words++) {
        for (size_t i = 0; i < words->count; i++) {
            const char *word = words->items[i];
            const char *triple = argument_value(*words, &i, "mtriple");
            const char *cpu = triple ? NULL : argument_value(*words, &i, "mcpu");
            sorted.triple = sorted.triple ? sorted.triple : triple;
            sorted.cpu = sorted.cpu ? sorted.cpu : cpu;
            if (triple || cpu || skip_if_not_an_option(*words, &i))
                continue;
            if (i + 1 < words->count && argument_takes_value(&chooser->catalog, word))
                word = string_format(arena, "%s=%s", word, words->items[++i]);
            VEC_PUSH(arena, &sorted.options, word);
        }
    }
    return sorted;
}

static OptConfig with_target(Chooser *chooser, const SortedWords *words) {
    OptConfig own = chooser->optimizer->config;
    OptConfig config = own;
    config.triple = own.triple ? own.triple : words->triple;
    config.cpu = own.cpu ? own.cpu : words->cpu;
    if ((!words->triple && !words->cpu) ||
        optimizer_accepts(chooser, (Setup){&verify_pipeline, .config = config}))
        return config;
    note_ignored(chooser, words->triple ? words->triple : words->cpu, chooser->error.message);
    return own;
}

static const Pipeline *for_release(const Chooser *chooser, const char *passes) {
    return pipeline_named(passes, chooser->optimizer->release, chooser->error.arena);
}

/* A pass that is named as an option gets what it needs around it. In a pipeline, these must ask for that. */
static const char *as_pipeline(const char *name) {
    if (strcmp(name, "codegenprepare") == 0)
        return "require<profile-summary>,function(codegenprepare)";
    return strcmp(name, "licm") == 0 ? pass_pipeline(pass_named(name)) : name;
}

static const char *joined(StringList pipelines, Arena *arena) {
    Text text = {.arena = arena};
    for (size_t i = 0; i < pipelines.count; i++)
        text_printf(&text, "%s%s", i ? "," : "", pipelines.items[i]);
    return text_string(&text);
}

/* Before LLVM 17 any pass could be named as an option, and those of back ends still can. Takes those out of
 * the options; NULL if there are none. */
static const char *take_old_passes(Chooser *chooser, StringList *options, OptConfig config) {
    StringList passes = {0};
    size_t kept = 0;
    for (size_t i = 0; i < options->count; i++) {
        const char *name = options->items[i] + strspn(options->items[i], "-");
        const Pipeline *pass = for_release(chooser, as_pipeline(name));
        if (!strchr(name, '=') && !argument_objection(&chooser->catalog, options->items[i]) &&
            optimizer_accepts(chooser, (Setup){pass, .config = config}))
            VEC_PUSH(chooser->error.arena, &passes, pass->text);
        else
            options->items[kept++] = options->items[i];
    }
    options->count = kept;
    const char *pipeline = passes.count ? joined(passes, chooser->error.arena) : NULL;
    /* A list takes its level from its first pass. That of a module has room for every kind. */
    if (passes.count > 1 &&
        !optimizer_accepts(chooser, (Setup){for_release(chooser, pipeline), .config = config}))
        return string_format(chooser->error.arena, "module(%s)", pipeline);
    return pipeline;
}

static void take_argument(Chooser *chooser, OptConfig *config, const char *argument) {
    const char *objection = argument_objection(&chooser->catalog, argument);
    Optimizer so_far = optimizer_with_setup(chooser->optimizer, &(Setup){.config = *config});
    OptConfig extended = optimizer_with_argument(&so_far, argument, chooser->error.arena).config;
    if (objection)
        note_ignored(
            chooser, argument,
            string_format(chooser->error.arena, "%s; give it with --opt-arg, if it matters", objection));
    else if (optimizer_accepts(chooser, (Setup){&verify_pipeline, .config = extended}))
        *config = extended;
    else
        note_ignored(chooser, argument, "this opt does not take it");
}

static bool choose_setup(Chooser *chooser, OptPipe pipe, Setup *setup) {
    SortedWords words = sort_words(chooser, pipe);
    setup->config = with_target(chooser, &words);
    const char *pipeline = run_line_pipeline(pipe, chooser->error.arena);
    pipeline = pipeline ? pipeline : take_old_passes(chooser, &words.options, setup->config);
    if (!pipeline && words.options.count)
        note_ignored(chooser, words.options.items[0],
                     "the line names no pass that this opt can run with -passes");
    if (!pipeline)
        return false;
    setup->pipeline = for_release(chooser, pipeline);
    const char *objection = pipeline_objection(setup->pipeline, chooser->error.arena);
    if (objection) {
        note_ignored(chooser, pipeline, objection);
        return false;
    }
    if (!optimizer_accepts(chooser, *setup)) {
        note_ignored(chooser, pipeline, chooser->error.message);
        return false;
    }
    for (size_t i = 0; i < words.options.count; i++)
        take_argument(chooser, &setup->config, words.options.items[i]);
    return true;
}

static const char *describe(const Chooser *chooser, const Setup *setup) {
    Optimizer optimizer = optimizer_with_setup(chooser->optimizer, setup);
    return run_line_print(&optimizer, setup->pipeline, chooser->error.arena);
}

Setups setups_from_run_lines(const Optimizer *optimizer, const Text *file, StringList *notes, Arena *arena) {
    Chooser chooser = {optimizer, {.optimizer = optimizer, .arena = arena}, notes, {.arena = arena}};
    OptPipes pipes = run_lines_read(file, "opt", arena);
    Setups setups = {0};
    for (size_t i = 0; i < pipes.count; i++) {
        Setup setup;
        bool is_new = choose_setup(&chooser, pipes.items[i], &setup);
        for (size_t k = 0; is_new && k < setups.count; k++)
            is_new = strcmp(describe(&chooser, &setup), describe(&chooser, &setups.items[k])) != 0;
        if (is_new)
            VEC_PUSH(arena, &setups, setup);
    }
    return setups;
}

Setups setups_of_known_passes(const Optimizer *optimizer, const Text *file, Arena *arena) {
    Chooser chooser = {
        optimizer, {.optimizer = optimizer, .arena = arena}, &(StringList){0}, {.arena = arena}};
    OptPipes pipes = run_lines_read(file, "opt", arena);
    SortedWords words = pipes.count ? sort_words(&chooser, pipes.items[0]) : (SortedWords){0};
    OptConfig config = with_target(&chooser, &words);
    Setups setups = {0};
    StringList levels = string_split(
        arena, !module_is_bitcode(file) && strstr(text_string(file), " @main(") ? "O2 O3 O1 Os" : "", " ");
    for (size_t i = 0; i < levels.count; i++)
        VEC_PUSH(arena, &setups, (Setup){for_release(&chooser, levels.items[i]), .config = config});
    for (size_t i = 0; i < known_pass_count; i++)
        if (!strings_contain(levels, known_passes[i].name))
            VEC_PUSH(
                arena, &setups,
                (Setup){for_release(&chooser, pass_pipeline(&known_passes[i])), config, .is_unusual = true});
    return setups;
}
