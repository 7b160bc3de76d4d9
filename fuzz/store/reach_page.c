/* The page of a corpus's reach: each pass opens to show its functions. */
#include "base/file.h"
#include "fuzz/reach.h"
#include "fuzz/store/directory.h"

static void add_share(Text *text, const ReachRow *row) {
    text_printf(text, "<meter max=%zu value=%zu></meter> ", row->sites, row->reached);
    text_add_markup(text, row->name);
    text_printf(text, ": %zu of %zu", row->reached, row->sites);
}

bool reach_write_page(const Reach *reach, const char *version, const char *directory, Error *error) {
    Arena *arena = error->arena;
    Text text =
        page_begin(string_format(arena, "The rewrites of LLVM %s that the corpus reaches", version), arena);
    text_printf(
        &text,
        "<p>A rewrite site is a call that builds an instruction or replaces a value. The corpus had %s. "
        "<a href=index.html>Back to the campaign</a></p>\n",
        string_counted(arena, reach->files, "file"));
    for (size_t i = 0; i < reach->passes.count; i++) {
        const ReachRow *pass = reach->passes.items[i];
        text_add(&text, "<details><summary>");
        add_share(&text, pass);
        text_add(&text, "</summary><ul>\n");
        for (size_t k = 0; k < pass->functions.count; k++) {
            text_add(&text, "<li>");
            add_share(&text, pass->functions.items[k]);
            text_add(&text, "</li>\n");
        }
        text_add(&text, "</ul></details>\n");
    }
    return file_write(file_join(arena, directory, "reach.html"), string_to_utf8(arena, text_string(&text)),
                      error) &&
           page_link_reach(directory, error);
}
