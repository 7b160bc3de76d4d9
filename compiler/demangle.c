/* The C++ library does the work. Its header is not for C. */
#include "compiler/demangle.h"

#include <stdlib.h>

char *cxa_demangle(const char *mangled, char *buffer, size_t *length, int *status) __asm__("__cxa_demangle");

const char *demangle(const char *mangled, Arena *arena) {
    char *signature = string_starts_with(mangled, "_Z") ? cxa_demangle(mangled, NULL, NULL, &(int){0}) : NULL;
    const char *plain = signature ? arena_string(arena, signature) : mangled;
    free(signature);
    return plain;
}
