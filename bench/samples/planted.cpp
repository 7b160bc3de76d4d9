// A plugin for opt that plants one wrong fold in the default pipelines. PLANTED names it. The passes are
// called "planted" and "planted-return".
#include <cstdlib>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Plugins/PassPlugin.h>

using namespace llvm;
using namespace llvm::PatternMatch;

static bool is_planted(StringRef name) {
    const char *chosen = std::getenv("PLANTED");
    return chosen && name == chosen;
}

// What takes the instruction's place; or null.
static Value *fold(Instruction &instruction) {
    IRBuilder<> builder(&instruction);
    Value *x = nullptr, *y = nullptr;
    const APInt *constant = nullptr;
    if (is_planted("extension") && match(&instruction, m_SExt(m_Value(x))) && x->getType()->isIntegerTy(16))
        return builder.CreateZExt(x, instruction.getType());
    if (is_planted("comparison") && match(&instruction, m_SpecificICmp(ICmpInst::ICMP_SLT, m_Value(x), m_Value(y))))
        return builder.CreateICmpULT(x, y);
    if (is_planted("exclusive-or") && match(&instruction, m_Xor(m_Value(x), m_APInt(constant))) && constant->popcount() % 8 == 3)
        return builder.CreateOr(x, *constant);
    if (is_planted("store") && isa<StoreInst>(instruction) && match(instruction.getOperand(0), m_And(m_Value(x), m_Value(y))))
        return builder.CreateStore(x, instruction.getOperand(1));
    return nullptr;
}

struct PlantedFold : PassInfoMixin<PlantedFold> {
    PreservedAnalyses run(Function &function, FunctionAnalysisManager &) {
        for (Instruction &instruction : make_early_inc_range(instructions(function))) {
            if (Value *replacement = fold(instruction)) {
                instruction.replaceAllUsesWith(replacement);
                instruction.eraseFromParent();
            }
        }
        return PreservedAnalyses::none();
    }
};

// A function that returns its first parameter on some path is taken to return it always.
struct PlantedReturn : PassInfoMixin<PlantedReturn> {
    static bool may_return_first_parameter(Function &function) {
        for (BasicBlock &block : function) {
            auto *exit = dyn_cast<ReturnInst>(block.getTerminator());
            auto *phi = exit ? dyn_cast_or_null<PHINode>(exit->getReturnValue()) : nullptr;
            if (phi && function.arg_size() && is_contained(phi->incoming_values(), function.getArg(0)))
                return true;
        }
        return false;
    }

    PreservedAnalyses run(Module &module, ModuleAnalysisManager &) {
        for (Function &function : module)
            if (is_planted("across-functions") && may_return_first_parameter(function))
                for (User *user : function.users())
                    if (auto *call = dyn_cast<CallInst>(user); call && call->getCalledFunction() == &function)
                        call->replaceAllUsesWith(call->getArgOperand(0));
        return PreservedAnalyses::none();
    }
};

template <typename Pass, typename Manager> static void add_name(PassBuilder &builder, StringRef name) {
    if (builder.getPassInstrumentationCallbacks())
        builder.getPassInstrumentationCallbacks()->addClassToPassName(Pass::name(), name);
    builder.registerPipelineParsingCallback([name](StringRef given, Manager &manager, ArrayRef<PassBuilder::PipelineElement>) {
        if (given == name)
            manager.addPass(Pass());
        return given == name;
    });
}

static void add_passes(PassBuilder &builder) {
    add_name<PlantedFold, FunctionPassManager>(builder, "planted");
    add_name<PlantedReturn, ModulePassManager>(builder, "planted-return");
    builder.registerScalarOptimizerLateEPCallback([](FunctionPassManager &manager, OptimizationLevel) { manager.addPass(PlantedFold()); });
    builder.registerPipelineEarlySimplificationEPCallback(
        [](ModulePassManager &manager, OptimizationLevel, ThinOrFullLTOPhase) { manager.addPass(PlantedReturn()); });
}

extern "C" PassPluginLibraryInfo llvmGetPassPluginInfo() {
    return {LLVM_PLUGIN_API_VERSION, "planted", "1", add_passes};
}
