// A pass with a deliberate wrong fold: it marks each `add` nsw.
#include <llvm/IR/InstIterator.h>
#include <llvm/Passes/PassBuilder.h>
#if __has_include(<llvm/Plugins/PassPlugin.h>)
#include <llvm/Plugins/PassPlugin.h>
#else
#include <llvm/Passes/PassPlugin.h>
#endif

using namespace llvm;

struct Hopeful : PassInfoMixin<Hopeful> {
    PreservedAnalyses run(Function &function, FunctionAnalysisManager &) {
        for (Instruction &instruction : instructions(function))
            if (instruction.getOpcode() == Instruction::Add)
                instruction.setHasNoSignedWrap();
        return PreservedAnalyses::none();
    }
};

extern "C" PassPluginLibraryInfo llvmGetPassPluginInfo() {
    return {LLVM_PLUGIN_API_VERSION, "hopeful", "1", [](PassBuilder &builder) {
                builder.registerPipelineParsingCallback(
                    [](StringRef name, FunctionPassManager &passes, auto) {
                        if (name == "hopeful")
                            passes.addPass(Hopeful());
                        return name == "hopeful";
                    });
            }};
}
