/* The importer's inside. It works from allow-lists: if our IR cannot represent something, and it is not known
 * to be harmless, a function here returns false, with the error naming it. */
#pragma once

#include "compiler/cases.h"
#include "compiler/module_inside.h"
#include "ir/attachments.h"

typedef struct {
    Module *module;
    Arena *arena;
    Error *error;
    const char *suffix;
    SketchFilter *sketching; /* if set, the result need only resemble the original: see CaseRequest */
    bool is_program;         /* see module_import_program */
    IrCase *result;
    Map indices;                 /* from LLVM's values, blocks and symbols to ours */
    VEC(LLVMValueRef) originals; /* one for each of the case's functions; NULL for one that we have made up */
    VEC(uint32_t) wanted_bodies; /* the functions whose bodies belong to the case, in order */
    size_t instruction_count;
    size_t instruction_limit; /* from the module's callee_limit; 0 for none */

    IrFunction *function; /* the one in hand */
    IrRefs hoisted;       /* its constant expressions, which become instructions at its start */
} Importer;

/* Are attributes and metadata that our IR lacks left out? */
static inline bool import_is_lenient(const Importer *importer) {
    return importer->sketching || importer->is_program;
}

/* import.c. NULL if the function cannot be sketched. */
IrCase *import_sketch(Module *module, const char *name, SketchFilter *filter, Arena *arena);
void import_remember(Importer *importer, const void *original, size_t index);
/* IR_NONE if it was not remembered. */
uint32_t import_recall(const Importer *importer, const void *original);
/* NULL if it has none. */
const char *import_name(Importer *importer, LLVMValueRef value);
/* symbols.c. The signature of a function, and all else that its declaration says. */
bool import_signature(Importer *importer, LLVMValueRef original, const char *name);

/* A function that has no original. It returns its index. */
uint32_t import_make_up_function(Importer *importer, const char *name, IrType result);
/* Gives it a parameter for that operand. One that is defined further down has no type in our IR yet. */
bool import_add_parameter(Importer *importer, IrFunction *function, LLVMValueRef operand);

/* What an alias stands for, unless the linker may put something else in its place. Any other value is itself.
 */
LLVMValueRef import_resolve(const Importer *importer, LLVMValueRef value);
LLVMValueRef import_resolve_callee(const Importer *importer, LLVMValueRef call);
/* The index of a function, or of the address of any symbol, in the case, to which it is added if it is new.
 */
bool import_callee(Importer *importer, LLVMValueRef function, uint32_t *index);
bool import_global(Importer *importer, LLVMValueRef global, uint32_t *index);

/* type.c */
bool import_layout(Importer *importer);
/* The type of a value; and of what lies in memory, which may have more lanes. */
bool import_type(Importer *importer, LLVMTypeRef original, IrType *type);
bool import_memory_type(Importer *importer, LLVMTypeRef original, IrType *type);
/* The bytes that it takes in memory; UINT64_MAX if it is scalable. */
uint64_t import_size_of(const Importer *importer, LLVMTypeRef type);
/* Of a constant getelementptr. `*is_known` must be true, and becomes false if an index is not a plain number.
 */
uint64_t import_offset_of_gep(const Importer *importer, LLVMValueRef gep, bool *is_known);

/* constant.c */
bool import_lanes(Importer *importer, LLVMValueRef constant, IrType type, IrLane *lanes);
/* The global must have its type, and room for its lanes. */
bool import_initializer(Importer *importer, LLVMValueRef constant, IrGlobal *global);
/* Reads a signed decimal number, and moves `*text` past it. */
IrBits import_decimal(const char **text, unsigned width);

/* instruction.c */
bool import_instruction(Importer *importer, LLVMValueRef original, IrRef ref);
bool import_operand(Importer *importer, LLVMValueRef original, IrRef *ref);
/* Imports `count` operands from `first` on, and leaves room for one more. */
bool import_operands(Importer *importer, LLVMValueRef user, unsigned first, unsigned count, IrValue *value);

/* atomics.c */
bool import_ordering(Importer *importer, LLVMValueRef original, IrValue *value);
/* An atomicrmw, a cmpxchg or a fence. */
bool import_atomic(Importer *importer, LLVMValueRef original, IrValue *value);

/* uses.c: sets what an internal variable's module does with it. */
void import_uses(Importer *importer, LLVMValueRef variable, IrGlobal *global);

/* call.c */
bool import_call(Importer *importer, LLVMValueRef call, IrValue *value);
/* Debug intrinsics and the like, which are left out. */
bool import_is_inert(LLVMValueRef instruction);

/* attributes.c. `holder` is a function or a call; `index` is as in LLVM-C. */
bool import_attributes(Importer *importer, LLVMValueRef holder, unsigned index, IrAttributes *attributes);
/* False unless the row is one that holds a number. */
bool import_number(IrAttributes *attributes, IrRow row, uint64_t number);
bool import_effects(Importer *importer, LLVMValueRef holder, IrEffects *effects);

/* metadata.c */
bool import_metadata(Importer *importer, LLVMValueRef instruction, IrRef ref);
/* A node of metadata on aliasing, with all that it refers to. */
bool import_node(Importer *importer, LLVMValueRef node, uint16_t *number);
/* `global` is NULL for a function. */
bool import_symbol_metadata(Importer *importer, LLVMValueRef symbol, IrGlobal *global);

/* sketch.c: puts something that is modelled in the place of an instruction that is not. */
void import_stand_in(Importer *importer, LLVMValueRef original, IrRef ref);

/* In a program, it puts a call of IMPORT_REFUSAL there, which names what the error says. */
void import_refusal(Importer *importer, LLVMValueRef original, IrRef ref);

/* x86.c: gives an intrinsic its body, if it is one of those that are known. */
bool import_define_x86(IrFunction *function);
