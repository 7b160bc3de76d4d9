/* A file begins with two comments: a RUN line, and a line of JSON with the reason. */
#include "fuzz/store/unconfirmed.h"

#include "base/file.h"
#include "base/hash.h"
#include "base/json.h"
#include "compiler/setup/run_line.h"

#include <inttypes.h>

enum { UNCONFIRMED_FORMAT = 1 };

static const char *folder_in(const char *directory, Arena *arena) {
    return file_join(arena, directory, "unconfirmed");
}

/* The name comes from the contents, so that files from several campaigns can be merged. */
bool unconfirmed_add(const CampaignContext *context, const QueueItem *item, const char *why, Error *error) {
    Arena *arena = error->arena;
    const Campaign *campaign = context->campaign;
    json_t *header = json_pack("{s:i, s:s}", "format", UNCONFIRMED_FORMAT, "kind", failure_name(item->kind));
    json_put_string(header, "why", why, arena);
    json_put_string(header, "detail", item->detail, arena);
    json_put_string(header, "function", item->function, arena);
    json_put_string(header, "llvm", campaign->optimizer->version, arena);
    const char *body =
        string_format(arena, "; %s%s", json_take_text(header, JSON_COMPACT, arena), queue_module(item));
    const char *text = run_line_prepend(campaign->optimizer, item->pipeline, body, arena);
    const char *folder = folder_in(campaign->directory, arena);
    context->figures->counts[COUNT_UNCONFIRMED]++;
    return file_make_directory(folder, error) &&
           file_write(string_format(arena, "%s/%s-%012" PRIx64 ".ll", folder, failure_name(item->kind),
                                    hash_string(text) >> 16),
                      text, error);
}

UnconfirmedList unconfirmed_list(const char *directory, Arena *arena) {
    Error ignored = {.arena = arena};
    StringList paths = {0};
    UnconfirmedList list = {0};
    file_walk_modules(folder_in(directory, arena), arena, &paths, &ignored);
    for (size_t i = 0; i < paths.count; i++) {
        Text file = {.arena = arena};
        file_read(paths.items[i], &file, &ignored);
        const char *start = strstr(text_string(&file), "\n; {");
        json_t *header = start ? json_loads(start + strlen("\n; "), JSON_DISABLE_EOF_CHECK, NULL) : NULL;
        const char *why = json_get_string(header, "why", arena);
        VEC_PUSH(arena, &list, (Unconfirmed){paths.items[i], why ? why : "it gives no reason"});
        json_decref(header);
    }
    return list;
}
