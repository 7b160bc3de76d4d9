/* One row for each target. */
#include "compiler/run/targets.h"

#include "base/file.h"
#include "compiler/module_inside.h"
#include "compiler/run/loaded.h"
#include "ir/print.h"

#include <stdlib.h>
#include <unistd.h>

enum { VERSION_SECONDS = 60 };

static const Target targets[] = {
    {.names = "x86_64 amd64",
     .system = "x86_64-linux-gnu",
     .loader = "ld-linux-x86-64.so.2",
     .packages = "libc6-dev",
     .pointer_width = 64,
     .processors =
         {{"", ""},
          {"x86-64-v2", ""},
          {"x86-64-v3", ""},
          {"x86-64-v4", ""},
          {"x86-64-v4",
           "+avx512vbmi,+avx512vbmi2,+avx512vnni,+avx512bitalg,+avx512vpopcntdq,+avx512ifma,+gfni"}}},
    {.names = "aarch64 arm64",
     .system = "aarch64-linux-gnu",
     .loader = "ld-linux-aarch64.so.1",
     .emulator = "aarch64",
     .emulated_cpu = "max",
     .packages = "libc6-dev-arm64-cross libgcc-s1-arm64-cross",
     .pointer_width = 64,
     .processors =
         {{"", ""}, {"", "+fullfp16,+dotprod,+i8mm,+sha3"}, {"", "+sve"}, {"", "+sve2,+sve2-bitperm"}}},
    {.names = "riscv64",
     .system = "riscv64-linux-gnu",
     .loader = "ld-linux-riscv64-lp64d.so.1",
     .emulator = "riscv64",
     .emulated_cpu = "rv64,v=true,vext_spec=v1.0,zba=true,zbb=true,zbc=true,zbs=true,zbkb=true",
     .packages = "libc6-dev-riscv64-cross libgcc-s1-riscv64-cross",
     .pointer_width = 64,
     .misemulated = "ctzw vfcvt.rtz vfwcvt.rtz vfncvt.rtz vfncvt.rod",
     .mended_in = "8.1",
     .processors = {{"", "+m,+d"},
                    {"", "+m,+d,+zba,+zbb,+zbs,+zbkb"},
                    {"", "+m,+d,+v"},
                    {"", "+m,+d,+v,+zba,+zbb,+zbs"}}},
    {.names = "powerpc64le ppc64le",
     .system = "powerpc64le-linux-gnu",
     .loader = "ld64.so.2",
     .emulator = "ppc64le",
     .emulated_cpu = "power10",
     .packages = "libc6-dev-ppc64el-cross libgcc-s1-ppc64el-cross",
     .pointer_width = 64,
     .misemulated = "xsmaxcdp xststdcsp xvcvdpsx xvcvdpux xvcvspsx xvcvspux",
     .processors = {{"", ""}, {"pwr9", ""}, {"pwr10", ""}}},
    {.names = "i686 i586 i386",
     .system = "i686-linux-gnu",
     .loader = "ld-linux.so.2",
     .emulator = "i386",
     .emulated_cpu = "max",
     .packages = "libc6-dev-i386-cross libgcc-s1-i386-cross",
     .pointer_width = 32,
     .processors = {{"", "+sse2"}, {"", "+sse4.2"}, {"", "+avx2"}}},
    {.names = "armv7 armv7a arm thumbv7 thumbv7a",
     .system = "arm-linux-gnueabihf",
     .loader = "ld-linux-armhf.so.3",
     .emulator = "arm",
     .emulated_cpu = "max",
     .packages = "libc6-dev-armhf-cross libgcc-s1-armhf-cross",
     .pointer_width = 32,
     .processors = {{"", "+v7,+vfp3,-neon"}, {"", "+v7,+neon"}},
     .flushes_subnormals = true},
};

static const char *architecture_of(const char *triple, Arena *arena) {
    return string_before(arena, triple, "-");
}

/* A distributor may put its own name in the place of the vendor. That means nothing to LLVM, and would only
 * puzzle the reader of a report. */
const char *target_host_triple(Arena *arena) {
    const char *triple = llvm_take_message(llvm.GetDefaultTargetTriple(), arena);
    const char *system = strstr(triple, "-linux");
    return system && !strstr(triple, "-pc-")
               ? string_format(arena, "%s-unknown%s", architecture_of(triple, arena), system)
               : triple;
}

bool target_is_emulated(const Target *target, Arena *arena) {
    return !string_in_list(architecture_of(target_host_triple(arena), arena), target->names);
}

const Target *target_of(const char *triple, Arena *arena) {
    StringList parts = string_split(arena, triple, "-");
    bool names_vendor = parts.count > 2 && strcmp(parts.items[2], "linux") == 0; /* which changes nothing */
    const Target *target = targets;
    while (target < targets + COUNT_OF(targets) &&
           !(parts.count && string_in_list(parts.items[0], target->names)))
        target++;
    if (target == targets + COUNT_OF(targets) || (!target->emulator && target_is_emulated(target, arena)))
        return NULL;
    /* Any ABI but the plain one must be named, since it decides how values are passed. */
    const char *abi = strrchr(target->system, '-') + 1;
    for (size_t i = 1 + names_vendor; i < parts.count; i++)
        if (!string_in_list(parts.items[i], "unknown pc none linux elf") && strcmp(parts.items[i], abi) != 0)
            return NULL;
    return strcmp(abi, "gnu") == 0 || strings_contain(parts, abi) ? target : NULL;
}

const char *target_emulator(const Target *target, Arena *arena) {
    return string_format(arena, "qemu-%s", target->emulator);
}

/* No plain IR is compiled to the instructions of these, and a virtual machine often hides them. */
static const char system_features[] =
    "+invpcid,+rdrnd,+rdseed,+fsgsbase,+xsave,+xsaveopt,+xsavec,+xsaves,+clflushopt,+clwb,+clzero,+mwaitx,+rdpid,+rdpru,"
    "+wbnoinvd,+pku,+sgx,+rtm,+prfchw,+pconfig,+ptwrite,+waitpkg,+serialize,+tsxldtrk,+enqcmd,+uintr,+shstk,+cldemote,"
    "+movdiri,+movdir64b,+hreset,+kl,+widekl,+amx-tile,+amx-int8,+amx-bf16,+ermsb,+fsrm";

/* LLVM inlines a function only into one that has all of its features. */
static bool host_has_features(LlcOptions options, const char *attributes, Arena *arena) {
    Text module = text_of(arena, "define internal i8 @guest(i8 %x) ");
    ir_print_string(&module, "\"target-cpu\"=", *options.cpu ? options.cpu : "generic", "");
    ir_print_string(&module, " \"target-features\"=", options.features, "");
    text_printf(&module, "%s {\n  ret i8 %%x\n}\n",
                strstr(attributes, "\"target-") ? strstr(attributes, "\"target-") : "");
    text_printf(&module, "define i8 @host(i8 %%x) \"target-cpu\"=\"%s\" \"target-features\"=\"%s,%s\" {\n",
                llvm_take_message(llvm.GetHostCPUName(), arena),
                llvm_take_message(llvm.GetHostCPUFeatures(), arena),
                strcmp(target_directory(options.triple, arena), "X86") == 0 ? system_features : "");
    text_add(&module, "  %r = call i8 @guest(i8 %x)\n  ret i8 %r\n}\n");
    Module *output = NULL;
    loaded_run(&(OptConfig){.triple = target_host_triple(arena)}, pipeline_parse("inline", arena), &module,
               arena, &output);
    bool was_inlined = output && !module_defines(output, "guest");
    module_free(output);
    return was_inlined;
}

/* An argument that relaxes floating point, changes how values are passed, or fixes the length of vectors; or
 * NULL. */
static const char *argument_with_meaning(LlcOptions options, Arena *arena) {
    for (size_t i = 0; i < options.others.count; i++) {
        StringList words = string_split(arena, options.others.items[i], "-=");
        for (size_t k = 0; k < words.count; k++)
            if (string_in_list(words.items[k],
                               "fp math float denormal recip abi bits tailcallopt start stop run") &&
                !strstr(options.others.items[i], "abi=lp64d"))
                return options.others.items[i];
    }
    return NULL;
}

static bool assumes_longer_vectors(LlcOptions options, const char *attributes) {
    for (const char *at = options.features; (at = strstr(at, "+zvl")); at++)
        if (strtoul(at + strlen("+zvl"), NULL, 10) > TARGET_LONGEST_EMULATED_VECTOR)
            return true;
    return strstr(attributes, "+zvl") ||
           (string_starts_with(options.triple, "riscv") && strstr(attributes, "\"target-cpu\"") &&
            !strstr(attributes, "\"generic"));
}

bool target_check_cpu(const Target *target, LlcOptions options, const char *attributes, Error *error) {
    Arena *arena = error->arena;
    if (strcmp(target->names, "riscv64") == 0 && !*options.cpu && !strstr(options.features, "+d") &&
        !strstr(options.features, "+v"))
        return FAIL(error, "code for RISC-V is run only with the feature +d, which its C library needs");
    const char *argument = argument_with_meaning(options, arena);
    if (argument)
        return FAIL(error, "code that is compiled with %s is not run, since that may change what it must do",
                    argument);
    if (assumes_longer_vectors(options, attributes))
        return FAIL(error, "this code may assume longer vectors than the emulator has");
    options.cpu = strcmp(options.cpu, "native") == 0 ? "" : options.cpu;
    bool is_plain = !*options.cpu && !*options.features && !strstr(attributes, "\"target-");
    return is_plain || target_is_emulated(target, arena) || host_has_features(options, attributes, arena) ||
           FAIL(error, "this machine lacks some features of %s%s%s, so it cannot run that code",
                *options.cpu ? options.cpu : "the CPU", *options.features ? " with " : "", options.features);
}

bool target_misemulates(const Target *target, const char *assembly, Arena *arena) {
    StringList instructions = string_split(arena, target->misemulated ? target->misemulated : "", " ");
    bool has_one = false;
    for (size_t i = 0; i < instructions.count; i++)
        has_one |= strstr(assembly, string_format(arena, "\t%s", instructions.items[i])) != NULL;
    if (!has_one || !target_is_emulated(target, arena))
        return false;
    if (!target->mended_in)
        return true;
    const char *words[] = {target_emulator(target, arena), "--version"};
    ProcessResult result;
    if (!process_run(&(StringList){words, 2, 2}, &(Text){0}, (ProcessLimits){.seconds = VERSION_SECONDS},
                     arena, &result, &(Error){.arena = arena}))
        return false;
    const char *version = strstr(text_string(&result.output), "version ");
    return !version || strverscmp(version + strlen("version "), target->mended_in) < 0;
}
