/* A symbol table lists the local symbols of each source file after that file's name, unless that name has
 * been stripped, as in Debian's static libraries. It does not say where a global symbol comes from. So the
 * index is asked first, and a function that is still without a file is taken to come from that of its
 * neighbours. */
#include "compiler/trace/symbols.h"
#include "base/file.h"
#include "base/hash.h"
#include "compiler/demangle.h"

#include <fcntl.h>
#include <gelf.h>
#include <stdlib.h>
#include <unistd.h>

enum { CODE_PER_LINE_BYTE = 10 };

static int compare_addresses(const void *one, const void *other) {
    const Symbol *first = one;
    const Symbol *second = other;
    return (first->address > second->address) - (first->address < second->address);
}

/* llvm-nm prints the name of a member, "Local.cpp.o:", and then its symbols. One that is in several gets
 * "". */
Map symbols_read_index(Arena *arena) {
    Map index = {0};
    Text list = {.arena = arena};
    file_read(file_beside_own_program(arena, "../share/ubhunt/llvm-functions.txt"), &list,
              &(Error){.arena = arena});
    char *file = NULL;
    char *rest = list.bytes;
    for (char *line = NULL; (line = strsep(&rest, "\n"));) {
        if (string_ends_with(line, ".o:")) {
            file = arena_substring(arena, line, strlen(line) - strlen(".o:"));
        } else if (file && *line == '_') {
            uint64_t key = hash_words(line, strlen(line));
            map_put(&index, arena, key, map_get(&index, key) ? "" : file);
        }
    }
    return index;
}

static void read_functions(Elf *elf, Elf_Scn *section, const Map *index, SymbolTable *table, Arena *arena) {
    const Elf64_Shdr *header = elf64_getshdr(section);
    const Elf_Data *symbols = elf_getdata(section, NULL);
    const Elf_Data *strings = elf_getdata(elf_getscn(elf, header->sh_link), NULL);
    if (!symbols || !strings)
        return;
    const char *names = arena_substring(arena, strings->d_buf, strings->d_size);
    const char *file = NULL;
    for (size_t i = 0; i < symbols->d_size / sizeof(Elf64_Sym); i++) {
        const Elf64_Sym *symbol = (const Elf64_Sym *)symbols->d_buf + i;
        const char *name = symbol->st_name < strings->d_size ? names + symbol->st_name : "";
        if (ELF64_ST_TYPE(symbol->st_info) == STT_FILE)
            file = *name ? name : NULL;
        if (ELF64_ST_TYPE(symbol->st_info) != STT_FUNC || symbol->st_shndx == SHN_UNDEF || !symbol->st_size)
            continue;
        table->is_plugin |= strcmp(name, "llvmGetPassPluginInfo") == 0;
        /* A compiler may clone or split a function, and puts the kind of the copy after a dot. */
        const char *listed = map_get(index, hash_words(name, strcspn(name, ".")));
        listed = listed && *listed ? listed : NULL;
        if (ELF64_ST_BIND(symbol->st_info) != STB_LOCAL || (file && listed && strcmp(file, listed) != 0))
            file = NULL;
        VEC_PUSH(arena, &table->functions,
                 (Symbol){symbol->st_value, symbol->st_size, name, .file = listed ? listed : file});
    }
}

static Elf_Scn *section_named(Elf *elf, const char *wanted) {
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));) {
        const Elf64_Shdr *about = elf64_getshdr(section);
        const char *name = about ? elf_strptr(elf, elf64_getehdr(elf)->e_shstrndx, about->sh_name) : NULL;
        if (name && strcmp(name, wanted) == 0)
            return section;
    }
    return NULL;
}

/* The stubs are in the order of their relocations. In .plt, one for the loader comes first. */
static void read_imports(Elf *elf, SymbolTable *table, Arena *arena) {
    enum { STUB_BYTES = 16 };
    Elf_Scn *relocations = section_named(elf, ".rela.plt");
    Elf_Scn *second = section_named(elf, ".plt.sec");
    Elf_Scn *stubs = second ? second : section_named(elf, ".plt");
    Elf_Scn *names = relocations ? elf_getscn(elf, elf64_getshdr(relocations)->sh_link) : NULL;
    GElf_Rela relocation;
    GElf_Sym symbol;
    for (int i = 0; stubs && names && gelf_getrela(elf_getdata(relocations, NULL), i, &relocation); i++) {
        const char *name = gelf_getsym(elf_getdata(names, NULL), (int)GELF_R_SYM(relocation.r_info), &symbol)
                               ? elf_strptr(elf, elf64_getshdr(names)->sh_link, symbol.st_name)
                               : NULL;
        if (name)
            VEC_PUSH(arena, &table->imports,
                     (Symbol){elf64_getshdr(stubs)->sh_addr + (STUB_BYTES * ((uint64_t)i + !second)),
                              STUB_BYTES, .mangled = arena_string(arena, name)});
    }
}

/* The guess is certain between two functions of one file. */
static void guess_files(SymbolTable *table) {
    Symbol *functions = table->functions.items;
    const char *before = NULL;
    for (size_t start = 0, end = 0; start < table->functions.count; start = end + 1) {
        for (end = start; end < table->functions.count && !functions[end].file;)
            end++;
        const char *after = end < table->functions.count ? functions[end].file : NULL;
        for (size_t i = start; i < end; i++) {
            /* The initializer of a file's globals is the last of its functions. */
            bool has_ended = start && string_starts_with(functions[start - 1].mangled, "_GLOBAL__sub_I");
            functions[i].file = has_ended ? after : before;
            functions[i].file_is_guessed = !before || !after || strcmp(before, after) != 0;
        }
        before = after;
    }
}

static SymbolTable *read_table(Elf *elf, const char *path, const Map *index, Arena *arena) {
    const Elf64_Ehdr *header = elf64_getehdr(elf);
    const Elf64_Phdr *segments = elf64_getphdr(elf);
    if (!header || !segments || header->e_machine != EM_X86_64)
        return NULL;
    SymbolTable table = {arena_string(arena, path), .entry = header->e_entry, .is_stripped = true};
    for (size_t i = header->e_phnum; i--;)
        table.first_address = segments[i].p_type == PT_LOAD ? segments[i].p_vaddr : table.first_address;
    uint64_t code_size = 0;
    for (size_t i = 0; i < header->e_phnum; i++) {
        if (segments[i].p_type != PT_LOAD || !(segments[i].p_flags & PF_X))
            continue;
        VEC_PUSH(arena, &table.segments,
                 (FileSegment){segments[i].p_vaddr, segments[i].p_offset, segments[i].p_filesz});
        code_size += segments[i].p_filesz;
    }
    Elf_Scn *best = NULL;
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));) {
        const Elf64_Shdr *about = elf64_getshdr(section);
        const char *name = about ? elf_strptr(elf, header->e_shstrndx, about->sh_name) : NULL;
        if (!name)
            continue;
        /* A few libraries with debug information do not make it worth starting a symbolizer. */
        table.has_lines |=
            strcmp(name, ".debug_line") == 0 && about->sh_size > code_size / CODE_PER_LINE_BYTE;
        table.is_stripped &= about->sh_type != SHT_SYMTAB;
        best = about->sh_type == SHT_SYMTAB || (about->sh_type == SHT_DYNSYM && !best) ? section : best;
    }
    if (best)
        read_functions(elf, best, index, &table, arena);
    if (table.functions.count)
        qsort(table.functions.items, table.functions.count, sizeof(Symbol), compare_addresses);
    guess_files(&table);
    if (table.is_plugin)
        read_imports(elf, &table, arena);
    return ARENA_COPY(arena, SymbolTable, &table, 1);
}

SymbolTable *symbols_read(const char *path, const Map *index, Arena *arena) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return NULL;
    elf_version(EV_CURRENT);
    Elf *elf = elf_begin(descriptor, ELF_C_READ_MMAP, NULL);
    SymbolTable *table = elf ? read_table(elf, path, index, arena) : NULL;
    elf_end(elf);
    close(descriptor);
    return table;
}

static const char *without_namespaces(const char *name, Arena *arena) {
    static const char *const namespaces[] = {"llvm::", "(anonymous namespace)::", "slpvectorizer::"};
    Text text = {.arena = arena};
    while (*name) {
        size_t skipped = 0;
        for (size_t i = 0; i < COUNT_OF(namespaces) && !skipped; i++)
            skipped = string_starts_with(name, namespaces[i]) ? strlen(namespaces[i]) : 0;
        if (!skipped)
            text_add_char(&text, *name++);
        name += skipped;
    }
    return text_string(&text);
}

static const char *plain_name(const char *signature, Arena *arena) {
    const char *name = without_namespaces(signature, arena);
    /* A pass that is defined in one file is inlined into the template that wraps it. */
    if (string_starts_with(name, "detail::PassModel<") && strstr(name, ">::run(") && strstr(name, ", ")) {
        const char *pass = strstr(name, ", ") + strlen(", ");
        name = string_format(arena, "%.*s::run", (int)strcspn(pass, ","), pass);
    }
    size_t length = strcspn(name, "(");
    return strcspn(name, "< ") < length ? "" : arena_substring(arena, name, length);
}

const char *symbol_name(Symbol *symbol, Arena *arena) {
    if (symbol->name)
        return symbol->name;
    Arena scratch = {0};
    symbol->name = arena_string(arena, plain_name(demangle(symbol->mangled, &scratch), &scratch));
    arena_free(&scratch);
    return symbol->name;
}

Symbol *symbols_function_at(const SymbolTable *table, uint64_t address) {
    return bsearch(&(Symbol){.address = address}, table->functions.items, table->functions.count,
                   sizeof(Symbol), compare_addresses);
}

Symbol *symbols_function_named(SymbolTable *table, const char *mangled, uint64_t size, Arena *arena) {
    for (size_t i = table->by_name.count ? 0 : table->functions.count; i--;) {
        Symbol *symbol = &table->functions.items[i];
        map_put(&table->by_name, arena,
                hash_combine(hash_words(symbol->mangled, strlen(symbol->mangled)), symbol->size), symbol);
    }
    return map_get(&table->by_name, hash_combine(hash_words(mangled, strlen(mangled)), size));
}

bool symbols_are_llvms(const SymbolTable *table) {
    for (size_t i = 0; i < table->functions.count; i++)
        if (string_starts_with(table->functions.items[i].mangled, "_ZN4llvm"))
            return true;
    return table->is_plugin;
}
