/* The report, in the manner of LLVM's tracker. It is a draft: a person files it. */
#include "report/bug.h"

/* The fence is longer than any run of backticks inside, so the text stays text. */
static void add_code(Text *text, const char *language, const char *code) {
    size_t longest = 2;
    for (const char *at = code; (at = strchr(at, '`')); at += strspn(at, "`"))
        longest = strspn(at, "`") > longest ? strspn(at, "`") : longest;
    char *fence = memset(arena_alloc(text->arena, longest + 2, 1), '`', longest + 1);
    text_printf(text, "%s%s\n%s%s%s\n\n", fence, language, code, string_ends_with(code, "\n") ? "" : "\n",
                fence);
}

/* Markdown must not take any of it for markup, or for a person's name. */
static void add_prose(Text *text, const char *prose) {
    for (; *prose; prose++)
        text_printf(text, strchr("<*_\\&@`", *prose) || string_starts_with(prose, "](") ? "\\%c" : "%c",
                    *prose);
}

static void add_releases(Text *text, Sightings releases) {
    static const char *const labels[] = {[PRESENCE_AFFECTED] = "Affected",
                                         [PRESENCE_UNAFFECTED] = "Not affected",
                                         [PRESENCE_UNKNOWN] = "Undecided",
                                         [PRESENCE_UNSUPPORTED] = "Cannot run it"};
    for (Presence presence = 0; presence < COUNT_OF(labels); presence++) {
        size_t listed = 0;
        for (size_t i = 0; i < releases.count; i++) {
            if (releases.items[i].presence != presence)
                continue;
            if (!listed++)
                text_printf(text, "- %s: ", labels[presence]);
            text_printf(text, "%s%s", listed > 1 ? ", " : "", releases.items[i].version);
        }
        text_add(text, listed ? "\n" : "");
    }
}

static void add_command(Text *text, const Bug *bug) {
    StringList words = optimizer_command(bug->optimizer, bug->finding.pipeline, text->arena);
    Text command = {.arena = text->arena};
    for (size_t i = 0; i < words.count; i++) {
        text_add_shell_word(&command, words.items[i]);
        text_add_char(&command, ' ');
    }
    text_add(&command, "reduced.ll");
    add_code(text, "sh", text_string(&command));
}

static void add_description(Text *text, const Bug *bug) {
    const Description *description = &bug->description;
    if (description->pair) {
        text_add(text, "Here is the function before (`@src`) and after (`@tgt`), as Alive2 takes them:\n\n");
        add_code(text, "llvm", description->pair);
    }
    if (description->summary) {
        add_prose(text, description->summary);
        text_add(text, "\n\n");
    }
    if (description->evidence)
        add_code(text, "text", description->evidence);
    if (strcmp(bug->signature.pass, bug->pass) != 0)
        text_printf(text, "`-passes=%s` gets it wrong too, so the fault is most likely in %s.\n\n",
                    bug->signature.pass, signature_shared_code(bug->signature.pass));
    for (size_t i = 0; i < description->notes.count; i++)
        text_printf(text, "%s\n\n", description->notes.items[i]);
}

const char *bug_report(const Bug *bug, Arena *arena) {
    Text text = {.arena = arena};
    text_add(&text, "# ");
    add_prose(&text, bug->title);
    text_printf(&text, "\n\nLLVM %s %s this file, `reduced.ll`:\n\n", bug->optimizer->version,
                bug->description.verb);
    add_code(&text, "llvm", strchr(bug->reduced, '\n') + 1);
    add_command(&text, bug);
    add_description(&text, bug);
    text_add(&text, "Of the releases that were tried:\n\n");
    add_releases(&text, bug->releases);
    text_printf(&text, "\n%s with %s %s.\n", bug->origin.campaign ? "Found by fuzzing" : "Reduced",
                bug->origin.tool, UBHUNT_VERSION);
    return string_to_utf8(arena, text_string(&text));
}
