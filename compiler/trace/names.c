/* The one table of rules on LLVM's names. A release that renames something needs a word added here. */
#include "compiler/trace/names.h"

typedef enum { SYMBOL, NAME, FILE_NAME } Part;
typedef enum { EQUALS, BEGINS, ENDS, HOLDS } Match;

/* A function is of a class if that part of it matches one of the words in one of the class's rows. */
/* clang-format off */
static const struct {
    NameClass class;
    Part part;
    Match match;
    const char *words;
} rules[] = {
    {NAMES_CREATOR, SYMBOL, BEGINS, "_ZN4llvm11InstructionC2E"},
    {NAMES_DELETER, SYMBOL, BEGINS, "_ZN4llvm11InstructionD2E"},
    {NAMES_REPLACER, SYMBOL, BEGINS, "_ZN4llvm5Value18replaceAllUsesWithE"},
    {NAMES_MOVER, SYMBOL, BEGINS,
     "_ZN4llvm11Instruction14moveBeforeImplE _ZN4llvm11Instruction10moveBeforeE "
     "_ZN4llvm11Instruction20moveBeforePreservingE _ZN4llvm11Instruction9moveAfterE"},
    {NAMES_PRINTER, SYMBOL, BEGINS, "_ZN12_GLOBAL__N_114AssemblyWriter16printInstructionE"},
    {NAMES_ANNOTATOR, SYMBOL, BEGINS,
     "_ZNK4llvm13AttributeList20addAttributesAtIndexE _ZNK4llvm13AttributeList19addAttributeAtIndexE"},
    {NAMES_COUNTER, SYMBOL, BEGINS, "_ZN4llvm12DebugCounter17shouldExecuteImplE"},
    {NAMES_PASS_GATE, SYMBOL, BEGINS,
     "_ZNK4llvm9OptBisect13shouldRunPassE _ZN4llvm9OptBisect13shouldRunPassENS_9StringRefE "
     "_ZN4llvm9OptBisect9checkPassE"},
    {NAMES_FRAGMENT, SYMBOL, HOLDS, ".cold .warm"},
    {NAMES_CLONE, SYMBOL, HOLDS, ".isra .part .constprop .localalias"},
    {NAMES_PASS, SYMBOL, HOLDS, "Pass3runE"},
    {NAMES_VERIFIER, SYMBOL, HOLDS, "VerifierPass"},
    {NAMES_SHARED_REWRITER, FILE_NAME, BEGINS,
     "InstCombine InstructionCombining InstructionSimplify ConstantFold TruncInstCombine SimplifyLibCalls "
     "Local. SimplifyCFG. BasicBlockUtils SCCPSolver VNCoercion PromoteMemoryToRegister InlineFunction "
     "SimplifyIndVar ScalarEvolutionExpander LoopUtils LoopUnroll LoopPeel LoopRotationUtils VPlan"},
    {NAMES_DAG_COMBINER, FILE_NAME, EQUALS, "DAGCombiner.cpp TargetLowering.cpp"},
    {NAMES_DAG_COMBINER, FILE_NAME, ENDS, "ISelLowering.cpp"},
    {NAMES_DAG_BUILDER, NAME, HOLDS, "SelectionDAG::"},
    {NAMES_DAG_BUILDER, NAME, BEGINS, "SD"},
    {NAMES_HELPER, SYMBOL, BEGINS, "_ZNSt _ZN4llvm12PatternMatch"},
    {NAMES_HELPER, NAME, HOLDS, "Inst:: Folder:: ::~"},
    {NAMES_HELPER, NAME, BEGINS,
     "std:: _ operator decltype AP IRBuilder Value:: User:: Use:: Instruction:: Type:: Constant:: "
     "BinaryOperator:: UnaryOperator:: PHINode:: CallBase:: DataLayout:: KnownBits:: Small Debug Tracking "
     "Twine PatternMatch:: VPlanPatternMatch:: InstructionWorklist:: InstCombiner::replace "
     "InstCombiner::Insert InstCombiner::addToWorklist InstCombinerImpl::eraseInst "
     "InstCombinerImpl::freelyInvertAllUsersOf ShrinkDemandedConstant setShiftFlags allocate_buffer "
     "deallocate_buffer getTrue getFalse VPBuilder:: VPTransformState:: VPValue:: VPUser:: VPDef:: VPBlock "
     "VPRecipeBase:: VPIRFlags:: patchReplacementInstruction patchAndReplaceAllUsesWith propagateIRFlags "
     "salvageDebugInfo ReplaceInstWith SplitBlock RecursivelyDelete SCEVExpander::fixupLCSSA "
     "DSEState::deleteDeadInstruction BoUpSLP::scheduleBlock BoUpSLP::gather createShuffleVector "
     "VectorCombine::replaceValue VectorCombine::eraseInstruction"},
    {NAMES_MATCHER, SYMBOL, HOLDS, "12PatternMatch"},
    {NAMES_MATCHER, SYMBOL, BEGINS, "_ZZ"},
    {NAMES_PRIVATE, SYMBOL, BEGINS, "_ZL"},
    {NAMES_MAKER, SYMBOL, HOLDS,
     "4llvm4UsernwE 19replaceInstUsesWith InstCombiner14replaceOperand 18replaceAllUsesWith"},
    {NAMES_MAKER, NAME, BEGINS,
     "BinaryOperator::Create CastInst::Create CmpInst::Create SelectInst::Create CallInst::Create "
     "IRBuilderBase::Create"},
    {NAMES_FLAG_SETTER, NAME, BEGINS, "Instruction::setHas Instruction::setIsExact Instruction::setNonNeg Instruction::setFast Instruction::copyIRFlags Instruction::copyFastMathFlags"},
    {NAMES_BORROWED, SYMBOL, BEGINS, "_ZN4llvm _ZNK4llvm _ZZN4llvm _ZSt _ZNSt _ZNKSt _ZZ21llvmGetPassPluginInfo llvmGetPassPluginInfo _GLOBAL__ __"},
    {NAMES_SIMPLIFIER, FILE_NAME, EQUALS, "InstructionSimplify.cpp"},
    {NAMES_CONSTANT_FOLDER, FILE_NAME, BEGINS, "ConstantFold"},
    {NAMES_DISPATCHER, NAME, ENDS, "Inst OverPHI"},
    {NAMES_DISPATCHER, NAME, BEGINS, "simplifyInstruction"},
    {NAMES_DISPATCHER, NAME, EQUALS, "simplifyBinOp"},
    {NAMES_ON_THE_WAY, NAME, BEGINS, "get Check prepare operator classof trySchedule"},
    {NAMES_ON_THE_WAY, NAME, EQUALS, "run runImpl runOnFunction visit execute LowerOperation SelectCodeCommon"},
    {NAMES_SUBSTITUTION, NAME, BEGINS, "simplifyWithOp"},
    {NAMES_CHORE, NAME, EQUALS,
     "simplifyLoop MergeBlockIntoPredecessor TryToSimplifyUncondBranchFromEmptyBlock DeleteDeadPHIs"},
    {NAMES_CHORE, NAME, BEGINS, "formLCSSA"},
    {NAMES_VISITOR, NAME, HOLDS, "::visit"},
    {NAMES_EXPANDER, NAME, BEGINS, "SCEVExpander::"},
    {NAMES_DAG_FOLD, NAME, HOLDS, "::visit ::PerformDAGCombine ::Promote"},
    {NAMES_NODE_MAKER, NAME, BEGINS, "get"},
    {NAMES_NODE_MAKER, NAME, HOLDS, "::CombineTo"},
    {NAMES_NODE_SOURCE, NAME, EQUALS,
     "SelectionDAG::getNode SelectionDAG::getVectorShuffle SelectionDAG::getLoad SelectionDAG::getExtLoad "
     "SelectionDAG::getStore SelectionDAG::getTruncStore SelectionDAG::getMachineNode"},
    {NAMES_DEMANDER, NAME, HOLDS, "SimplifyDemanded"},
    {NAMES_PLUMBING, NAME, BEGINS,
     "std:: _ operator decltype main LLVM optMain runPassPipeline cl:: sys:: detail:: hashing:: support:: json:: "
     "LLParser:: LLLexer:: AssemblyWriter:: SlotTracker:: TypePrinting:: TypeFinder:: Verifier:: TBAAVerifier:: "
     "MachineVerifier:: PassBuilder:: PassRegistry:: PM FPPassManager:: legacy:: PreservedAnalyses:: "
     "raw_ formatted_raw String Small Dense Folding Twine Triple:: Timer APInt:: APFloat:: IEEEFloat:: "
     "Value:: User:: Use:: Type:: IntegerType:: PointerType:: FunctionType:: FixedVectorType:: VectorType:: "
     "ValueSymbolTable:: ValueHandleBase:: Module:: Function:: BasicBlock:: GlobalValue:: GlobalObject:: "
     "DataLayout:: Attribute AttrBuilder:: MD Metadata Intrinsic:: Debug Tracking Dbg DI "
     "InstructionWorklist:: MC ELF AsmPrinter:: DomTreeBuilder:: TargetLibraryInfoImpl:: OptimizationRemark"},
    {NAMES_PLUMBING, NAME, HOLDS, "::~ ::print AsmPrinter MCCodeEmitter AsmBackend Subtarget:: TargetMachine:: ::getAnalysisUsage"},
    {NAMES_PLUMBING, FILE_NAME, BEGINS,
     "AsmWriter. LLParser. LLLexer. Verifier. AutoUpgrade. PassBuilder. StandardInstrumentations. optdriver. "
     "NewPMDriver. CommandLine. LegacyPassManager. PassManager. APInt. APFloat. Dominators. Intrinsics. MC "
     "StringExtras."},
    {NAMES_PLANNER, NAME, BEGINS, "SLPVectorizerPass:: LoopVectorizePass:: LoopVectorizationPlanner::"},
    {NAMES_PLANNER, NAME, HOLDS, "Cost TTI TargetTransformInfo"},
    {NAMES_ANALYSIS, FILE_NAME, BEGINS,
     "ValueTracking. InstructionSimplify. ConstantFold ConstantRange. KnownBits. KnownFPClass. ScalarEvolution. "
     "LazyValueInfo. DemandedBits. Loads. VectorUtils. IVDescriptors. LoopAccessAnalysis. CaptureTracking. "
     "BasicAliasAnalysis. AliasAnalysis. TypeBasedAliasAnalysis. MemoryDependenceAnalysis. MemorySSA. "
     "MemoryBuiltins. MustExecute. CmpInstAnalysis. DependenceAnalysis. GISelValueTracking. GISelKnownBits."},
    {NAMES_ANALYSIS, NAME, BEGINS,
     "SelectionDAG::computeKnownBits SelectionDAG::ComputeNumSignBits SelectionDAG::isKnown "
     "SelectionDAG::isGuaranteed SelectionDAG::canCreate SelectionDAG::isSplatValue"},
};
/* clang-format on */

/* This runs for each of LLVM's functions, so a word that cannot match is passed over at its first letter. */
static bool matches(const char *text, Match match, const char *words) {
    size_t length = match == BEGINS ? 0 : strlen(text);
    for (const char *end = NULL; *words; words = end + (*end == ' ')) {
        end = strchrnul(words, ' ');
        size_t size = (size_t)(end - words);
        if (match == BEGINS  ? *text == *words && strncmp(text, words, size) == 0
            : match == HOLDS ? memmem(text, length, words, size) != NULL
                             : (match == ENDS ? size <= length : size == length) &&
                                   memcmp(text + length - size, words, size) == 0)
            return true;
    }
    return false;
}

bool symbol_is(Symbol *symbol, NameClass class, Arena *arena) {
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        if (rules[i].class != class)
            continue;
        const char *text = rules[i].part == NAME ? symbol_name(symbol, arena) : symbol->mangled;
        text = rules[i].part == FILE_NAME ? symbol->file : text;
        if (text && matches(text, rules[i].match, rules[i].words))
            return true;
    }
    return false;
}

bool symbol_may_rewrite(Symbol *symbol, Arena *arena) {
    return !symbol_is(symbol, NAMES_FRAGMENT, arena) && !symbol_is(symbol, NAMES_HELPER, arena) &&
           *symbol_name(symbol, arena);
}

bool symbol_is_plugins_own(Symbol *symbol, Arena *arena) {
    return symbol_may_rewrite(symbol, arena) && !symbol_is(symbol, NAMES_BORROWED, arena);
}

/* Each probe costs some microseconds at every call, so only the code of passes is traced. */
Role role_of(const SymbolTable *table, Symbol *symbol, Arena *arena) {
    static const struct {
        NameClass class;
        Role role;
    } primitives[] = {{NAMES_CREATOR, ROLE_CREATES},   {NAMES_DELETER, ROLE_DELETES},
                      {NAMES_REPLACER, ROLE_REPLACES}, {NAMES_MOVER, ROLE_MOVES},
                      {NAMES_PRINTER, ROLE_PRINTS},    {NAMES_ANNOTATOR, ROLE_ANNOTATES},
                      {NAMES_COUNTER, ROLE_COUNTS}};
    for (size_t i = 0; i < COUNT_OF(primitives); i++)
        if (symbol_is(symbol, primitives[i].class, arena) && !symbol_is(symbol, NAMES_FRAGMENT, arena) &&
            !symbol_is(symbol, NAMES_CLONE, arena))
            return primitives[i].role;
    if (table->is_stripped)
        return ROLE_NONE;
    if (symbol_is(symbol, NAMES_DAG_COMBINER, arena))
        return symbol_may_rewrite(symbol, arena) && !symbol_is(symbol, NAMES_DAG_BUILDER, arena)
                   ? ROLE_COMBINES
                   : ROLE_NONE;
    if (table->is_plugin || symbol_is(symbol, NAMES_SHARED_REWRITER, arena))
        return symbol_may_rewrite(symbol, arena) ? ROLE_REWRITER : ROLE_NONE;
    return symbol_is(symbol, NAMES_PASS, arena) && !symbol_is(symbol, NAMES_VERIFIER, arena) &&
                   symbol_may_rewrite(symbol, arena)
               ? ROLE_PASS
               : ROLE_NONE;
}

bool symbol_may_decide(Symbol *symbol, Arena *arena) {
    Symbol without_guess = *symbol;
    without_guess.name = symbol_name(symbol, arena);
    without_guess.file = symbol->file_is_guessed ? NULL : symbol->file;
    return *symbol->name && !symbol_is(&without_guess, NAMES_PLUMBING, arena);
}
