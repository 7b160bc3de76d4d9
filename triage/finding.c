/* Subjects, and the names of failures. */
#include "compiler/module.h"
#include "ir/cfg.h"
#include "ir/edit.h"
#include "ir/print.h"
#include "triage/judge.h"

const char *subject_text(Subject subject, unsigned release, Arena *arena) {
    return subject.ir ? ir_print(ir_copy(subject.ir, arena), release, arena) : subject.module;
}

size_t subject_instruction_count(Subject subject) {
    return subject.ir ? ir_instruction_count(subject.ir) : module_count_instructions(subject.module);
}

Subject subject_copy(Subject subject, Arena *arena) {
    return subject.ir ? (Subject){.ir = ir_copy(subject.ir, arena)}
                      : (Subject){.module = arena_string(arena, subject.module)};
}

const char *failure_name(FailureKind kind) {
    static const char *const names[] = {"none", "miscompile", "crash", "hang", "invalid", "interesting"};
    return names[kind];
}

FailureKind failure_named(const char *name) {
    FailureKind kind = FAILURE_INVALID;
    while (kind != FAILURE_NONE && strcmp(name, failure_name(kind)) != 0)
        kind--;
    return kind;
}

bool finding_is_alike(const Finding *one, const Finding *other) {
    return one->judge == other->judge && one->kind == other->kind &&
           (!one->judge || !judge_of(one)->same_failure || judge_of(one)->same_failure(one, other));
}

bool finding_gives_poison(const Finding *finding) {
    const Mismatch *mismatch = &finding->verdict.witness.mismatch;
    return mismatch->reason == REASON_POISON ||
           (mismatch->reason == REASON_MEMORY && mismatch->target.state == LANE_POISON);
}

/* Only where no run can get may an instruction use its own result. */
static bool has_unreachable_code(const char *module, Arena *arena) {
    StringList lines = string_split(arena, module, "\n");
    for (size_t i = 0; i < lines.count; i++) {
        StringList words = string_split(arena, lines.items[i], " ,()");
        bool defines =
            words.count > 3 && strcmp(words.items[1], "=") == 0 && strcmp(words.items[2], "phi") != 0;
        if (defines && strings_contain((StringList){words.items + 2, words.count - 2, 0}, words.items[0]))
            return true;
    }
    return strstr(module, "; No predecessors!");
}

bool finding_has_unreachable_code(const Finding *finding, Arena *arena) {
    const IrFunction *entry = finding->subject.ir ? ir_entry(finding->subject.ir) : NULL;
    return entry ? ir_cfg(entry, arena).count < entry->blocks.count
                 : has_unreachable_code(finding->subject.module, arena);
}
