/* The unwinder's table lists every function, even in a stripped library. LLVM's own disassembler gives the
 * lengths of instructions. */
#include "compiler/trace/code.h"
#include "base/text.h"
#include "compiler/llvm/api.h"

#include <link.h>

/* Version 1; a 4-byte pointer to the frames, a 4-byte count, and entries of two 4-byte offsets from the
 * header. */
static const uint8_t usual_header[] = {1, 0x1b, 0x03, 0x3b};
enum { COUNT_OFFSET = 8, TABLE_OFFSET = 12 };

static uint8_t *address_of(const struct dl_phdr_info *object, const ElfW(Phdr) * segment) {
    return (uint8_t *)(object->dlpi_addr + segment->p_vaddr); // NOLINT(performance-no-int-to-ptr)
}

static int inspect_object(struct dl_phdr_info *object, size_t size, void *state) {
    (void)size;
    LlvmCode found = {0};
    for (const ElfW(Phdr) *segment = object->dlpi_phdr; segment < object->dlpi_phdr + object->dlpi_phnum;
         segment++) {
        if (segment->p_type == PT_GNU_EH_FRAME)
            found.base = address_of(object, segment);
        if (segment->p_type != PT_LOAD || !(segment->p_flags & PF_X) ||
            found.segment_count == CODE_MOST_SEGMENTS)
            continue;
        uint8_t *start = address_of(object, segment);
        found.start = found.start ? found.start : start;
        found.segments[found.segment_count++] =
            (CodeSegment){(size_t)(start - found.start), segment->p_memsz};
        found.size = (size_t)(start - found.start) + segment->p_memsz;
    }
    bool is_llvm = (uintptr_t)llvm.CreatePassBuilderOptions - (uintptr_t)found.start < found.size;
    if (is_llvm)
        *(LlvmCode *)state = found;
    return is_llvm;
}

/* The end of the segment that holds the offset; 0 if none does. */
static size_t end_of_segment(const LlvmCode *code, size_t offset) {
    for (const CodeSegment *segment = code->segments; segment < code->segments + code->segment_count;
         segment++)
        if (offset - segment->offset < segment->size)
            return segment->offset + segment->size;
    return 0;
}

static void *new_disassembler(void) {
    llvm_initialize_targets();
    return llvm.CreateDisasm("x86_64-unknown-linux-gnu", NULL, 0, NULL, NULL);
}

void code_free_disassembler(void *disassembler) {
    if (disassembler)
        llvm.DisasmDispose(disassembler);
}

bool code_find(LlvmCode *code, Error *error) {
    *code = (LlvmCode){0};
    dl_iterate_phdr(inspect_object, code);
    if (!code->base || code->size > INT32_MAX || memcmp(code->base, usual_header, sizeof usual_header) != 0)
        return FAIL(error, "LLVM has no table of its functions");
    memcpy(&code->function_count, code->base + COUNT_OFFSET, sizeof code->function_count);
    code->table = (const int32_t *)(code->base + TABLE_OFFSET);
    void *disassembler = new_disassembler();
    code_free_disassembler(disassembler);
    return disassembler || FAIL(error, "LLVM was built without its X86 target");
}

uint32_t code_function(const LlvmCode *code, uint32_t index) {
    size_t offset = index < code->function_count
                        ? (size_t)(code->base + code->table[2 * (size_t)index] - code->start)
                        : code->size;
    return (uint32_t)(end_of_segment(code, offset) ? offset : code->size);
}

/* A conditional jump is 7x and one byte, or 0F 8x and four. EB and E9 jump, E8 calls, and C3 returns. */
static CodeFlow flow_of(const uint8_t *bytes, size_t length, const char *text) {
    if ((length == 2 && bytes[0] >> 4 == 0x7) || (length == 6 && bytes[0] == 0x0f && bytes[1] >> 4 == 0x8))
        return FLOW_BRANCH;
    if (bytes[0] == 0xeb || bytes[0] == 0xe9)
        return FLOW_JUMP;
    if (bytes[0] == 0xe8 || (length == 6 && bytes[0] == 0x67 && bytes[1] == 0xe8)) /* a linker pads with 67 */
        return FLOW_CALL;
    return bytes[0] == 0xc3 || string_starts_with(text, "\tjmp") ? FLOW_END : FLOW_ONWARD;
}

CodeSteps code_decode(const uint8_t *bytes, size_t size, uint64_t address, void **disassembler,
                      Arena *arena) {
    *disassembler = *disassembler ? *disassembler : new_disassembler();
    CodeSteps steps = {0};
    char text[128];
    for (size_t at = 0, length = 0; *disassembler && at < size; at += length) {
        length =
            llvm.DisasmInstruction(*disassembler, (uint8_t *)bytes + at, size - at, 0, text, sizeof text);
        if (!length)
            break;
        CodeStep step = {address + at, address + at + length, .flow = flow_of(bytes + at, length, text)};
        int32_t distance =
            bytes[at + length - 1] < 0x80 ? bytes[at + length - 1] : bytes[at + length - 1] - 0x100;
        if (length > sizeof distance)
            memcpy(&distance, bytes + at + length - sizeof distance, sizeof distance);
        step.target = step.next + (uint64_t)distance;
        VEC_PUSH(arena, &steps, step);
    }
    return steps;
}

CodeOffsets code_branch_targets(const LlvmCode *code, uint32_t index, void **disassembler, Arena *arena) {
    CodeOffsets targets = {0};
    uint32_t start = code_function(code, index);
    uint32_t end = code_function(code, index + 1);
    end = end < end_of_segment(code, start) ? end : (uint32_t)end_of_segment(code, start);
    CodeSteps steps =
        code_decode(code->start + start, end > start ? end - start : 0, start, disassembler, arena);
    for (const CodeStep *step = steps.items; step < steps.items + steps.count; step++) {
        const uint64_t sides[] = {step->next, step->target};
        for (size_t i = 0; step->flow == FLOW_BRANCH && i < COUNT_OF(sides); i++)
            if (sides[i] > start && sides[i] < end)
                VEC_PUSH(arena, &targets, (uint32_t)sides[i]);
    }
    return targets;
}
