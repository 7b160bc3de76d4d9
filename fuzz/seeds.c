/* Files are read in a child, since LLVM may abort on a damaged one. It answers with records: a letter for the
 * kind, the text, and a NUL. */
#include "fuzz/seeds.h"

#include "base/file.h"
#include "base/hash.h"
#include "base/helper.h"
#include "compiler/cases.h"
#include "compiler/pipeline/pipeline.h"
#include "compiler/setup/arguments.h"
#include "compiler/setup/run_line.h"
#include "compiler/setup/settle.h"
#include "fuzz/store/entry.h"
#include "ir/print.h"
#include "oracle/support.h"

#include <stdlib.h>

enum {
    RECORD_PIPELINE = 'p',
    RECORD_SEED = 's',
    RECORD_SKETCH = 'k',
    RECORD_REFUSAL = 'r',
    RECORD_BAD_FILE = 'b'
};
enum { CALLEE_INSTRUCTIONS = 200, SECONDS_FOR_A_FILE = 120 };

/* Without the names and numbers that would make each cause a new one. */
static const char *general_reason(const char *message, Arena *arena) {
    Text cause = {.arena = arena};
    message = *message == '@' && strstr(message, ": ") ? strstr(message, ": ") + 2 : message;
    for (const char *at = message; *at && *at != '('; at++) {
        text_add_char(&cause, *at);
        if (*at == '@' && !strstr(message, "library")) {
            text_add(&cause, "...");
            at += strcspn(at, " ,") - 1;
        }
    }
    return text_string(&cause);
}

static bool is_fit_to_mutate(void *state, IrCase *imported, Error *why) {
    unsigned release = ((const SeedUse *)state)->release;
    return entry_prepare(imported, release, why) &&
           (strlen(ir_print(imported, release, why->arena)) < ENTRY_BYTES ||
            FAIL(why, "more than %d bytes of text", ENTRY_BYTES));
}

static void serve_file(void *state, const Text *path, Text *reply) {
    const SeedUse *use = state;
    Arena *arena = reply->arena;
    Error error = {.arena = arena};
    Text contents = {.arena = arena};
    CaseRequest request = {text_string(path),
                           READ_EVERY_FUNCTION,
                           .verifies = true,
                           .callee_instructions = CALLEE_INSTRUCTIONS,
                           .accepts = is_fit_to_mutate,
                           .state = state,
                           .sketch_filter = oracle_supports_value};
    ImportedModule imported;
    bool is_read = file_read_text(request.name, &contents, &error);
    Text settled = is_read ? settle_module(use->optimizer, use->pipeline, &contents, arena) : contents;
    if (!is_read || !cases_read(&settled, request, &imported, &error)) {
        helper_add_item(reply, RECORD_BAD_FILE, error.message);
        return;
    }
    OptPipes pipes = run_lines_read(&contents, "opt", arena);
    const Pipeline *pipeline = NULL;
    for (size_t i = 0; i < pipes.count && !pipeline; i++)
        pipeline = pipeline_parse(run_line_pipeline(pipes.items[i], arena), arena);
    if (pipeline && !pipeline_objection(pipeline, arena))
        helper_add_item(reply, RECORD_PIPELINE, pipeline->text);
    for (size_t i = 0; i < imported.functions.count; i++) {
        const ImportedFunction *function = &imported.functions.items[i];
        if (function->exact)
            helper_add_item(reply, RECORD_SEED, ir_print(function->exact, use->release, arena));
        else
            helper_add_item(reply, RECORD_REFUSAL, general_reason(function->refusal, arena));
        if (function->sketch)
            helper_add_item(reply, RECORD_SKETCH, ir_print(function->sketch, use->release, arena));
    }
}

static void count_refusal(Seeds *seeds, const char *cause, Arena *arena) {
    size_t index = 0;
    while (index < seeds->refusals.count && strcmp(seeds->refusals.items[index].cause, cause) != 0)
        index++;
    if (index == seeds->refusals.count)
        VEC_PUSH(arena, &seeds->refusals, (Refusal){arena_string(arena, cause), 0});
    seeds->refusals.items[index].count++;
}

static uint64_t hash_target(const char *text, Arena *arena) {
    const char *end = text;
    while (string_starts_with(end, "target "))
        end = strchr(end, '\n') + 1;
    return hash_string(arena_substring(arena, text, (size_t)(end - text)));
}

/* False, and why, if the file as a whole is bad. */
static bool load_file(Helper *helper, const char *path, Seeds *seeds, Error *error) {
    Arena scratch = {0};
    Text request = text_of(&scratch, path);
    ProcessResult answer = {.code = 1};
    if (helper_send(helper, &request, SECONDS_FOR_A_FILE, error))
        helper_receive(helper, &scratch, &answer);
    bool read = process_succeeded(&answer) ||
                FAIL(error, "%s: LLVM cannot read it (%s)", path, process_describe_end(&answer, &scratch));
    const Pipeline *pipeline = NULL;
    for (size_t at = 0; read && at < answer.output.length; at += strlen(answer.output.bytes + at) + 1) {
        char kind = answer.output.bytes[at];
        const char *text = answer.output.bytes + at + 1;
        if (kind == RECORD_BAD_FILE)
            read = FAIL(error, "%s", text);
        else if (kind == RECORD_PIPELINE)
            pipeline = pipeline_parse(text, error->arena);
        else if (kind == RECORD_REFUSAL)
            count_refusal(seeds, text, error->arena);
        else
            VEC_PUSH(error->arena, &seeds->items,
                     (Seed){pipeline, arena_string(error->arena, text), hash_target(text, &scratch)});
        seeds->sketches += kind == RECORD_SKETCH;
    }
    arena_free(&scratch);
    return read;
}

static bool load_path(Helper *helper, const char *path, Seeds *seeds, Error *error) {
    StringList files = {0};
    if (!file_is_directory(path))
        return load_file(helper, path, seeds, error);
    if (!file_walk_modules(path, error->arena, &files, error))
        return false;
    for (size_t i = 0; i < files.count; i++)
        if (!load_file(helper, files.items[i], seeds, error)) {
            count_refusal(seeds, "a file that is not valid IR", error->arena);
            VEC_PUSH(error->arena, &seeds->bad_files, error->message);
        }
    return true;
}

static int compare_seeds(const void *one, const void *other) {
    const Seed *first = one;
    const Seed *second = other;
    int by_pipeline =
        strcmp(first->pipeline ? first->pipeline->text : "", second->pipeline ? second->pipeline->text : "");
    int by_target = (first->target > second->target) - (first->target < second->target);
    if (by_pipeline || by_target)
        return by_pipeline ? by_pipeline : by_target;
    return strcmp(first->text, second->text);
}

static int compare_refusals(const void *one, const void *other) {
    const Refusal *first = one;
    const Refusal *second = other;
    return first->count != second->count ? (first->count < second->count) - (first->count > second->count)
                                         : strcmp(first->cause, second->cause);
}

bool seeds_load(StringList paths, SeedUse use, Seeds *seeds, Error *error) {
    Helper helper = {.function = serve_file, .state = &use, .megabytes = OPT_MEGABYTES};
    bool fine = true;
    for (size_t i = 0; fine && i < paths.count; i++)
        fine = load_path(&helper, paths.items[i], seeds, error);
    helper_stop(&helper);
    if (seeds->refusals.count)
        qsort(seeds->refusals.items, seeds->refusals.count, sizeof(Refusal), compare_refusals);
    if (seeds->items.count)
        qsort(seeds->items.items, seeds->items.count, sizeof(Seed), compare_seeds);
    return fine && (seeds->items.count || !paths.count ||
                    FAIL(error, "%s: no function there can serve as a seed%s%s", paths.items[0],
                         seeds->refusals.count ? ", for " : "",
                         seeds->refusals.count ? seeds->refusals.items[0].cause : ""));
}
