/* A hash table with open addressing, from which nothing is ever taken. */
#include "fuzz/shared/varied.h"

#include "base/hash.h"

enum { MOST_PROBES = 64 };

bool varied_add(Varied *varied, const char *name) {
    uint64_t hash = hash_string(name) | 1;
    for (uint64_t probe = 0; probe < MOST_PROBES; probe++) {
        uint64_t found = 0;
        if (atomic_compare_exchange_strong(&varied->hashes[((hash >> 1) + probe) % VARIED_SLOTS], &found,
                                           hash))
            return true;
        if (found == hash)
            break;
    }
    return false;
}

bool varied_has(const Varied *varied, const char *name) {
    uint64_t hash = hash_string(name) | 1;
    for (uint64_t probe = 0; probe < MOST_PROBES; probe++) {
        uint64_t found = varied->hashes[((hash >> 1) + probe) % VARIED_SLOTS];
        if (!found || found == hash)
            return found;
    }
    return false;
}
