/* Memory must be given back to the kind of function that it came from. */
#pragma once

#include "base/text.h"

typedef enum { FAMILY_OF_MALLOC, FAMILY_OF_NEW, FAMILY_OF_NEW_ARRAY } AllocatorFamily;

/* `name` is that of a function that allocates or frees, mangled if it is an operator of C++. */
static inline AllocatorFamily allocator_family(const char *name) {
    if (!string_starts_with(name, "_Z"))
        return FAMILY_OF_MALLOC;
    return name[strlen("_Zn")] == 'a' ? FAMILY_OF_NEW_ARRAY : FAMILY_OF_NEW;
}
