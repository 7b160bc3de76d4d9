/* What all pages share. The first bytes of a page tell it from a file of the user's. */
#include "base/file.h"
#include "fuzz/store/page/parts.h"

#include <sys/stat.h>
#include <time.h>

extern const char page_style[], page_address_script[]; /* style.css and address.js */

#define PREAMBLE                                                                            \
    "<!DOCTYPE html>\n<html lang=en>\n<meta charset=utf-8>\n<meta name=format content=1>\n" \
    "<meta name=viewport content='width=device-width'>\n"

/* Stored pages are recognised by these, so they must not change. */
static const char *const heads[] = {
    [PAGE_OF_CAMPAIGN] = PREAMBLE "<title>ubhunt</title>\n",
    [PAGE_OF_BUGS] = PREAMBLE "<title>ubhunt: bugs</title>\n",
};

static const char nothing_is_fetched[] =
    "<meta http-equiv=Content-Security-Policy "
    "content=\"default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n";

PageKind page_kind_of_file(const char *path, Arena *arena) {
    Text page = {.arena = arena};
    if (lstat(path, &(struct stat){0}) != 0)
        return PAGE_MISSING;
    if (file_is_regular(path) && file_read(path, &page, &(Error){.arena = arena}))
        for (PageKind kind = PAGE_OF_CAMPAIGN; kind <= PAGE_OF_BUGS; kind++)
            if (string_starts_with(text_string(&page), heads[kind]))
                return kind;
    return PAGE_OF_USER;
}

PageKind page_kind(const char *directory, Arena *arena) {
    return page_kind_of_file(file_join(arena, directory, "index.html"), arena);
}

void page_note_if_taken(const char *directory, StringList *notes, Arena *arena) {
    if (page_kind(directory, arena) == PAGE_OF_USER)
        VEC_PUSH(arena, notes,
                 string_format(arena, "%s is not ubhunt's, so it is left as it is; move it to get a page",
                               file_join(arena, directory, "index.html")));
}

bool page_is_of_campaign(const char *directory, Arena *arena) {
    return stats_exist(directory, arena) || page_kind(directory, arena) == PAGE_OF_CAMPAIGN;
}

void page_add_element(Text *text, const char *tag, const char *words) {
    text_printf(text, "<%s>", tag);
    text_add_markup(text, words);
    text_printf(text, "</%s>", tag);
}

void page_add_attribute(Text *text, const char *name, const char *value) {
    text_printf(text, " %s='", name);
    text_add_markup(text, value);
    text_add_char(text, '\'');
}

void page_add_link(Text *text, const char *address, const char *words) {
    text_add(text, "<a");
    page_add_attribute(text, "href", address);
    text_add_char(text, '>');
    text_add_markup(text, words);
    text_add(text, "</a>");
}

void page_add_option(Text *text, const char *value, const char *words, size_t count, bool is_selected) {
    text_add(text, "<option");
    page_add_attribute(text, "value", value);
    text_add(text, is_selected ? " selected>" : ">");
    text_add_markup(text, words);
    text_printf(text, " (%s)</option>", string_with_commas(text->arena, count));
}

const char *page_address(const char *folder, const char *name, Arena *arena) {
    Text address = text_of(arena, folder);
    text_add_url_escaped(&address, name);
    return text_string(&address);
}

Text page_begin(PageKind kind, const char *heading, Arena *arena) {
    char written[sizeof "2000-01-01 00:00:00"];
    time_t now = time(NULL);
    strftime(written, sizeof written, "%F %T", gmtime_r(&now, &(struct tm){0}));
    Text text = text_of(arena, heads[kind]);
    text_printf(&text, "%s<style>\n%s</style>\n", nothing_is_fetched, page_style);
    page_add_element(&text, "h1", heading);
    text_printf(&text, "\n<p class=note>Written on <time datetime='%sZ'>%s UTC</time>.</p>\n", written,
                written);
    return text;
}

bool page_finish(Text *text, const char *script, const char *path, Error *error) {
    text_printf(text, "<script>\n%s\n%s</script>\n", page_address_script, script);
    return file_write(path, string_to_utf8(text->arena, text_string(text)), error);
}
