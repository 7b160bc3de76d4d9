/* Programs are linked by lld, and started through the dynamic loader of the target's own C library. */
#include "compiler/run/targets.h"

#include "base/file.h"
#include "compiler/module_inside.h"
#include "compiler/run/constructors.h"
#include "compiler/run/loaded.h"
#include "ir/print.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

enum { LINKER_SECONDS = 60, OUTPUT_MEGABYTES = 256, LONGEST_EMULATED_VECTOR = 1024 };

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
     .misemulated = "xststdcsp xvcvdpsx xvcvdpux xvcvspsx xvcvspux",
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

static const char *library_directory(const Target *target, Arena *arena) {
    return string_format(arena, target_is_emulated(target, arena) ? "/usr/%s/lib" : "/usr/lib/%s",
                         target->system);
}

static const char *emulator_of(const Target *target, Arena *arena) {
    return string_format(arena, "qemu-%s", target->emulator);
}

/* Its path from the root; or NULL. */
static const char *find_emulator(const Target *target, Error *error) {
    const char *name = emulator_of(target, error->arena);
    const char *path = file_find_program(error->arena, name);
    if (!path)
        error_format(error, "there is no %s to run the compiled code with; install qemu-user", name);
    return path ? file_absolute(error->arena, path) : NULL;
}

/* RISC-V code must work with any vectors that are at least as long as it assumes. The shortest show the most
 * faults. */
static const char *emulated_cpu(const Target *target, LlcOptions options, Arena *arena) {
    bool may_assume_more =
        strcmp(target->names, "riscv64") == 0 && (*options.cpu || strstr(options.features, "+zvl"));
    return may_assume_more ? string_format(arena, "%s,vlen=%d", target->emulated_cpu, LONGEST_EMULATED_VECTOR)
                           : target->emulated_cpu;
}

/* An older lld may not know what a newer compiler emits, so that of the loaded LLVM comes first. */
const char *target_find_linker(const Optimizer *optimizer, Arena *arena) {
    const char *linker = file_find_program(arena, UBHUNT_LLVM_TOOLS "/ld.lld");
    linker = linker ? linker : optimizer_companion(optimizer, "ld.lld", arena);
    return linker ? linker : file_find_program(arena, "ld.lld");
}

static const char libraries[] = "crt1.o libc.so.6 libc_nonshared.a libm.so.6 libgcc_s.so.1";

/* False if the linker, the C library or the emulator is missing. */
static bool check_tools(const Target *target, const Optimizer *optimizer, Error *error) {
    Arena *arena = error->arena;
    if (!target_find_linker(optimizer, arena))
        return FAIL(error, "there is no ld.lld to link the compiled code with; install lld-%u",
                    llvm_release());
    if (target_is_emulated(target, arena) && !find_emulator(target, error))
        return false;
    StringList names = string_split(arena, libraries, " ");
    for (size_t i = 0; i < names.count; i++) {
        const char *path = file_join(arena, library_directory(target, arena), names.items[i]);
        if (!file_exists(path))
            return FAIL(error, "there is no %s to link the compiled code with; install %s", path,
                        target->packages);
    }
    return true;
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
        if (strtoul(at + strlen("+zvl"), NULL, 10) > LONGEST_EMULATED_VECTOR)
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
    const char *words[] = {emulator_of(target, arena), "--version"};
    ProcessResult result;
    if (!process_run(&(StringList){words, 2, 2}, &(Text){0}, (ProcessLimits){.seconds = LINKER_SECONDS},
                     arena, &result, &(Error){.arena = arena}))
        return false;
    const char *version = strstr(text_string(&result.output), "version ");
    return !version || strverscmp(version + strlen("version "), target->mended_in) < 0;
}

bool target_compile(Optimizer *optimizer, LlcOptions options, const char *module, Text *object,
                    Error *error) {
    options.emits_object = true;
    if (optimizer->release < IR_SINCE_OPAQUE_POINTERS)
        VEC_PUSH(error->arena, &options.others, "-opaque-pointers");
    Text text = text_view(constructors_into_sections(module, error->arena));
    OptResult result = optimizer_run_text(optimizer, pipeline_of_llc(options, error->arena), &text,
                                          TIMEOUT_FULL, error->arena);
    *object = result.output;
    return result.status == OPT_DONE || FAIL(error, "the program cannot be compiled: %s", result.detail);
}

/* The names that lld's messages call undefined. */
static StringList undefined_symbols(const char *log, Arena *arena) {
    static const char marker[] = "undefined symbol: ";
    StringList names = {0};
    for (const char *at = log; (at = strstr(at, marker)); at++)
        VEC_PUSH(arena, &names, string_first_line(arena, at + strlen(marker)));
    return names;
}

static bool link_with(StringList *command, const char *stand_in, ProcessResult *result, Error *error) {
    Arena *arena = error->arena;
    if (!process_run(command, &(Text){0}, (ProcessLimits){.seconds = LINKER_SECONDS}, arena, result, error))
        return false;
    StringList undefined =
        stand_in ? undefined_symbols(text_string(&result->errors), arena) : (StringList){0};
    for (size_t i = 0; i < undefined.count; i++)
        VEC_PUSH(arena, command, string_format(arena, "--defsym=%s=%s", undefined.items[i], stand_in));
    if (undefined.count)
        return link_with(command, NULL, result, error);
    return process_succeeded(result) ||
           FAIL(error, "the code cannot be linked: %s", process_describe_failure(result, arena));
}

bool target_link(const Target *target, LlcOptions options, const Optimizer *optimizer, const Text *objects,
                 size_t count, const char *stand_in, Executable *executable, Error *error) {
    Arena *arena = error->arena;
    if (!check_tools(target, optimizer, error))
        return false;
    const char *directory = library_directory(target, arena);
    StringList command = {0};
    VEC_PUSH(arena, &command, target_find_linker(optimizer, arena));
    string_split_shell_words(
        arena, "-o - --threads=1 --error-limit=0 --no-demangle --allow-shlib-undefined -dynamic-linker",
        &command);
    VEC_PUSH(arena, &command, file_join(arena, directory, target->loader));
    int *files = ARENA_NEW(arena, int, count);
    for (size_t i = 0; i < count; i++) {
        files[i] = process_share_bytes(&objects[i]);
        VEC_PUSH(arena, &command, process_shared_path(files[i], arena));
    }
    StringList names = string_split(arena, libraries, " ");
    for (size_t i = 0; i < names.count; i++)
        VEC_PUSH(arena, &command, file_join(arena, directory, names.items[i]));
    ProcessResult result;
    bool linked = link_with(&command, stand_in, &result, error);
    for (size_t i = 0; i < count; i++)
        close(files[i]);
    *executable = (Executable){target, emulated_cpu(target, options, arena),
                               linked ? process_share_bytes(&result.output) : -1};
    return linked &&
           (executable->descriptor >= 0 || FAIL(error, "the program cannot be kept: %s", strerror(errno)));
}

bool target_run(const Executable *executable, StringList arguments, Sandbox sandbox, ProcessResult *result,
                Error *error) {
    Arena *arena = error->arena;
    const Target *target = executable->target;
    const char *directory = library_directory(target, arena);
    const char *emulator = target_is_emulated(target, arena) ? find_emulator(target, error) : "";
    if (!emulator)
        return false;
    const char *words[] = {emulator,
                           "-cpu",
                           executable->emulated_cpu,
                           file_join(arena, directory, target->loader),
                           "--library-path",
                           directory,
                           sandbox_lend(&sandbox, executable->descriptor, arena)};
    StringList command = {0};
    for (size_t i = *emulator ? 0 : 3; i < COUNT_OF(words); i++)
        VEC_PUSH(arena, &command, words[i]);
    strings_add_all(&command, arguments, arena);
    VEC_PUSH(arena, &sandbox.readable, directory);
    const char *installed = *emulator ? file_resolve(arena, file_find_program(arena, emulator)) : "";
    if (*installed) /* it may have libraries of its own, as in a conda prefix */
        VEC_PUSH(arena, &sandbox.readable,
                 string_format(arena, "%.*s../lib", (int)(file_base_name(installed) - installed), installed));
    sandbox.output_megabytes = OUTPUT_MEGABYTES;
    return sandbox_run(&sandbox, &command, result, error);
}

const char *target_describe_running(const Target *target, LlcOptions options, Arena *arena) {
    if (!target_is_emulated(target, arena))
        return "cc -no-pie program.o -lm -o program\n./program";
    return string_format(arena, "%s-gcc -static program.o -lm -o program\nqemu-%s -cpu %s program",
                         target->system, target->emulator, emulated_cpu(target, options, arena));
}
