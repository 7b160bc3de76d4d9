/* A lit suite that needs nothing of ours: each bug's test, and a configuration that finds `opt` and
 * FileCheck. */
#include "base/file.h"
#include "report/store.h"

#include <stdlib.h>

static const char first_line[] = "# Written by ubcorpus export, format 1.\n";

static const char configuration[] =
    "# usage: lit DIRECTORY [--param opt=PATH] [--param filecheck=PATH]\n"
    "import os\n"
    "import re\n"
    "import shlex\n"
    "import shutil\n"
    "import subprocess\n"
    "\n"
    "import lit.formats\n"
    "\n"
    "config.name = \"ubhunt-corpus\"\n"
    "config.test_format = lit.formats.ShTest(execute_external=False)\n"
    "config.suffixes = [\".ll\"]\n"
    "\n"
    "opt = shutil.which(lit_config.params.get(\"opt\", \"opt\")) or lit_config.fatal(\"no opt: give --param opt=PATH\")\n"
    "beside = os.path.join(os.path.dirname(os.path.realpath(opt)), \"FileCheck\")\n"
    "names = [lit_config.params.get(\"filecheck\", beside), \"FileCheck\", *(f\"FileCheck-{n}\" for n in range(40, 13, -1))]\n"
    "filecheck = next(filter(None, map(shutil.which, names)), None) or lit_config.fatal(\"no FileCheck: give --param filecheck=PATH\")\n"
    "release = int(re.search(r\"LLVM version (\\d+)\", subprocess.check_output([opt, \"--version\"], text=True))[1])\n"
    "config.available_features.update(f\"llvm-{n}-or-later\" for n in range(release + 1))\n"
    "\n"
    "# From LLVM 18 on, instcombine must be told that missing a fixpoint is no failure.\n"
    "config.substitutions.append((r\"-passes='?instcombine(<no-verify-fixpoint>)?'? \",\n"
    "                             \"-passes='instcombine<no-verify-fixpoint>' \" if release >= 18 else \"-passes=instcombine \"))\n"
    "config.substitutions.append((\" %s\", ' \"%s\"'))\n"
    "config.substitutions.append((r\"\\bopt -S\", shlex.quote(os.path.abspath(opt)) + \" -S\"))\n"
    "config.substitutions.append((r\"\\| FileCheck\", \"| \" + shlex.quote(os.path.abspath(filecheck))))\n";

/* Only an empty directory, or an earlier export, is written to. */
static bool is_ours(const char *directory, const char *marker, Error *error) {
    StringList names;
    Text old = {.arena = error->arena};
    return file_list(directory, error->arena, &names, error) &&
           (!names.count ||
            (file_read(marker, &old, error) && string_starts_with(text_string(&old), first_line)) ||
            FAIL(error, "%s: it holds other files; name an empty directory, or an earlier export",
                 directory));
}

/* The test is skipped up to the newest of the earlier releases that could not run it. */
static void add_requirement(Text *file, const BugRecord *record) {
    for (size_t i = record->releases.count; i--;) {
        Sighting seen = record->releases.items[i];
        if (seen.presence == PRESENCE_UNSUPPORTED && strverscmp(seen.version, record->version) < 0) {
            text_printf(file, "; REQUIRES: llvm-%lu-or-later\n", 1 + strtoul(seen.version, NULL, 10));
            return;
        }
    }
}

bool store_export(const char *directory, BugRecords records, const bool *expected_to_fail, Error *error) {
    Arena *arena = error->arena;
    const char *marker = file_join(arena, directory, "lit.cfg.py");
    if (!file_make_directory(directory, error) || !is_ours(directory, marker, error) ||
        !file_write(marker, string_format(arena, "%s%s", first_line, configuration), error))
        return false;
    for (size_t i = 0; i < records.count; i++) {
        const BugRecord *record = &records.items[i];
        Text test;
        if (!store_read_file(record, "test.ll", &test, error))
            return false;
        Text file = {.arena = arena};
        add_requirement(&file, record);
        text_printf(&file, "%s%s", expected_to_fail[i] ? "; XFAIL: *\n" : "", text_string(&test));
        if (!file_write(string_format(arena, "%s/%s.ll", directory, record->id), text_string(&file), error))
            return false;
    }
    return true;
}
