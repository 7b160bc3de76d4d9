/* An item is a .ll file that begins with a comment, which holds a line of JSON. */
#include "fuzz/store/queue.h"

#include "base/file.h"
#include "base/json.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { QUEUE_FORMAT = 1 };

static const char claimed_prefix[] = ".claimed-";

bool queue_add(const CampaignContext *context, const QueueItem *item, Error *error) {
    Arena *arena = error->arena;
    json_t *header =
        json_pack("{s:i, s:I, s:I, s:I, s:I, s:s, s:b, s:b}", "format", QUEUE_FORMAT, "seed",
                  (json_int_t)item->seed, "case", (json_int_t)item->number, "arm",
                  (json_int_t)item->plan.workload, "sighting", (json_int_t)item->sighting, "kind",
                  failure_name(item->kind), "undef", item->has_undef, "solver", item->by_solver);
    json_put_number(header, "parentage", item->plan.kind);
    json_put_string(header, "form", string_format(arena, "%016" PRIx64, item->form), arena);
    json_put_string(header, "passes", item->pipeline, arena);
    json_put_string(header, "llvm", context->campaign->optimizer->version, arena);
    const char *path = string_format(arena, "%s/failure-%" PRIu64 "-%" PRIu64 ".ll", context->queue,
                                     item->seed, item->number);
    return file_write(path,
                      string_format(arena, "; %s%s", json_take_text(header, JSON_COMPACT, arena),
                                    text_string(&item->module)),
                      error);
}

bool queue_read(const char *path, QueueItem *item, Error *error) {
    Arena *arena = error->arena;
    Text file = {.arena = arena};
    if (!file_read(path, &file, error))
        return false;
    const char *line = string_first_line(arena, text_string(&file));
    json_t *header = json_read_text(path, line + strspn(line, "; "), QUEUE_FORMAT, error);
    const char *form = json_get_string(header, "form", arena);
    const char *kind = json_get_string(header, "kind", arena);
    *item = (QueueItem){
        .pipeline = json_get_string(header, "passes", arena),
        .version = json_get_string(header, "llvm", arena),
        .seed = json_get_number(header, "seed"),
        .number = json_get_number(header, "case"),
        .plan = {json_get_number(header, "arm"), .kind = (BatchKind)json_get_number(header, "parentage")},
        .form = form ? strtoull(form, NULL, 16) : 0,
        .sighting = json_get_number(header, "sighting"),
        .kind = kind ? failure_named(kind) : FAILURE_MISCOMPILE,
        .has_undef = json_is_true(json_object_get(header, "undef")),
        .by_solver = json_is_true(json_object_get(header, "solver")),
        .module = file};
    json_decref(header);
    return header &&
           (item->pipeline || FAIL(error, "%s:1: not an item of the queue: it names no passes", path));
}

const char *queue_claim(const CampaignContext *context, const char *name, Arena *arena) {
    const char *claimed = string_format(arena, "%s/%s%s", context->queue, claimed_prefix, name);
    return rename(file_join(arena, context->queue, name), claimed) == 0 ? claimed : NULL;
}

StringList queue_claims(const CampaignContext *context, Arena *arena) {
    return file_list_hidden(context->queue, claimed_prefix, arena);
}

void queue_put_back(const char *claimed, Arena *arena) {
    const char *name = file_base_name(claimed);
    rename(claimed,
           string_format(arena, "%.*s%s", (int)(name - claimed), claimed, name + strlen(claimed_prefix)));
}
