/* The C library, rarer intrinsics, fast math, and other functions of the module. */
#include "gen/productions/productions.h"

/* clang-format off */
static const Production productions[] = {
    /* Mathematics. */
    {F, GROUP_CALL, 6, "(call:llvm.sin|llvm.cos|llvm.tan|sin|cos|tan|llvm.canonicalize (any (fneg|fabs a) (copysign a b) (fpext a) (call:atan+fast a) (fmul (fneg a) b)))"},
    {F, GROUP_CALL, 8, "(call:llvm.pow|pow+fast (any a 2.0 10.0 0.5 C (call:llvm.exp|exp2+fast a) (fpext a)) (any 0.5 -0.5 2.0 -1.0 3.5 7.0 b (sitofp|uitofp:32 b)))"},
    {F, GROUP_CALL, 3, "(call:llvm.pow|pow (any a 2.0 1.0 8.0) (any 0.5 -0.5 2.0 -1.0 0 1.0 b (sitofp:8 b)))"},
    {F, GROUP_CALL, 3, "(call:llvm.exp2|exp2|exp|llvm.exp (any (sitofp|uitofp:8 a) (sitofp:32 a) (call:llvm.log|llvm.log2+fast a)))"},
    {F, GROUP_CALL, 3, "(call:llvm.log|llvm.log2|log|log10+fast (any (call:llvm.pow|pow+fast a b) (call:llvm.exp|exp2|exp10+fast a) (call:llvm.powi+fast a b) (fabs a)))"},
    {F, GROUP_CALL, 3, "(call:sqrt|cbrt|fabs|floor|rint|fmin|fmax|fmod|fdim|copysign+fast (any (fpext a) (fmul+fast a a) (call:exp|cbrt+fast a) C) (any (fpext b) D))"},
    {F, GROUP_CALL, 4, "(call:llvm.powi (any a (fneg|fabs a) (copysign a b)) (any -1 0 2 N b))"},
    {F, GROUP_CALL, 6, "(call:llvm.ldexp+reassoc (any a C (call:llvm.ldexp+reassoc a b)) (any C c (" EXTEND ":1 c) (select c 0 d) (select c d 0)))"},
    {F, GROUP_CALL, 4, "(fmul|fdiv+fast (any a (call:llvm.powi|llvm.pow+fast a b) (call:llvm.pow+fast c b)) (any a (fmul+fast a c) (call:llvm.powi|llvm.pow+fast a d) (call:llvm.pow+fast a b)))"},
    {F, GROUP_CALL, 3, "(fmul|fdiv+fast (any a (call:llvm.exp|llvm.exp2+fast a)) (call:llvm.exp|llvm.exp2+fast b))"},
    {F, GROUP_CALL, 3, "(fmul|fdiv+fast (call:llvm.sin|llvm.cos|llvm.tan+fast a) (call:llvm.sin|llvm.cos+fast a))"},
    {F, GROUP_CALL, 1, "(fmul+fast (call:llvm.log2+fast (fmul+fast a 0.5)) b)"},
    {F, GROUP_CALL, 3, "(call:llvm.vector.reduce.fadd|llvm.vector.reduce.fmul|llvm.vector.reduce.fmin+fast (any 0 (shufflevector a U)) (shufflevector b U))"},
    {F, GROUP_CALL, 1, "(fadd|fsub+fast (call:llvm.vector.reduce.fadd+fast (any 0 C) a) (any D b (call:llvm.vector.reduce.fadd+fast 0 b)))"},

    /* Fast math. */
    {F, GROUP_CALL, 10, "(" FARITH "+fast (" FARITH "|fneg+fast a _) (any _ a (" FARITH "+fast (any a b) _)))"},
    {F, GROUP_CALL, 4, "(" FARITH "+fast (any C a) (" FARITH "+fast (any D a b) (any b E)))"},
    {F, GROUP_CALL, 4, "(fadd|fsub+fast (fmul|fdiv+fast a c) (fmul|fdiv+fast (any b c) (any b c)))"},
    {F, GROUP_CALL, 3, "(fadd|fsub+fast (fadd|fsub+fast (fmul+fast a C) (any b a)) (fadd|fsub|fmul+fast (any a b) D))"},
    {F, GROUP_CALL, 2, "(fadd+fast (fmul+fast a (fsub+fast 1.0 c)) (fmul+fast b c))"},
    {F, GROUP_CALL, 2, "(fadd+fast (fadd+fast (fmul+fast a a) (fmul+fast b b)) (any (fmul+fast (fmul+fast a b) 2.0) (fmul+fast (fmul+fast a 2.0) b)))"},
    {F, GROUP_CALL, 4, "(fmul|fdiv+fast (any a t=(sqrt|fabs+fast a) (fdiv+fast 1.0 (sqrt+fast a))) (any a t (sqrt|fabs+fast (any a b (fdiv+fast b c)))))"},
    {F, GROUP_CALL, 1, "(fmul+fast t=(any (fdiv+fast a (sqrt+fast b)) (fdiv+fast (sqrt+fast b) a)) t)"},
    {F, GROUP_CALL, 1, "(use (fmul+fast t=(fdiv+fast (any 1.0 -1.0) s=(sqrt+fast a)) t) (use (fdiv+fast a s) t))"},
    {F, GROUP_CALL, 2, "(sqrt+fast (fmul+fast (any a (fmul+fast a a)) (any a b)))"},
    {F, GROUP_CALL, 2, "(fmul+fast (select c (any 1.0 -1.0) (any -1.0 1.0 0)) a)"},
    {F, GROUP_CALL, 2, "(select+fast (fcmp+fast a _) (" FARITH "+fast a C) (any a D C))"},
    {B, GROUP_CALL, 20, "(fcmp+fast (" FARITH "|sqrt+fast (any a C) _) (any 0 _))"},

    /* Strings, memory and streams. */
    {I | P, GROUP_CALL, 6, "(call:strlen|strnlen|atoi|puts (any (text) (index:byte (text) (any a 1)) (select c (text) (text)) p) (any 0 1 N b))"},
    {I | B | P, GROUP_CALL, 10, "(call:strcmp|strncmp|memcmp|bcmp (any p (text)) (any q (text)) (any 0 1 2 4 N b))"},
    {I | B | P, GROUP_CALL, 8, "(call:strchr|strrchr|memchr|memrchr (any p (text)) (any 0 97 98 a) (any 0 1 2 3 b))"},
    {I | B | P, GROUP_CALL, 6, "(call:strcpy|stpcpy|strcat|strstr|strpbrk|strspn|strcspn (any p (text)) (any p q (text)))"},
    {I | B | P, GROUP_CALL, 6, "(call:strncpy|stpncpy|strncat|strlcpy|memcpy|mempcpy|memmove p (any q (text)) (any 0 1 2 N b))"},
    {I | P, GROUP_CALL, 2, "(call:memccpy|memset p (any (text) a) (any 97 0 a) (any 0 2 N))"},
    {I | P, GROUP_CALL, 1, "(call:strtol (text) 0 (any 0 10 16))"},
    {I, GROUP_CALL, 4, "(let (call:printf|fputs (text) (any 97 a (text))) a)"},
    {I, GROUP_CALL, 4, "(any (call:sprintf|fprintf p (text) (any a (text))) (let (call:sprintf|fprintf p (text) (any a (text))) (read)))"},
    {I, GROUP_CALL, 3, "(call:snprintf p (any 0 1 2 N) (text) (any a (text)))"},
    {I, GROUP_CALL, 1, "(let (call:fwrite p (any 0 1) (any 1 a) q) b)"},
    {I, GROUP_CALL, 3, "(call:abs|ffs|isdigit|isascii|toascii|labs _)"},
    {I | B, GROUP_CALL, 3, "(put a l=(call:malloc|calloc|realloc (any 8 N b) N) (any (at l) (call:free l (any a (alias l 0)))))"},
    {I, GROUP_CALL, 1, "(fill (call:malloc 16) 0 16 (read))"},
    {I, GROUP_CALL, 1, "(if (alias p 0) a (call:free p a))"},

    /* Rarer intrinsics. */
    {I | F, GROUP_CALL, 6, "(call:llvm.masked.load|llvm.masked.gather p (any 0 -1 C c) (any U 0 a))"},
    {I | F, GROUP_CALL, 2, "(select c (call:llvm.masked.load|llvm.masked.gather p c (any U 0)) (any 0 a))"},
    {I | F, GROUP_CALL, 6, "(call:llvm.masked.store|llvm.masked.scatter (any a (insertelement a b) (shufflevector:splat (insertelement:0 U b) U)) p (any 0 -1 C c) (any b (read)))"},
    {I | F, GROUP_CALL, 3, "(call:llvm.vector.reverse (any a (call:llvm.vector.reverse a) (" BINARY "|" FARITH "|fneg (call:llvm.vector.reverse a) (any C (call:llvm.vector.reverse b)))))"},
    {I | F, GROUP_CALL, 3, "(" BINARY "|" FARITH "|" MINMAX " (call:llvm.vector.reverse a) (any C (call:llvm.vector.reverse b) (shufflevector:splat b U)))"},
    {I | F, GROUP_CALL, 1, "(select (any c (call:llvm.vector.reverse c)) (call:llvm.vector.reverse a) (any C (call:llvm.vector.reverse b)))"},
    {B, GROUP_CALL, 4, "(icmp (call:llvm.vector.reverse a) (any C (call:llvm.vector.reverse b)))"},
    {I | F, GROUP_CALL, 2, "(call:llvm.vector.extract (any a (call:llvm.vector.insert a b 0)) 0)"},
    {I | F, GROUP_CALL, 2, "(any (call:llvm.vector.insert _ b 0) (call:llvm.vector.interleave2 (any C a) (any D b)))"},
    {I, GROUP_CALL, 2, "(call:llvm.vp.add|llvm.vp.mul|llvm.vp.sdiv|llvm.vp.udiv (shufflevector:splat (insertelement:0 U a) U) (any C (shufflevector:splat (insertelement:0 U b) U)) (any -1 c) (any 2 d))"},
    {I, GROUP_CALL, 2, "(call:llvm.fptosi.sat|llvm.fptoui.sat _)"},
    {I, GROUP_CALL, 2, "(if (icmp:ne (call:llvm.expect a 1) 0) _ _)"},
    {I | B, GROUP_CALL, 1, "(call:llvm.is.constant _)"},
    {I, GROUP_CALL, 2, "(call:llvm.objectsize (any (local (index:byte l (any N a))) (call:malloc a) (select c (text) (text))) (any 0 -1) (any 0 -1) (any 0 -1))"},

    /* Other functions, and globals. */
    {ANY, GROUP_MODULE, 10, "(helper _ (any g (select c g h)))"},
    {I, GROUP_MODULE, 10, "(helper (" BINARY "|" DIVIDE "|" MINMAX " a _) (" BINARY " g (any h _)))"},
    {I, GROUP_MODULE, 6, "(helper (if (icmp a C) _ (" BINARY " a _)) (select (icmp g D) h _))"},
    {I | F, GROUP_MODULE, 6, "(helper (any (read) (write _ (read)) (" BINARY " (at p) (at (index p 1)))) (any g (write _ h) (read)))"},
    {I | F, GROUP_MODULE, 2, "(local (put a l (helper (read) g)))"},
    {I, GROUP_MODULE, 2, "(helper (loop _ (" BINARY " v i)) (if c g _))"},
    {I, GROUP_MODULE, 2, "(helper (helper _ (" BINARY " g _)) (" BINARY " g h))"},
    {I | F, GROUP_MODULE, 2, "(helper (any (try a _) (use a b) (guard c a)) (any g a))"},
    {I | F, GROUP_MODULE, 6, "(variable (any (at l) (let (if c (put K l a) a) (at l)) (put (any K a) l (at l)) (let t=(at l) (put K l t))))"},
    {I | F, GROUP_MODULE, 3, "(helper (variable (let t=(at l) (put (any K a (" BINARY " t 1)) l t))) (" BINARY " g h))"},
    {P, GROUP_MODULE, 10, "(helper (step p) g)"},
    {I | F, GROUP_CONVENTION, 2, "(any (helper _ (any g h)) (helper (helper _ g) g) (as:s (helper (helper _ g) g)))"},
};
/* clang-format on */

const Productions gen_calls = {productions, COUNT_OF(productions)};
