/* A kind of file is told by an extension anywhere in its name, as in prog.c.txt, or else by how one of its
 * lines begins. */
#include "compiler/foreign.h"

#include "base/file.h"

static const char as_source[] = "it is compiled if its name ends in .c, .cpp or .rs";

/* `|` separates the beginnings. The kinds with the more telling ones come first. */
static const struct {
    const char *what, *extensions, *beginnings, *advice;
    bool may_hold_ir;
} kinds[] = {
    {"a compiled program or object", "", "\177ELF|!<arch>", "give the IR or the source that it was made from",
     false},
    {"compressed", "gz xz zip zst bz2", "\037\213|PK\003", "unpack it first", false},
    {"Markdown", "md", "```", "give only the code between the fences", true},
    {"a web page", "html htm", "<!DOCTYPE|<!doctype|<html", "download the raw file", true},
    {"a patch", "patch diff", "diff --git|+++ ", "give the file that it makes", true},
    {"machine IR", "mir", "--- ", "give the LLVM IR that it was made from", true},
    {"a program in another language", "py go swift zig f90 cu m mm jl d",
     "def |func |package |import |program |const std", "have its compiler write LLVM IR, and give that",
     false},
    {"Rust", "rs", "fn |pub fn |use std::|#![|#[", as_source, false},
    {"C++", "cpp cc cxx c++ ii hpp", "template <|template<|namespace |using |class ", as_source, false},
    {"C", "c i h", "#include|#define|typedef |struct |static |extern |int |void |unsigned |long |char ",
     as_source, false},
    {"assembly", "s asm", ".text|.globl|.section|.file", "give the IR or the source that it was made from",
     false},
};

static bool has_extension(const char *name, const char *extensions, Arena *arena) {
    for (const char *dot = file_base_name(name); (dot = strchr(dot, '.')); dot++)
        if (string_in_list(
                file_extension(arena, string_format(arena, ".%s", string_before(arena, dot + 1, "."))) + 1,
                extensions) &&
            dot[1])
            return true;
    return false;
}

static bool has_line(StringList lines, const char *beginnings, Arena *arena) {
    StringList wanted = string_split(arena, beginnings, "|");
    for (size_t i = 0; i < lines.count; i++)
        for (size_t k = 0; k < wanted.count; k++)
            if (string_starts_with(lines.items[i] + strspn(lines.items[i], " \t"), wanted.items[k]))
                return true;
    return false;
}

const char *foreign_describe(const char *name, const Text *contents, Arena *arena) {
    StringList lines = string_split(arena, text_string(contents), "\r\n");
    bool has_ir = has_line(lines, "define |declare |target triple|target datalayout|source_filename", arena);
    bool is_named_as_ir = strcmp(file_extension(arena, name), ".ll") == 0;
    for (unsigned by_lines = has_ir && is_named_as_ir; by_lines <= 1; by_lines++)
        for (size_t i = 0; i < COUNT_OF(kinds); i++)
            if ((!has_ir || kinds[i].may_hold_ir) &&
                (by_lines ? has_line(lines, kinds[i].beginnings, arena)
                          : has_extension(name, kinds[i].extensions, arena)))
                return string_format(arena, "it seems to be %s, and not LLVM IR; %s", kinds[i].what,
                                     kinds[i].advice);
    return NULL;
}
