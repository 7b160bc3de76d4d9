/* A probe changes the first two bytes of one instruction of x86-64, in this process or in a child. It is put
 * on bytes in our own memory: coverage.c gives it LLVM's very code, and tracee.c a copy that it then writes
 * back. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    PROBE_ONCE,      /* it traps, and is removed when it does */
    PROBE_EACH_TIME, /* it traps, and stays, so that its hits can be counted or followed */
    PROBE_TAKEN,     /* a conditional jump is always taken */
    PROBE_NOT_TAKEN, /* or never */
} ProbeKind;

enum { PROBE_BYTES = 2, TRAP_INSTRUCTION = 0xcc };

typedef struct {
    uint8_t kind;
    uint8_t original[PROBE_BYTES];
} Probe;

/* With LLVM linked statically our own functions have probes too, so a signal handler may call none. */
#define PROBE_INLINE static inline __attribute__((always_inline, no_sanitize_address))

PROBE_INLINE Probe probe_for(ProbeKind kind, const uint8_t *code) {
    return (Probe){(uint8_t)kind, {code[0], code[1]}};
}

PROBE_INLINE bool probe_traps(const Probe *probe) {
    return probe->kind <= PROBE_EACH_TIME;
}

/* A conditional jump is 7x and one byte of distance, or 0F 8x and four. */
PROBE_INLINE void probe_set(const Probe *probe, uint8_t *code) {
    enum { SHORT_JUMP = 0xeb, LONG_JUMP = 0xe9, NOTHING = 0x90, LONG_PREFIX = 0x0f, LONG_DISTANCE_BYTES = 4 };
    bool is_long = probe->original[0] == LONG_PREFIX;
    if (probe_traps(probe)) {
        code[0] = TRAP_INSTRUCTION;
    } else if (probe->kind == PROBE_TAKEN) {
        code[0] = is_long ? NOTHING : SHORT_JUMP;
        code[1] = is_long ? LONG_JUMP : probe->original[1];
    } else {
        code[0] = SHORT_JUMP;
        code[1] = is_long ? LONG_DISTANCE_BYTES : 0;
    }
}

PROBE_INLINE bool probe_can_force(const uint8_t *code) {
    return code[0] >> 4 == 0x7 || (code[0] == 0x0f && code[1] >> 4 == 0x8);
}

/* The probe is on a conditional jump, whose last four bits choose a condition and whether to negate it. */
PROBE_INLINE bool probe_jump_is_taken(const Probe *probe, uint64_t flags) {
    enum { CARRY = 1, PARITY = 4, ZERO = 0x40, SIGN = 0x80, OVERFLOW = 0x800 };
    unsigned condition = probe->original[probe->original[0] == 0x0f] & 0xfU;
    bool is_less = !(flags & SIGN) != !(flags & OVERFLOW);
    const bool holds[] = {flags & OVERFLOW, flags & CARRY,  flags & ZERO, flags & (CARRY | ZERO),
                          flags & SIGN,     flags & PARITY, is_less,      is_less || flags & ZERO};
    return holds[condition / 2] != (condition % 2);
}

PROBE_INLINE void probe_remove(const Probe *probe, uint8_t *code) {
    code[0] = probe->original[0];
    if (!probe_traps(probe))
        code[1] = probe->original[1];
}
