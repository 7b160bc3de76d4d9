/* The cuts of whole modules, and the joining of pipelines. */
#include "base/file.h"
#include "compiler/cut/cut.h"
#include "compiler/pipeline/pipeline.h"
#include "tests/unit/support.h"

/* At every place, and at all at once: it does not crash, and somewhere it changes the module. */
static void each_kind_of_cut_does_something(void **state) {
    (void)state;
    Arena arena = {0};
    Text file = {.arena = &arena};
    assert_true(file_read(UBHUNT_TEST_INPUTS "/exceptions.ll", &file, &(Error){.arena = &arena}));
    Text with_debug_info = text_of(&arena, module_cut(&file, 0, 0, 0, &arena).text);
    Text stripped = text_of(&arena, module_cut(&with_debug_info, 1, 0, SIZE_MAX, &arena).text);
    for (unsigned kind = 0; kind < cut_kind_count(); kind++) {
        /* LLVM aborts on an invalid module that has a debug version. */
        Text module = kind < 2 || strstr(cut_name(kind), "debug-info") ? with_debug_info : stripped;
        CutResult whole = module_cut(&module, kind, 0, SIZE_MAX, &arena);
        bool changed = false;
        for (size_t place = 0; place < whole.places; place++) {
            CutResult one = module_cut(&module, kind, place, place + 1, &arena);
            assert_int_equal(one.places, whole.places);
            changed |= one.text && strcmp(one.text, text_string(&module)) != 0;
        }
        changed |= whole.text && strcmp(whole.text, text_string(&module)) != 0;
        if (!changed)
            fail_msg("%s never gives a valid module that differs", cut_name(kind));
    }
    arena_free(&arena);
}

static void neighbouring_passes_share_their_adaptors(void **state) {
    (void)state;
    Arena arena = {0};
    const char *passes[] = {
        "globalopt",     "function(sroa)", "function(loop(indvars))", "function(loop(licm<x>))",
        "function(gvn)", "cgscc(inline)"};
    assert_string_equal(passes_join(passes, COUNT_OF(passes), &arena),
                        "globalopt,function(sroa,loop(indvars,licm<x>),gvn),cgscc(inline)");
    arena_free(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_kind_of_cut_does_something),
                                       cmocka_unit_test(neighbouring_passes_share_their_adaptors)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
