/* The table of bugs. A bug's title unfolds into the rewrite as a diff. */
#include "fuzz/store/directory.h"

#include "base/file.h"
#include "base/json.h"
#include "report/record.h"

enum { MOST_LINES_COMPARED = 200 };

static void add_line(Text *text, const char *tag, const char *sign, const char *line) {
    page_add_element(text, tag, string_format(text->arena, "%s%s\n", sign, line));
}

/* The lines that stay are a longest common subsequence. */
static void add_diff(Text *text, StringList old, StringList new) {
    size_t width = new.count + 1;
    unsigned *common = ARENA_NEW(text->arena, unsigned, (old.count + 1) * width);
    for (size_t i = old.count; i--;) {
        for (size_t k = new.count; k--;) {
            unsigned *cell = &common[(i * width) + k];
            *cell = cell[1] > cell[width] ? cell[1] : cell[width];
            *cell = strcmp(old.items[i], new.items[k]) == 0 ? 1 + cell[width + 1] : *cell;
        }
    }
    for (size_t i = 0, k = 0; i < old.count || k < new.count;) {
        if (i < old.count && k < new.count && strcmp(old.items[i], new.items[k]) == 0) {
            add_line(text, "span", " ", old.items[i++]);
            k++;
        } else if (k == new.count ||
                   (i < old.count && common[((i + 1) * width) + k] >= common[(i * width) + k + 1])) {
            add_line(text, "del", "-", old.items[i++]);
        } else {
            add_line(text, "ins", "+", new.items[k++]);
        }
    }
}

/* Both sides get the name @f, so that their first lines compare equal. */
static StringList lines_of_side(const char *pair, const char *side, Arena *arena) {
    StringList lines = lit_lines_of_function(pair, side, arena);
    if (!lines.count)
        return lines;
    const char *name = strstr(lines.items[0], string_format(arena, "@%s(", side));
    lines.items[0] = string_format(arena, "%.*s@f%s", (int)(name - lines.items[0]), lines.items[0],
                                   name + 1 + strlen(side));
    VEC_PUSH(arena, &lines, "}");
    lines.count = lines.count < MOST_LINES_COMPARED ? lines.count : MOST_LINES_COMPARED;
    return lines;
}

/* Empty if it cannot be read. */
static const char *file_of(const BugRecord *bug, const char *name, Arena *arena) {
    Text file;
    store_read_file(bug, name, &file, &(Error){.arena = arena});
    return text_string(&file);
}

static void add_details(Text *text, const BugRecord *bug) {
    Arena *arena = text->arena;
    json_t *record = record_read(bug->directory, &(Error){.arena = arena});
    const char *summary = json_get_string(json_object_get(record, "counterexample"), "summary", arena);
    summary = summary ? summary : json_get_string(record, "reason", arena);
    json_decref(record);
    text_add(text, "<td><details>");
    page_add_element(text, "summary", bug->title);
    page_add_element(text, "p", summary ? summary : "");
    text_add(text, "<pre>");
    const char *pair = file_of(bug, "pair.ll", arena);
    if (*pair)
        add_diff(text, lines_of_side(pair, "src", arena), lines_of_side(pair, "tgt", arena));
    else
        text_add_markup(text, file_of(bug, "reduced.ll", arena));
    text_add(text, "</pre>");
    Text facts = {.arena = arena};
    text_printf(&facts, "-passes=%s · %s · in", bug->pipeline,
                string_counted(arena, 1 + bug->variants.count, "shape"));
    for (size_t i = 0; i < bug->releases.count; i++)
        if (bug->releases.items[i].presence == PRESENCE_AFFECTED)
            text_printf(&facts, " %s", bug->releases.items[i].version);
    page_add_element(text, "small", text_string(&facts));
    text_add(text, "</details></td>");
}

static void add_row(Text *text, const BugRecord *bug) {
    Arena *arena = text->arena;
    const char *status = store_describe_status(bug, arena);
    text_printf(text, "<tr id=%s><td data-order=%u>%s</td>", bug->id, bug->severity,
                severity_name(bug->severity));
    add_details(text, bug);
    page_add_element(text, "td", bug->pass);
    page_add_element(text, "td", string_format(arena, "%lu", (unsigned long)bug->hits));
    page_add_element(text, "td", status ? status : "open");
    text_add(text, "<td><a href='bugs/");
    text_add_url_escaped(text, file_base_name(bug->directory));
    text_printf(text, "/report.md'>%s</a></td><td><button>Copy report</button><template>",
                bug->id); /* an ID needs no escaping */
    text_add_markup(text, file_of(bug, "report.md", arena));
    text_add(text, "</template></td></tr>\n");
}

void page_add_table(Text *text, BugRecords bugs) {
    static const char *const columns[] = {"Severity", "Bug", "Pass", "Hits", "Status", "ID"};
    text_printf(text, "<h2>Bugs (<span id=shown></span>%zu)</h2>\n", bugs.count);
    text_add(
        text,
        "<p><input id=search type=search placeholder='Filter by any word' aria-label='Filter by any word'> "
        "<select id=severity aria-label=Severity><option value=''>Any severity");
    for (Severity severity = 0; severity < SEVERITIES; severity++)
        text_printf(text, "<option>%s", severity_name(severity));
    text_add(text, "</select></p>\n<div class=table><table><thead><tr>");
    for (size_t i = 0; i < COUNT_OF(columns); i++)
        text_printf(text, "<th><button>%s</button></th>", columns[i]);
    text_add(text, "<td></td></tr></thead><tbody>\n");
    for (size_t i = 0; i < bugs.count; i++)
        add_row(text, &bugs.items[i]);
    text_add(text, "</tbody></table></div>\n");
}
