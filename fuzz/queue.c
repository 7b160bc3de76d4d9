/* The queue is a directory of .ll files, so what waits in it survives the end of the campaign. Each begins
 * with a comment that holds a line of JSON. */
#include "base/file.h"
#include "corpus/json.h"
#include "fuzz/shared.h"
#include "ir/module.h"

#include <dirent.h>
#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

enum { QUEUE_FORMAT = 1 };

static const char *const kind_names[] = {"failure", "batch", "suspect"};

void shared_fail(Shared *shared, const char *message) {
    if (!atomic_exchange(&shared->failed, true))
        snprintf(shared->failure, sizeof shared->failure, "%s", message);
    _exit(1);
}

const char *queue_directory(const Campaign *campaign, Arena *arena) {
    return file_join(arena, campaign->directory, "queue");
}

bool queue_add(const Campaign *campaign, QueuedKind kind, uint64_t first_case, const char *pipeline,
               const char *module, Error *error) {
    Arena *arena = error->arena;
    json_t *header = json_pack("{s:i, s:I, s:I}", "format", QUEUE_FORMAT, "seed", (json_int_t)campaign->seed,
                               "case", (json_int_t)first_case);
    json_put_string(header, "passes", pipeline, arena);
    const char *path =
        string_format(arena, "%s/%s-%" PRIu64 "-%" PRIu64 ".ll", queue_directory(campaign, arena),
                      kind_names[kind], campaign->seed, first_case);
    return file_write(
        path, string_format(arena, "; %s%s", json_take_text(header, JSON_COMPACT, arena), module), error);
}

bool queue_read(const Campaign *campaign, const char *name, QueueItem *item, Error *error) {
    Arena *arena = error->arena;
    const char *path = file_join(arena, queue_directory(campaign, arena), name);
    *item = (QueueItem){.name = name, .text = {.arena = arena}};
    while (item->kind < QUEUED_SUSPECT && !string_starts_with(name, kind_names[item->kind]))
        item->kind++;
    if (!file_read(path, &item->text, error))
        return false;
    const char *line = string_first_line(arena, text_string(&item->text));
    json_t *header = json_loads(line + strspn(line, "; "), 0, NULL);
    bool known = json_get_number(header, "format") == QUEUE_FORMAT;
    item->pipeline = json_get_string(header, "passes", arena);
    item->seed = json_get_number(header, "seed");
    item->first_case = json_get_number(header, "case");
    json_decref(header);
    return (known && item->pipeline) || FAIL(error, "%s:1: not an item of the queue", path);
}

IrCases queue_cases(const QueueItem *item, Arena *arena) {
    Error error = {.arena = arena};
    IrCases cases = {0};
    IrModule *module = ir_module_parse(item->name, &item->text, &error);
    StringList names = module ? ir_module_functions(module, arena) : (StringList){0};
    for (size_t i = 0; i < names.count; i++) {
        IrCase *subject =
            ir_module_is_internal(module, names.items[i])
                ? NULL
                : ir_import(module, names.items[i], opt_batch_suffix(names.items[i]), arena, &error);
        if (subject) {
            ir_entry(subject)->name = "f";
            VEC_PUSH(arena, &cases, subject);
        }
    }
    ir_module_free(module);
    return cases;
}

void queue_release_claims(const Campaign *campaign, bool to_retry, Arena *arena) {
    const char *directory = queue_directory(campaign, arena);
    DIR *stream = opendir(directory);
    for (const struct dirent *entry; stream && (entry = readdir(stream));)
        if (string_starts_with(entry->d_name, QUEUE_CLAIMED))
            rename(file_join(arena, directory, entry->d_name),
                   string_format(arena, "%s/%s%s", directory, to_retry ? "" : ".failed-",
                                 entry->d_name + strlen(QUEUE_CLAIMED)));
    if (stream)
        closedir(stream);
}
