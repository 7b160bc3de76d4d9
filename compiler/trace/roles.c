/* Each breakpoint costs some microseconds at every call, so only the code of passes is traced. */
#include "compiler/trace/roles.h"

static const struct {
    const char *mangled_prefix;
    Role role;
} primitives[] = {
    {"_ZN4llvm11InstructionC2E", ROLE_CREATES},
    {"_ZN4llvm11InstructionD2E", ROLE_DELETES},
    {"_ZN4llvm5Value18replaceAllUsesWithE", ROLE_REPLACES},
    {"_ZN4llvm11Instruction14moveBeforeImplE", ROLE_MOVES},
    {"_ZN4llvm11Instruction10moveBeforeE", ROLE_MOVES},
    {"_ZN4llvm11Instruction20moveBeforePreservingE", ROLE_MOVES},
    {"_ZN4llvm11Instruction9moveAfterE", ROLE_MOVES},
    {"_ZN12_GLOBAL__N_114AssemblyWriter16printInstructionE", ROLE_PRINTS},
    {"_ZNK4llvm13AttributeList20addAttributesAtIndexE", ROLE_ANNOTATES},
    {"_ZNK4llvm13AttributeList19addAttributeAtIndexE", ROLE_ANNOTATES},
    {"_ZN4llvm12DebugCounter17shouldExecuteImplE", ROLE_COUNTS},
};

/* The beginnings of the names of files that rewrite IR on behalf of a pass in another file. */
static const char *const shared_files[] = {
    "InstCombine",
    "InstructionCombining",
    "InstructionSimplify",
    "ConstantFold",
    "TruncInstCombine",
    "SimplifyLibCalls",
    "Local.",
    "SimplifyCFG.",
    "BasicBlockUtils",
    "SCCPSolver",
    "VNCoercion",
    "PromoteMemoryToRegister",
    "InlineFunction",
    "SimplifyIndVar",
    "ScalarEvolutionExpander",
    "LoopUtils",
    "LoopUnroll",
    "LoopPeel",
    "LoopRotationUtils",
    "VPlan",
};

/* The beginnings of the names of functions that are defined in headers, or only carry out what their caller
 * has decided. */
static const char *const helpers[] = {
    "std::",
    "_",
    "operator",
    "decltype",
    "AP",
    "IRBuilder",
    "Value::",
    "User::",
    "Use::",
    "Instruction::",
    "Type::",
    "Constant::",
    "BinaryOperator::",
    "UnaryOperator::",
    "PHINode::",
    "CallBase::",
    "DataLayout::",
    "KnownBits::",
    "Small",
    "Debug",
    "Tracking",
    "Twine",
    "PatternMatch::",
    "VPlanPatternMatch::",
    "InstructionWorklist::",
    "InstCombiner::replace",
    "InstCombiner::Insert",
    "InstCombiner::addToWorklist",
    "InstCombinerImpl::eraseInst",
    "InstCombinerImpl::freelyInvertAllUsersOf",
    "ShrinkDemandedConstant",
    "setShiftFlags",
    "allocate_buffer",
    "deallocate_buffer",
    "getTrue",
    "getFalse",
    "VPBuilder::",
    "VPTransformState::",
    "VPValue::",
    "VPUser::",
    "VPDef::",
    "VPBlock",
    "VPRecipeBase::",
    "VPIRFlags::",
    "patchReplacementInstruction",
    "patchAndReplaceAllUsesWith",
    "propagateIRFlags",
    "salvageDebugInfo",
    "ReplaceInstWith",
    "SplitBlock",
    "RecursivelyDelete",
    "SCEVExpander::fixupLCSSA",
    "DSEState::deleteDeadInstruction",
    "BoUpSLP::scheduleBlock",
    "BoUpSLP::gather",
    "createShuffleVector",
    "VectorCombine::replaceValue",
    "VectorCombine::eraseInstruction",
};

static bool starts_with_any(const char *string, const char *const *prefixes, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (*string == *prefixes[i] && string_starts_with(string, prefixes[i]))
            return true;
    return false;
}

bool role_may_rewrite(Symbol *symbol, Arena *arena) {
    /* A cold part of a function is jumped to, and has no return address on top of its stack. */
    if (strstr(symbol->mangled, ".cold") || string_starts_with(symbol->mangled, "_ZNSt") ||
        string_starts_with(symbol->mangled, "_ZN4llvm12PatternMatch"))
        return false;
    const char *name = symbol_name(symbol, arena);
    return *name && !starts_with_any(name, helpers, COUNT_OF(helpers)) && !strstr(name, "Inst::") &&
           !strstr(name, "Folder::") && !strstr(name, "::~");
}

Role role_of(const SymbolTable *table, Symbol *symbol, Arena *arena) {
    for (size_t i = 0; i < COUNT_OF(primitives); i++)
        if (string_starts_with(symbol->mangled, primitives[i].mangled_prefix) &&
            !strchr(symbol->mangled, '.'))
            return primitives[i].role;
    if (table->is_stripped)
        return ROLE_NONE;
    if (symbol->file && (string_in_list(symbol->file, "DAGCombiner.cpp TargetLowering.cpp") ||
                         string_ends_with(symbol->file, "ISelLowering.cpp")))
        return role_may_rewrite(symbol, arena) && !strstr(symbol->name, "SelectionDAG::") &&
                       !string_starts_with(symbol->name, "SD")
                   ? ROLE_COMBINES
                   : ROLE_NONE;
    if (table->is_plugin ||
        (symbol->file && starts_with_any(symbol->file, shared_files, COUNT_OF(shared_files))))
        return role_may_rewrite(symbol, arena) ? ROLE_REWRITER : ROLE_NONE;
    return strstr(symbol->mangled, "Pass3runE") && !strstr(symbol->mangled, "VerifierPass") &&
                   role_may_rewrite(symbol, arena)
               ? ROLE_PASS
               : ROLE_NONE;
}
