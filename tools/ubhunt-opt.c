/* ubhunt-opt: the `opt` of the linked LLVM, made from its static libraries. The packaged `opt` has no
 * symbols. This one keeps them, so a trace of it can name the function that makes a rewrite. */
#include <stddef.h>
#include <stdint.h>

/* From libLLVMOptDriver. The last two parameters are an empty llvm::ArrayRef of callbacks. */
int optMain(int count, char **words, const void *callbacks, size_t callback_count);

/* llvm::PassPluginLibraryInfo. */
typedef struct {
    uint32_t interface_version;
    const char *name, *version;
    void (*register_passes)(void *builder);
    void *before_code_generation;
} PluginInfo;

static void register_no_passes(void *builder) {
    (void)builder;
}

/* Debian's LLVM asks for Polly, whose libraries are in another package. No pipeline uses it by default. */
PluginInfo *stand_in_for_polly(PluginInfo *result) __asm__("_Z18getPollyPluginInfov");

/* The caller provides the room for the result, which before LLVM 22 lacks the last member. */
PluginInfo *stand_in_for_polly(PluginInfo *result) {
    result->interface_version = 1;
    result->name = result->version = "";
    result->register_passes = register_no_passes;
#if UBHUNT_LLVM_MAJOR >= 22
    result->before_code_generation = NULL;
#endif
    return result;
}

int main(int count, char **words) {
    return optMain(count, words, NULL, 0);
}
