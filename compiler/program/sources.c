/* What the names and the arguments of a program's files say. */
#include "compiler/program/sources.h"

#include "base/file.h"

Language language_of_file(const char *path) {
    static const char *const extensions[] = {[LANGUAGE_C] = ".c .i",
                                             [LANGUAGE_CXX] = ".cc .cpp .cxx .c++ .C .CC .CPP .CXX .ii",
                                             [LANGUAGE_RUST] = ".rs"};
    const char *extension = strrchr(file_base_name(path), '.');
    for (Language language = LANGUAGE_C; extension && language <= LANGUAGE_RUST; language++)
        if (string_in_list(extension, extensions[language]))
            return language;
    return LANGUAGE_IR;
}

bool sources_have(const ProgramSources *sources, Language language) {
    for (size_t i = 0; i < sources->files.count; i++)
        if (sources->files.items[i].language == language)
            return true;
    return false;
}

SourceFile source_file_with(const SourceFile *file, const char *options, Arena *arena) {
    SourceFile other = {file->path, .language = file->language};
    strings_add_all(&other.arguments, file->arguments, arena);
    strings_add_words(&other.arguments, options, arena);
    return other;
}

const char *source_file_level(const SourceFile *file, Arena *arena) {
    const char *level = file->language == LANGUAGE_RUST ? "O3" : "O2";
    for (size_t i = 0; i < file->arguments.count; i++) {
        const char *word = file->arguments.items[i];
        const char *of_rustc = strstr(word, "opt-level=");
        if (of_rustc)
            word = string_format(arena, "-O%s", of_rustc + strlen("opt-level="));
        if (string_in_list(word, "-O0 -O1 -O2 -O3 -Os -Oz"))
            level = word + 1;
        else if (strcmp(word, "-Ofast") == 0)
            level = "O3";
    }
    return level;
}
