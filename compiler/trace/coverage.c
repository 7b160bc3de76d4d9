/* Each block has a probe that fires once. The handler notes the block, and removes the probe.
 * Only the entries of functions are known at first; the blocks inside one are found once it has been
 * entered. */
#include "compiler/trace/coverage.h"

#include "base/map.h"
#include "compiler/run/current_case.h"
#include "compiler/trace/code.h"
#include "compiler/trace/probe.h"

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/mman.h>
#include <ucontext.h>
#include <unistd.h>

enum { INDEX_BITS = 21 };

typedef struct {
    _Atomic uint32_t offset; /* 0 until the block is complete */
    Probe probe;
    _Atomic bool credited, looked_inside;
} Block;

struct CoverageTable {
    LlvmCode code;
    _Atomic uint32_t count; /* it may run past COVERAGE_MAX_BLOCKS */
    _Atomic uint64_t credited;
    Block blocks[COVERAGE_MAX_BLOCKS]; /* the entries come first, as LlvmCode numbers them */
};

/* A signal handler can be passed no state. */
static struct {
    CoverageTable *table;
    uint32_t known;  /* so many of the table's blocks are in the index */
    uint32_t *index; /* open addressing by offset; holds one more than the block */
    CoverageBlock *hits;
    volatile size_t hit_count;
    uint16_t *suspects; /* for each block, one more than a case */
    void *disassembler;
    Arena arena;
} here;

/* With LLVM linked statically, our own functions have breakpoints too, so the handler may call none. */
static inline __attribute__((always_inline)) uint32_t *slot_for(uint32_t offset) {
    uint32_t slot = (offset * 0x9e3779b1U) >> (32 - INDEX_BITS);
    while (here.index[slot] && here.table->blocks[here.index[slot] - 1].offset != offset)
        slot = (slot + 1) % (1U << INDEX_BITS);
    return &here.index[slot];
}

#ifdef __x86_64__
__attribute__((no_sanitize_address)) static void handle_trap(int number, siginfo_t *info, void *context) {
    (void)info;
    greg_t *counter = &((ucontext_t *)context)->uc_mcontext.gregs[REG_RIP];
    uintptr_t offset = (uintptr_t)*counter - 1 - (uintptr_t)here.table->code.start;
    uint32_t found = offset < here.table->code.size ? *slot_for((uint32_t)offset) : 0;
    if (!found) { /* a trap of LLVM's own */
        signal(number, SIG_DFL);
        raise(number);
        return;
    }
    probe_remove(&here.table->blocks[found - 1].probe, here.table->code.start + offset);
    --*counter;
    if (!current_case.is_running || here.hit_count == COVERAGE_MAX_BLOCKS)
        return;
    here.hits[here.hit_count++] = found - 1;
    here.suspects[found - 1] = current_case.number;
}
#else
static void (*const handle_trap)(int, siginfo_t *, void *) = NULL;
#endif

static bool protect(const LlvmCode *code, int access) {
    bool is_done = true;
    for (const CodeSegment *segment = code->segments; segment < code->segments + code->segment_count;
         segment++) {
        uint8_t *start = code->start + segment->offset;
        size_t slack = (uintptr_t)start % (uintptr_t)getpagesize();
        // NOLINTNEXTLINE(clang-analyzer-security.MmapWriteExec): a probe is written into running code
        is_done &= mprotect(start - slack, segment->size + slack, PROT_READ | PROT_EXEC | access) == 0;
    }
    return is_done;
}

static void describe(CoverageTable *table, uint32_t block, uint32_t offset) {
    if (block >= COVERAGE_MAX_BLOCKS || offset >= table->code.size ||
        table->code.start[offset] == TRAP_INSTRUCTION ||
        (uintptr_t)(table->code.start + offset) == (uintptr_t)handle_trap)
        return;
    table->blocks[block].probe = probe_for(PROBE_ONCE, table->code.start + offset);
    table->blocks[block].offset = offset;
}

static bool can_work(LlvmCode *code, Error *error) {
#ifndef __x86_64__
    return FAIL(error, "breakpoints need an x86-64 processor");
#endif
    return code_find(code, error) && ((protect(code, PROT_WRITE) && protect(code, 0)) ||
                                      FAIL(error, "LLVM's code cannot be written to: %s", strerror(errno)));
}

CoverageTable *coverage_table_new(Error *error) {
    LlvmCode code;
    if (!can_work(&code, error))
        return NULL;
    CoverageTable *table =
        mmap(NULL, sizeof *table, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (table == MAP_FAILED) {
        error_format(error, "no memory for coverage: %s", strerror(errno));
        return NULL;
    }
    table->code = code;
    table->count = code.function_count;
    for (uint32_t i = 0; i < code.function_count; i++)
        describe(table, i, code_function(&code, i));
    return table;
}

uint64_t coverage_count(const CoverageTable *table) {
    return table->credited;
}

static void arm(CoverageBlock block) {
    probe_set(&here.table->blocks[block].probe, here.table->code.start + here.table->blocks[block].offset);
}

/* A block that another process is only now describing is passed over. */
static void arm_new_blocks(void) {
    for (; here.known < here.table->count && here.known < COVERAGE_MAX_BLOCKS; here.known++) {
        const Block *block = &here.table->blocks[here.known];
        uint32_t *slot = slot_for(block->offset);
        if (!block->offset || block->credited || *slot)
            continue;
        *slot = here.known + 1;
        arm(here.known);
    }
}

void coverage_start(CoverageTable *table) {
    here.table = table;
    here.index = ARENA_NEW(&here.arena, uint32_t, 1U << INDEX_BITS);
    here.hits = arena_alloc_raw(&here.arena, COVERAGE_MAX_BLOCKS, sizeof(CoverageBlock));
    here.suspects = ARENA_NEW(&here.arena, uint16_t, COVERAGE_MAX_BLOCKS);
    sigaction(SIGTRAP, &(struct sigaction){.sa_sigaction = handle_trap, .sa_flags = SA_SIGINFO}, NULL);
    if (protect(&table->code, PROT_WRITE))
        arm_new_blocks();
}

CoverageBlocks coverage_take(Arena *arena) {
    size_t count = here.hit_count;
    here.hit_count = 0;
    return (CoverageBlocks){ARENA_COPY(arena, CoverageBlock, here.hits, count), count, count};
}

/* The entry may have been armed again, and the disassembler must see the true byte. */
static void look_inside(CoverageBlock entry, Arena *arena) {
    CoverageTable *table = here.table;
    probe_remove(&table->blocks[entry].probe, table->code.start + table->blocks[entry].offset);
    CodeOffsets targets = code_branch_targets(&table->code, entry, &here.disassembler, arena);
    Map listed = {0};
    size_t count = 0;
    for (size_t i = 0; i < targets.count; i++) {
        uint32_t offset = targets.items[i];
        if (!map_get(&listed, offset))
            targets.items[count++] = offset;
        map_put(&listed, arena, offset, table);
    }
    uint32_t first = table->count < COVERAGE_MAX_BLOCKS ? atomic_fetch_add(&table->count, (uint32_t)count)
                                                        : COVERAGE_MAX_BLOCKS;
    for (uint32_t i = 0; i < count; i++)
        describe(table, first + i, targets.items[i]);
}

bool coverage_look_inside(CoverageBlocks blocks) {
    Arena arena = {0};
    bool any = false;
    for (size_t i = 0; i < blocks.count; i++) {
        if (blocks.items[i] >= here.table->code.function_count ||
            atomic_exchange(&here.table->blocks[blocks.items[i]].looked_inside, true))
            continue;
        look_inside(blocks.items[i], &arena);
        arena_reset(&arena);
        any = true;
    }
    arena_free(&arena);
    arm_new_blocks();
    return any;
}

void coverage_rearm(CoverageBlocks blocks) {
    for (size_t i = 0; i < blocks.count; i++)
        arm(blocks.items[i]);
}

size_t coverage_suspect(CoverageBlock block) {
    return (size_t)here.suspects[block] - 1;
}

bool coverage_is_credited(CoverageBlock block) {
    return here.table->blocks[block].credited;
}

bool coverage_credit(CoverageBlock block) {
    bool first = !atomic_exchange(&here.table->blocks[block].credited, true);
    here.table->credited += first;
    return first;
}

uint32_t coverage_address(CoverageBlock block) {
    return here.table->blocks[block].offset;
}
