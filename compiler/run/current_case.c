/* Reads the number of a case from what LLVM tells its pass gate. The gate's words are "function (case.3)",
 * "loop %l in function case.3", or the like. */
#include "compiler/run/current_case.h"

#include "compiler/run/result.h"

CurrentCase current_case;

uint16_t current_case_in(const char *words, size_t length) {
    const char *name = memmem(words, length, BATCH_ENTRY_PREFIX, strlen(BATCH_ENTRY_PREFIX));
    unsigned number = 0;
    for (const char *at = name ? name + strlen(BATCH_ENTRY_PREFIX) : NULL;
         at && at < words + length && *at >= '0' && *at <= '9'; at++)
        number = (10 * number) + (unsigned)(*at - '0');
    return name ? (uint16_t)(number + 1) : 0;
}
