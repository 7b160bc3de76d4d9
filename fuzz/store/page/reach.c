/* The page of a corpus's reach: each pass opens to show its functions, which reach.js filters. */
#include "fuzz/reach.h"
#include "base/file.h"
#include "fuzz/store/page/parts.h"

extern const char page_reach_script[]; /* reach.js */

static void add_share(Text *text, const ReachRow *row) {
    text_printf(text, "<meter max=%zu value=%zu></meter> ", row->sites, row->reached);
    page_add_element(text, "span", row->name);
    text_printf(text, ": %zu of %zu", row->reached, row->sites);
}

static void add_filters(Text *text, const Reach *reach) {
    size_t all = 0;
    size_t missed = 0;
    size_t never = 0;
    for (size_t i = 0; i < reach->passes.count; i++) {
        ReachRows functions = reach->passes.items[i]->functions;
        all += functions.count;
        for (size_t k = 0; k < functions.count; k++) {
            missed += functions.items[k]->reached < functions.items[k]->sites;
            never += !functions.items[k]->reached;
        }
    }
    text_add(text, "<form autocomplete=off><label>Functions <select name=show>");
    page_add_option(text, "", "all", all, true);
    page_add_option(text, "missed", "with a site that never ran", missed, false);
    page_add_option(text, "never", "in which no site ever ran", never, false);
    text_add(text, "</select></label>\n<label>Words <input name=words type=search></label></form>\n"
                   "<p id=shown role=status></p>\n");
}

static void add_pass(Text *text, const ReachRow *pass) {
    text_add(text, "<details><summary>");
    add_share(text, pass);
    text_add(text, "</summary><ul>\n");
    for (size_t i = 0; i < pass->functions.count; i++) {
        text_add(text, "<li>");
        add_share(text, pass->functions.items[i]);
        text_add(text, "</li>\n");
    }
    text_add(text, "</ul></details>\n");
}

bool reach_write_page(const Reach *reach, const char *version, const char *directory, Error *error) {
    Arena *arena = error->arena;
    const char *path = file_join(arena, directory, "reach.html");
    if (page_kind_of_file(path, arena) == PAGE_OF_USER)
        return FAIL(error, "%s is not ubhunt's, so it is left as it is", path);
    const char *heading = string_format(arena, "The rewrites of LLVM %s that the corpus reaches", version);
    Text text = page_begin(PAGE_OF_CAMPAIGN, heading, arena);
    text_printf(
        &text,
        "<p>A rewrite site is a call that builds an instruction or replaces a value. Each line says how many sites "
        "ran. The corpus had %s. <a href=index.html>Back to the campaign</a></p>\n",
        string_counted(arena, reach->files, "file"));
    add_filters(&text, reach);
    for (size_t i = 0; i < reach->passes.count; i++)
        add_pass(&text, reach->passes.items[i]);
    return page_finish(&text, page_reach_script, path, error) && page_write(directory, error);
}
