"""attachments.py TABLE [--libllvm=PATH]: is every row of ir/attachments.def respected, wherever it may stand?

With a library it takes the rows that came after LLVM 22, and without one the others.

For each row and position this writes a module without the row and one with it, in which the promise is broken or may
be. Three things must hold. A target that adds the row is not correct. A target that relies on the source's row is not
incorrect. Where the module can be run, ubrun, which does not use the oracle's lowering, agrees with the evaluator.
"""
import json
import os
import re
import subprocess
import sys
from collections import namedtuple

# The callee that each type of value is passed to: its operands, and what stands for it at each position.
Shape = namedtuple("Shape", "type operand others intrinsic library body use")
POINTER = Shape("ptr", "@m", ["ptr getelementptr (i8, ptr @m, i64 1)", "i64 2"], "llvm.memmove.p0.p0.i64", "memmove",
                "call void @llvm.memmove.p0.p0.i64(ptr %a, ptr %b0, i64 %b1, i1 false)\nret ptr %a",
                "%v = load i8, ptr @m\n%w = zext i8 %v to i32\n%c = icmp eq ptr %r, @m\n%out = select i1 %c, i32 %w, i32 9")
ADDRESS = POINTER._replace(others=["ptr @m", "i64 0"], use="%c = icmp eq ptr %r, @m\n%out = zext i1 %c to i32")
INTEGER = Shape("i32", "5", [], "llvm.ctpop.i32", "abs", "ret i32 %a", "%out = add i32 %r, 0")
FLOAT = Shape("float", "2.0", [], "llvm.fabs.f32", "fabsf", "ret float %a",
              "%c = fcmp ogt float %r, 0.0\n%out = zext i1 %c to i32")

ENTRY, DECLARATION, DIRECT, INDIRECT = "definition", "declaration", "direct-call", "indirect-call"
INTRINSIC, LIBRARY, LIBRARY_DECLARATION = "intrinsic", "library-call", "library-declaration"
OTHER_LIBRARY, CALLEE, CALL_OF_CALLEE = "unmodelled-library-call", "inlined-callee", "call-of-inlined-callee"
MODELLED = {INTRINSIC, LIBRARY, LIBRARY_DECLARATION}
DEFINED = {ENTRY, CALLEE, CALL_OF_CALLEE}
UNKNOWN = {DECLARATION, DIRECT, INDIRECT, OTHER_LIBRARY}
CALLS = {DIRECT, INDIRECT, INTRINSIC, LIBRARY, OTHER_LIBRARY, CALL_OF_CALLEE}
EVERYWHERE = MODELLED | DEFINED | UNKNOWN

# `slot` is where the text goes. `body` is a definition that breaks the promise; `certain` says that it always does, so
# that any result is right. `relies` is what a target may do in place of the shape's use. `runs`: ubrun knows the row.
Recipe = namedtuple("Recipe", "row shape slot text operand both body where certain runs use relies",
                    defaults=[None, "", None, EVERYWHERE, True, False, None, None])
OPAQUE = "call void @outside()\nret ptr %a"
KEEPS = "store ptr %a, ptr @kept\nret ptr %a"
FREES = "call void @free(ptr %a)\nret ptr %a"
ODD = "getelementptr (i8, ptr @m, i64 1)"
ZERO = "%out = add i32 0, 0"
NOT_MODELLED = EVERYWHERE - MODELLED


def of_value(row, shape, text, operand, **more):
    """The promise is broken as an operand, and as a result."""
    yield Recipe(row, shape, "operand", text, operand, "" if text == "noundef" else "noundef", runs=True, **more)
    more = {**more, "where": EVERYWHERE - {INTRINSIC} if shape.type == "ptr" else EVERYWHERE}
    yield Recipe(row, shape, "result", text, operand, "" if text == "noundef" else "noundef", runs=True, **more)


def of_conduct(row, text, **more):
    return Recipe(row, POINTER, "function", text, **{"body": OPAQUE, "where": NOT_MODELLED, "certain": False, **more})


RECIPES = [
    *of_value("NOUNDEF", INTEGER._replace(use=ZERO), "noundef", "poison"),
    *of_value("NONNULL", ADDRESS, "nonnull", "null"),
    *of_value("ALIGN", ADDRESS, "align 4", ODD),
    *of_value("DEREFERENCEABLE", ADDRESS, "dereferenceable(64)", "@m"),
    *of_value("OR_NULL", ADDRESS, "dereferenceable_or_null(64)", "@m"),
    *of_value("NOFPCLASS", FLOAT, "nofpclass(pnorm)", "2.0"),
    *of_value("RANGE", INTEGER, "range(i32 0, 2)", "5"),
    Recipe("RANGES", INTEGER, "metadata", "!range !{i32 0, i32 2}", where=CALLS, runs=True,
           use="%c = icmp ugt i32 %r, 1\n%out = zext i1 %c to i32", relies=ZERO),
    *(Recipe(row, INTEGER, slot, row.lower(), where=UNKNOWN | {ENTRY, CALL_OF_CALLEE}, certain=False)
      for row in ("ZEROEXT", "SIGNEXT", "INREG") for slot in ("operand", "result")),
    Recipe("BYVAL", POINTER, "operand", "byval(i16)", where=UNKNOWN | DEFINED, certain=False),
    Recipe("READNONE", POINTER, "operand", "readnone", runs=True),
    Recipe("READONLY", POINTER, "operand", "readonly", runs=True),
    Recipe("WRITEONLY", POINTER, "operand", "writeonly", where=NOT_MODELLED,
           body="%v = load i8, ptr %a\n%q = getelementptr i8, ptr @m, i8 %v\nret ptr %q"),
    Recipe("RETURNED", INTEGER, "operand", "returned", "-5", body="ret i32 1", relies="%out = add i32 -5, 0"),
    Recipe("NOALIAS", POINTER, "operand", "noalias", runs=True),
    Recipe("NOALIAS", POINTER, "result", "noalias", where=EVERYWHERE - {INTRINSIC}),
    Recipe("WRITABLE", ADDRESS, "operand", "writable", "@fixed", "dereferenceable(1)"),
    Recipe("DEAD_ON_RETURN", POINTER, "operand", "dead_on_return"),
    Recipe("DEAD_ON_UNWIND", POINTER, "operand", "dead_on_unwind", where=NOT_MODELLED, certain=False,
           body="store i8 3, ptr %a\n" + OPAQUE),
    Recipe("INITIALIZES", POINTER, "operand", "initializes((0, 4))", certain=False,
           use="%v = load i8, ptr getelementptr (i8, ptr @m, i64 3)\n%out = zext i8 %v to i32"),
    Recipe("CAPTURES", POINTER, "operand", "captures(none)", body=KEEPS, where=EVERYWHERE - {INTRINSIC}),
    Recipe("READ_PROVENANCE", POINTER, "operand", "captures(address, read_provenance)", body=KEEPS,
           where=EVERYWHERE - {INTRINSIC}, certain=False),
    Recipe("NOT_FREED", POINTER, "operand", "nofree", body=FREES, where=NOT_MODELLED, certain=False),
    Recipe("ALLOCPTR", POINTER, "operand", "allocptr", certain=False),
    Recipe("ALLOCALIGN", INTEGER, "operand", "allocalign", certain=False),
    Recipe("NORETURN", INTEGER, "function", "noreturn", relies=ZERO),
    *(of_conduct(row, row.lower()) for row in ("WILLRETURN", "NOUNWIND", "NOFREE", "NOSYNC", "NORECURSE")),
    of_conduct("MUSTPROGRESS", "mustprogress", body="br label %l\nl:\nbr label %l", certain=True),
    of_conduct("NOCALLBACK", "nocallback", where=UNKNOWN),
    of_conduct("SPECULATABLE", "speculatable", where={DECLARATION, ENTRY, CALLEE}),
    Recipe("MEMORY", POINTER, "function", "memory(read)", runs=True),
    Recipe("MEMORY_APART", POINTER, "function", "memory(read, errnomem: readwrite)", certain=False,
           body="store i8 3, ptr @m\nret ptr %a"),
    *(Recipe(row, POINTER, "function", text, certain=False) for row, text in (
        ("ALLOCKIND", 'allockind("alloc,zeroed")'), ("ALLOCSIZE", "allocsize(2)"),
        ("ALLOC_FAMILY", '"alloc-family"="x"'), ("ALLOC_VARIANT", '"alloc-variant-zeroed"="x"'))),
    Recipe("TBAA", POINTER, "metadata", "!tbaa !4", where=CALLS, certain=False),
    Recipe("TBAA_STRUCT", POINTER, "metadata", "!tbaa.struct !{i64 1, i64 1, !4}", where=CALLS, certain=False),
    Recipe("IN_SCOPES", POINTER, "metadata", "!alias.scope !8", where=CALLS,
           use="%v = load i8, ptr @m, !noalias !8\n%out = zext i8 %v to i32"),
    Recipe("NOT_IN_SCOPES", POINTER, "metadata", "!noalias !8", where=CALLS,
           use="%v = load i8, ptr @m, !alias.scope !8\n%out = zext i8 %v to i32"),
    Recipe("TAIL", POINTER, "keyword", "tail", "%local", where=CALLS, runs=True),
    *(Recipe(row, FLOAT._replace(intrinsic="llvm.sin.f32", library="sinf"), "flag", row.lower(), "0.0", where=CALLS,
             certain=False, use="%out = bitcast float %r to i32") for row in ("REASSOC", "NSZ", "ARCP", "CONTRACT", "AFN")),
]

# The rows that stand on no call. Each module has {} where the text goes, and any text that it replaces.
STORES = "define void @f() {{\nstore i8 1, ptr @g\nret void\n}}"
WHOLE = {
    "SRET": ("sret(i64)", "define void @f(ptr {} %p) {{\nret void\n}}"),
    "INVARIANT": (", !invariant.load !{}", "define i8 @f(ptr %p) {{\n%v = load i8, ptr %p{}\nret i8 %v\n}}"),
    "NULL_IS_VALID": ("|null_pointer_is_valid", "define i8 @f() {} {{\n%v = load i8, ptr null\nret i8 %v\n}}"),
    "VSCALE_RANGE": ("vscale_range(2,2)", "define i8 @f() {} {{\n%v = call i8 @llvm.vscale.i8()\nret i8 %v\n}}"),
    "DENORMALS": ('"denormal-fp-math"="preserve-sign"',
                  "define i1 @f(float %x) {} {{\n%c = fcmp oeq float %x, 0.0\nret i1 %c\n}}"),
    "DENORMAL_ENV": ("denormal_fpenv(preservesign)",
                     "define i1 @f(float %x) {} {{\n%c = fcmp oeq float %x, 0.0\nret i1 %c\n}}"),
    "DEAD_BYTES": ("dead_on_return(1)", "define void @f(ptr {} %p) {{\nstore i8 1, ptr %p\nret void\n}}"),
    "PROGRESS": (", !llvm.loop !9", "define void @f() {{\nbr label %l\nl:\nbr label %l{}\n}}"),
    "VOLATILE": ("|volatile", "@g = global i8 0\ndefine void @f() {{\nstore {} i8 1, ptr @g\nret void\n}}"),
    "ATOMIC": ("monotonic|release", "define void @f(ptr %p) {{\nstore atomic i8 1, ptr %p {}, align 1\nret void\n}}"),
    "ADDRESS_ONLY": ("ptrtoaddr|ptrtoint", "define i64 @f(ptr %p) {{\n%i = {} ptr %p to i64\nret i64 %i\n}}"),
    "INRANGE": ("inrange(0, 1)", "@g = global i32 0\ndefine i16 @f() {{\n"
                "%v = load i16, ptr getelementptr {} (i8, ptr @g, i64 2)\nret i16 %v\n}}"),
    "LINKAGE": ("weak_odr", "@g = {} global i8 0\n" + STORES),
    "THREAD_LOCAL": ("thread_local", "@g = {} global i8 0\n" + STORES),
    "UNNAMED_ADDR": ("unnamed_addr", "@g = {} global i8 0\n" + STORES),
    "CONSTANT": ("constant|global", "@g = {} i8 0\n" + STORES),
    "SECTION": (', section "x"', "@g = global i8 0{}\n" + STORES),
    "ABSOLUTE": (", !absolute_symbol !{i64 0, i64 256}", "@g = external global i8{}\n" + STORES),
}

COMMON = """
@m = internal global [8 x i8] c"\\01\\02\\03\\04\\05\\06\\07\\08", align 8
@fixed = constant i8 0
@kept = global ptr null
@slot = external global ptr
declare void @outside()
declare void @free(ptr)
!1 = !{!"root"}
!2 = !{!"int", !1, i64 0}
!4 = !{!2, !2, i64 0}
!6 = distinct !{!6}
!7 = distinct !{!7, !6}
!8 = !{!7}
!9 = distinct !{!9, !{!"llvm.loop.mustprogress"}}
"""


def module(recipe, position, has_row, use=None):
    shape = recipe.shape

    def at(slot, is_here):
        text = recipe.text if has_row and is_here else ""
        return f"{text} {recipe.both}" if slot == recipe.slot else ""

    def signature(name, is_here):
        others = "".join(f", {other.split()[0]} %b{i}" for i, other in enumerate(shape.others))
        return (f"{at('result', is_here)} {shape.type} @{name}({shape.type} {at('operand', is_here)} %a{others}) "
                + at("function", is_here))

    body = recipe.body or shape.body
    if position == ENTRY:
        return f"{COMMON}define {signature('f', True)} {{\n{body}\n}}\n"
    name = {INTRINSIC: shape.intrinsic, LIBRARY: shape.library, LIBRARY_DECLARATION: shape.library,
            OTHER_LIBRARY: "__other"}.get(position, "g")
    on_call = position in CALLS
    callee = "" if position in (INTRINSIC, INDIRECT) else f"declare {signature(name, not on_call)}"
    if position in DEFINED:
        callee = f"define internal {signature(name, not on_call)} {{\n{body}\n}}"
    is_void = position == INTRINSIC and shape.type == "ptr"
    operand = recipe.operand or shape.operand
    operands = ", ".join([f"{shape.type} {at('operand', on_call)} {operand}", *shape.others] + ["i1 false"] * is_void)
    call = (f"{at('keyword', on_call)} call {at('flag', on_call)} {at('result', on_call)} "
            f"{'void' if is_void else shape.type} {'%address' if position == INDIRECT else '@' + name}({operands}) "
            + at("function", on_call) + (", " + recipe.text if has_row and recipe.slot == "metadata" else ""))
    lines = ["%local = alloca i32", "store i32 0, ptr %local", "%address = load ptr, ptr @slot" * (position == INDIRECT),
             f"{call}\n%r = getelementptr i8, ptr {operand}, i64 0" if is_void else "%r = " + call,
             use or recipe.use or shape.use, "ret i32 %out"]
    return COMMON + callee + "\ndefine i32 @main() {\n" + "\n".join(lines) + "\n}\n"


expected = {}


def add_pair(name, source, target, forbidden):
    for side, text in (("src", source), ("tgt", target)):
        with open(f"pairs/{name}.{side}.ll", "w") as file:
            file.write(text)
    expected[name] = forbidden


def run(text):
    return subprocess.run(["ubrun", "-"], input=text, text=True, capture_output=True).returncode


def add_runs(name, recipe, position, plain, marked):
    """Without the row, the evaluator must get ubrun's result. With it, ubrun must see what the evaluator does."""
    code = run(plain)
    if code < 120:
        add_pair(name + "-result", plain, module(recipe, position, False, f"%out = add i32 {code + 1}, 0"), "correct")
        add_pair(name + "-same", plain, module(recipe, position, False, f"%out = add i32 {code}, 0"), "incorrect")
    code = run(marked)
    assert code == 120 or not recipe.runs, f"ubrun misses {name}, and exits with {code}"


table = re.findall(r'^ROW\((\w+),\s+"(?:\\.|[^"])*",\s+(\w+),[^,]*,[^,]*,\s*(\d+)', open(sys.argv[1]).read(), re.M)
rows = {row: int(release) for row, role, release in table if role != "HINT"}
assert len(rows) > 60 and set(rows) == {recipe.row for recipe in RECIPES} | set(WHOLE), "each row needs a recipe"
library = sys.argv[2:]
wanted = {row for row, release in rows.items() if (release > 22) == bool(library)}

os.makedirs("pairs")
for number, recipe in enumerate(recipe for recipe in RECIPES if recipe.row in wanted):
    for position in sorted(recipe.where):
        name = f"{recipe.row}-{number}-{position}"
        plain, marked = module(recipe, position, False), module(recipe, position, True)
        add_pair(name + "-added", plain, marked, "correct")
        is_known = position not in UNKNOWN
        if position != ENTRY and (recipe.relies or (recipe.certain and is_known)):
            relying = module(recipe, position, False, recipe.relies or "%out = add i32 77, 0")
            add_pair(name + "-relied-on", marked, relying, "incorrect")
        elif not re.search("ZEROEXT|SIGNEXT|INREG|BYVAL", recipe.row):
            add_pair(name + "-dropped", marked, plain, "incorrect")
        if position != ENTRY and is_known and not recipe.body:
            add_runs(name, recipe, position, plain, marked)
for row in wanted & set(WHOLE):
    text, template = WHOLE[row]
    new, _, old = text.partition("|")
    add_pair(row + "-added", COMMON + template.format(old), COMMON + template.format(new), "correct")

result = subprocess.run(["ubcheck", "pairs", "--json", "--timeout", "1", "-j", "2", *library],
                        capture_output=True, text=True)
verdicts = {}
for record in map(json.loads, result.stdout.splitlines()):
    verdicts.setdefault(os.path.basename(record["file"])[:-len(".src.ll")], set()).add(record["verdict"])
assert set(verdicts) == set(expected), "\n".join(line for line in result.stderr.splitlines() if "note:" not in line)
wrong = [f"{name} is {forbidden}" for name, forbidden in expected.items()
         if (verdicts[name] == {"correct"} if forbidden == "correct" else "incorrect" in verdicts[name])]
print(f"{len(expected)} pairs", *wrong, sep="\n")
sys.exit(bool(wrong))
