/* Hashing. Bug IDs are made from these, so their results must stay as they are. */
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* The SplitMix64 finalizer: a bijection in which every bit of the input reaches every bit of the output. */
static inline uint64_t hash_mix(uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
}

static inline uint64_t hash_combine(uint64_t hash, uint64_t more) {
    return hash_mix((hash * 0x9e3779b97f4a7c15U) + more + 1);
}

static inline uint64_t hash_string(const char *string) {
    uint64_t hash = 0xcbf29ce484222325U;
    for (; *string; string++)
        hash = (hash ^ (unsigned char)*string) * 0x100000001b3U;
    return hash_mix(hash);
}

/* Goes on from `hash` with each of the bytes. */
static inline uint64_t hash_bytes(uint64_t hash, const char *bytes, size_t length) {
    for (size_t i = 0; i < length; i++)
        hash = hash_combine(hash, (unsigned char)bytes[i]);
    return hash;
}

/* It takes a word at a time, so it is far quicker on long text. Its result depends on the order of bytes in a
 * word. */
static inline uint64_t hash_words(const char *bytes, size_t length) {
    uint64_t hash = length;
    for (size_t at = 0; at < length; at += sizeof hash) {
        uint64_t word = 0;
        memcpy(&word, bytes + at, length - at < sizeof word ? length - at : sizeof word);
        hash = hash_combine(hash, word);
    }
    return hash;
}
