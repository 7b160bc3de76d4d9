/* The functions of a program or a library, from its symbol table. */
#pragma once

#include "base/error.h"
#include "base/map.h"

typedef struct {
    uint64_t address, size; /* as in the file */
    const char *mangled;
    const char *file;     /* the base name of its source file; or NULL */
    bool file_is_guessed; /* it is that of a neighbour, and may be wrong */
    bool is_plumbing;     /* it is known to decide nothing; see symbol_may_decide */
    const char *name;     /* see symbol_name */
} Symbol;

typedef struct {
    uint64_t address, offset, size;
} FileSegment;

typedef struct {
    const char *path;
    VEC(Symbol) functions; /* by address */
    VEC(Symbol) imports;   /* of a plugin: the stubs through which it calls the functions of LLVM */
    uint64_t first_address, entry;
    VEC(FileSegment) segments; /* the executable ones */
    bool is_stripped;          /* it lists only what it exports */
    bool is_plugin, has_lines;
    Map by_name; /* see symbols_function_named */
} SymbolTable;

/* The source file of each function in the loaded LLVM's passes, by the hash of its mangled name. It is empty
 * if the list that is made with ubhunt-opt is not installed. */
Map symbols_read_index(Arena *arena);
/* NULL unless the file is ELF for x86-64. */
SymbolTable *symbols_read(const char *path, const Map *index, Arena *arena);

/* The name as a person would give it: "InstCombinerImpl::visitAdd". A lambda goes by the function that holds
 * it. The name of a template is "". It is worked out once, and lives in the table's arena. */
const char *symbol_name(Symbol *symbol, Arena *arena);
/* The function that begins there; or NULL. */
Symbol *symbols_function_at(const SymbolTable *table, uint64_t address);
/* The one with that mangled name and size; or NULL. The arena is that of the table. */
Symbol *symbols_function_named(SymbolTable *table, const char *mangled, uint64_t size, Arena *arena);
/* Is the file a part of LLVM or a plugin of it, rather than the C++ library, say? */
bool symbols_are_llvms(const SymbolTable *table);
