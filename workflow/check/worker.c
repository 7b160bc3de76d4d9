/* A child of ubcheck. It keeps the modules of its last input, which the next task usually needs too. */
#include "base/file.h"
#include "compiler/differences.h"
#include "compiler/pipeline/pipeline.h"
#include "compiler/setup/inquiry.h"
#include "compiler/setup/llc_setups.h"
#include "compiler/setup/settle.h"
#include "workflow/check/function.h"

CheckWorker *check_worker_new(const CheckPlan *plan, Arena *arena) {
    return ARENA_COPY(arena, CheckWorker, &(CheckWorker){.plan = plan}, 1);
}

void check_add_record(const CheckPlan *plan, const CheckRecord *record, Text *reply) {
    Text text = {.arena = reply->arena};
    plan->print_record(record, &text);
    helper_add_item(reply, (char)(record->outcome + 1), text_string(&text));
}

static bool has_source_of_pair(const CheckWorker *worker, Arena *arena) {
    StringList names = module_functions(worker->modules[SOURCE], arena);
    for (size_t i = 0; i < names.count; i++) {
        const char *const *sides = worker->plan->names;
        if (string_starts_with(names.items[i], sides[SOURCE]) &&
            module_defines(worker->modules[SOURCE], string_format(arena, "%s%s", sides[TARGET],
                                                                  names.items[i] + strlen(sides[SOURCE]))))
            return true;
    }
    return false;
}

static Setups choose_setups(CheckWorker *worker, const CheckInput *input) {
    const CheckPlan *plan = worker->plan;
    Setups setups = {0};
    worker->notes = (StringList){0};
    const Optimizer *optimizer = &worker->for_file;
    const OptConfig *config = &optimizer->config;
    if (plan->pipeline)
        VEC_PUSH(&worker->arena, &setups, (Setup){plan->pipeline, .config = *config});
    if (plan->pipeline || (!config->llc && (input->paths[TARGET] || input->in_directory ||
                                            has_source_of_pair(worker, &worker->arena))))
        return setups;
    if (!config->llc)
        setups = setups_from_run_lines(optimizer, &worker->contents, &worker->notes, &worker->arena);
    if (!setups.count)
        setups = llc_setups_from_run_lines(optimizer, &worker->contents, &worker->notes, &worker->arena);
    if (!setups.count && config->llc)
        VEC_PUSH(&worker->arena, &setups, llc_usual_setups(optimizer, &worker->arena).items[0]);
    return setups;
}

static bool parse_side(CheckWorker *worker, Side side, const char *path, const Text *contents, Error *error) {
    module_free(worker->modules[side]);
    worker->modules[side] = module_parse(path, contents, error);
    return worker->modules[side] && module_verify(worker->modules[side], contents, error);
}

/* Of two files, one that names no target has the other's, since `opt` adds what its input left out. */
static bool settle_pair(CheckWorker *worker, const CheckInput *input, const Text *contents, Error *error) {
    Arena *arena = &worker->arena;
    const ModuleTarget named[] = {header_target(&contents[SOURCE], arena),
                                  header_target(&contents[TARGET], arena)};
    for (Side side = SOURCE; side < SIDES && input->paths[side]; side++) {
        ModuleTarget own = named[side];
        bool shares_triple = !*own.triple || strcmp(own.triple, named[!side].triple) == 0;
        own.triple = *own.triple ? own.triple : named[!side].triple;
        own.layout = *own.layout || !shares_triple ? own.layout : named[!side].layout;
        ModuleTarget settled = settle_target(&worker->for_file, NULL, own, arena);
        if (!settle_check(&worker->for_file, settled, error))
            return FAIL(error, "%s: %s", input->paths[side], error->message);
        if (header_is_same(settled, named[side]))
            continue;
        Text text = header_with_target(&contents[side], settled, arena);
        if (!parse_side(worker, side, input->paths[side], &text, error))
            return false;
    }
    return true;
}

static bool load(CheckWorker *worker, const CheckInput *input, Error *error) {
    if (worker->loaded == input)
        return true;
    worker->loaded = NULL;
    worker->setup = NULL;
    module_free(worker->modules[TARGET]);
    worker->modules[TARGET] = NULL;
    arena_reset(&worker->arena);
    Text contents[SIDES] = {0};
    for (Side side = SOURCE; side < SIDES && input->paths[side]; side++) {
        contents[side] = input->in_directory ? (Text){.arena = &worker->arena} : input->contents[side];
        if ((input->in_directory && !file_read_text(input->paths[side], &contents[side], error)) ||
            !parse_side(worker, side, input->paths[side], &contents[side], error))
            return false;
    }
    worker->contents = contents[SOURCE];
    worker->for_file = *worker->plan->optimizer;
    worker->for_file.config.file_triple =
        settle_file_triple(&worker->for_file, &worker->contents, &worker->arena);
    worker->setups = choose_setups(worker, input);
    if (!worker->setups.count && !settle_pair(worker, input, contents, error))
        return false;
    worker->loaded = input;
    return true;
}

/* Makes the target what that setup makes of the source. */
static bool optimize(CheckWorker *worker, const Setup *setup, Error *error) {
    if (worker->setup == setup)
        return true;
    const char *path = worker->loaded->paths[SOURCE];
    Optimizer *optimizer = &worker->optimizer;
    if (!worker->plan->pipeline || !optimizer->version) {
        optimizer_close(optimizer);
        *optimizer = optimizer_with_setup(worker->plan->optimizer, setup);
    }
    optimizer->config = setup->config;
    worker->setup = NULL;
    worker->has_culprit = ANSWER_UNDECIDED;
    /* LLVM only warns of a processor that the file's target lacks. */
    if ((setup->config.cpu || setup->config.llc_arguments.count) &&
        !pipeline_check(optimizer, setup->pipeline, error))
        return FAIL(error, "%s: %s", path, error->message);
    Text input = settle_module(optimizer, setup->pipeline, &worker->contents, &worker->arena);
    if ((input.bytes != worker->contents.bytes || worker->setups.count > 1) &&
        !parse_side(worker, SOURCE, path, &input, error))
        return false;
    /* An older opt cannot read newer bitcode, but may read its text. */
    if (module_is_bitcode(&input) &&
        optimizer_run_text(optimizer, &verify_pipeline, &input, TIMEOUT_FULL, &worker->arena).status !=
            OPT_DONE)
        input = text_view(module_print(worker->modules[SOURCE], &worker->arena));
    module_free(worker->modules[TARGET]);
    worker->optimized = optimizer_run_to_module(optimizer, setup->pipeline, &input, TIMEOUT_FULL,
                                                &worker->arena, &worker->modules[TARGET]);
    worker->was_refused = worker->optimized.status == OPT_REJECTED;
    worker->setup = worker->was_refused ? NULL : setup;
    return worker->setup ||
           FAIL(error, "%s: not accepted by LLVM %s: %s", path, optimizer->version, worker->optimized.detail);
}

static bool is_pair_file(const CheckWorker *worker) {
    return !worker->setups.count && !worker->loaded->paths[TARGET];
}

/* In a pair file, "src_x" goes with "tgt_x". NULL if `name` is not a source. */
static const char *target_name(const CheckWorker *worker, const char *name, Arena *arena) {
    const char *const *names = worker->plan->names;
    if (!is_pair_file(worker))
        return name;
    if (!string_starts_with(name, names[SOURCE]))
        return NULL;
    return string_format(arena, "%s%s", names[TARGET], name + strlen(names[SOURCE]));
}

IrCase *check_import_target(const CheckWorker *worker, const char *name, Error *error) {
    return module_import(worker->modules[is_pair_file(worker) ? SOURCE : TARGET],
                         target_name(worker, name, error->arena), "", error->arena, error);
}

/* The optimizer may specialise a function whose callers it knows, so that it is no longer right by itself. */
static bool is_checked_through_callers(const CheckWorker *worker, const char *name) {
    return !is_pair_file(worker) && module_is_internal(worker->modules[SOURCE], name) &&
           !module_takes_address(worker->modules[SOURCE], name);
}

/* The optimizer may have done away with all that took the function's address. */
static bool has_lost_its_address(const CheckWorker *worker, const char *name) {
    const Module *target = worker->modules[TARGET];
    return target && !worker->plan->functions.count && module_is_internal(worker->modules[SOURCE], name) &&
           module_defines(target, name) && module_is_internal(target, name) &&
           !module_takes_address(target, name);
}

static bool was_dropped(const CheckWorker *worker, const char *name) {
    const Module *target = worker->modules[TARGET];
    return !is_pair_file(worker) && target && module_may_drop(worker->modules[SOURCE], name) &&
           !module_defines(target, name) && !module_omits(target, name);
}

static void add_note(const CheckWorker *worker, const char *note, Text *reply) {
    helper_add_item(reply, REPLY_NOTE,
                    string_format(reply->arena, "note: %s: %s", worker->loaded->paths[SOURCE], note));
}

static void note_internal(const CheckWorker *worker, const char *name, Text *reply) {
    add_note(worker,
             string_format(reply->arena, "@%s is internal, so it is checked as part of its callers", name),
             reply);
}

static bool was_asked_for(const CheckWorker *worker, const char *name) {
    const StringList *functions = &worker->plan->functions;
    for (size_t i = 0; i < functions->count; i++)
        if (strcmp(functions->items[i] + (functions->items[i][0] == '@'), name) == 0)
            return true;

    return !functions->count && !is_checked_through_callers(worker, name);
}

bool check_choose_functions(const CheckWorker *worker, StringList *chosen, Error *error) {
    StringList names = module_functions(worker->modules[SOURCE], error->arena);
    const char *path = worker->loaded->paths[SOURCE];
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        const char *target = target_name(worker, name, error->arena);
        if (!target || !was_asked_for(worker, name))
            continue;
        const char *rest = is_pair_file(worker) ? name + strlen(worker->plan->names[SOURCE]) : "";
        if (!is_pair_file(worker) || module_defines(worker->modules[SOURCE], target))
            VEC_PUSH(error->arena, chosen, name);
        else if ((!*rest || *rest == '_') && !worker->loaded->in_directory)
            return FAIL(error, "%s: @%s has no @%s to be compared with", path, name, target);
    }
    if (chosen->count || worker->loaded->in_directory)
        return true;
    if (worker->plan->functions.count)
        return FAIL(error, "%s: nothing to check: no function is called %s", path,
                    worker->plan->functions.items[0]);
    return FAIL(
        error, "%s: nothing to check: %s", path,
        is_pair_file(worker)
            ? "it has no @src and @tgt, and no RUN line for opt or llc (to check what a pass does to it, give --passes)"
            : "it defines no external function");
}

/* A change that is in no function is not judged, but it is named. */
static void add_differences(const CheckWorker *worker, Text *reply) {
    const Setup *setup = worker->setup;
    if (!worker->modules[TARGET] || worker->plan->functions.count)
        return;
    ModuleDifferences found =
        module_differences(worker->modules[SOURCE], worker->modules[TARGET], reply->arena);
    for (size_t i = 0; i < found.count; i++)
        check_add_record(
            worker->plan,
            &(CheckRecord){worker->loaded->paths[SOURCE], found.items[i].symbol,
                           .pipeline = setup && !worker->plan->pipeline ? setup->pipeline->text : NULL,
                           .outcome = VERDICT_UNKNOWN,
                           .note =
                               string_format(reply->arena, "%s, and whether that is allowed was not checked",
                                             found.items[i].what)},
            reply);
}

static bool list_functions(CheckWorker *worker, Text *reply, Error *error) {
    for (size_t i = 0; i < worker->notes.count; i++)
        add_note(worker, worker->notes.items[i], reply);
    StringList names = {0};
    if (!check_choose_functions(worker, &names, error)) {
        worker->was_refused = worker->notes.count && !worker->setups.count; /* the passes of every RUN line */
        return false;
    }
    StringList all = module_functions(worker->modules[SOURCE], reply->arena);
    for (size_t i = 0; !worker->plan->functions.count && i < all.count; i++)
        if (is_checked_through_callers(worker, all.items[i]))
            note_internal(worker, all.items[i], reply);
    for (size_t setup = 0; !setup || setup < worker->setups.count; setup++) {
        if (worker->setups.count && !optimize(worker, &worker->setups.items[setup], error))
            return false;
        add_differences(worker, reply);
        for (size_t i = 0; i < names.count; i++) {
            if (was_dropped(worker, names.items[i]))
                helper_add_item(
                    reply, REPLY_DROPPED,
                    string_format(
                        reply->arena,
                        "note: %s: @%s was dropped, as its linkage allows; it is checked as part of its callers",
                        worker->loaded->paths[SOURCE], names.items[i]));
            else if (has_lost_its_address(worker, names.items[i]))
                note_internal(worker, names.items[i], reply);
            else
                helper_add_item(reply, REPLY_FUNCTION,
                                string_format(reply->arena, "%zu %s", setup, names.items[i]));
        }
    }
    return true;
}

static bool perform(CheckWorker *worker, CheckTask task, const char *function, Text *reply, Error *error) {
    const CheckInput *input = &worker->plan->inputs.items[task.input];
    if (!load(worker, input, error))
        return false;
    if (!*function)
        return list_functions(worker, reply, error);
    if (task.setup < worker->setups.count && !optimize(worker, &worker->setups.items[task.setup], error))
        return false;
    CheckRecord record = {
        .file = input->paths[SOURCE], .function = function, .reversed = task.reversed, .width = task.width};
    check_function(worker, &record, reply->arena);
    check_add_record(worker->plan, &record, reply);
    return true;
}

void check_worker_serve(void *state, const Text *request, Text *reply) {
    CheckTask task;
    memcpy(&task, request->bytes, sizeof task);
    Error error = {.arena = reply->arena};
    CheckWorker *worker = state;
    worker->was_refused = false;
    if (!perform(worker, task, request->bytes + sizeof task, reply, &error))
        helper_add_item(reply, worker->was_refused ? REPLY_REFUSAL : REPLY_ERROR, error.message);
}
