/* Comparisons, and selects that depend on them, in shapes that random code would hardly ever hold. */
#include "gen/productions/productions.h"

/* clang-format off */
static const Production productions[] = {
    /* Two sides that have something in common. */
    {B, GROUP_IDENTITY, 8, "(icmp (" BINARY "|" SHIFT "|" DIVIDE "+nsw+nuw+exact a _) (" BINARY "|" SHIFT "|" DIVIDE "+nsw+nuw+exact (any a b) (any C D a c)))"},
    {B, GROUP_IDENTITY, 4, "(icmp (add|sub|xor|mul+nsw+nuw a (any c C MIN MAX)) (add|sub|xor|mul+nsw+nuw b (any c C MIN MAX)))"},
    {B, GROUP_IDENTITY, 3, "(icmp (udiv|sdiv|lshr|ashr|shl+exact+nsw+nuw a c) (udiv|sdiv|lshr|ashr|shl+exact+nsw+nuw b c))"},
    {B, GROUP_IDENTITY, 4, "(icmp (any (add+nsw+nuw a (any 1 -1)) (sub+nsw 0 a) (not a) (urem|srem a b) (sub+nuw C a) (add a (and b LOW))) (any a b C (sub+nsw 0 b) (not b)))"},
    {B, GROUP_IDENTITY, 8, "(icmp:eq (any (xor a b) (xor a C) (and a c) (lshr a S) (shl a S) (bswap|bitreverse a) (" FUNNEL " a a c) (zext a) (trunc (lshr a S)) (ashr (shl a S) S)) (any a C (xor a c) (xor b D) (and b c) (lshr b S) (shl b S) (bswap|bitreverse b) (" FUNNEL " b b (any c d)) (and b [lshr -1 H])))"},
    {B, GROUP_IDENTITY, 3, "(icmp:eq (any (and a (add a -1)) (and a (sub 0 a)) (xor a (add a -1)) (and (shl 1 b) a) (or a b) (and (or a C) b)) (any 0 a b (shl 1 b)))"},
    {B, GROUP_IDENTITY, 2, "(icmp:eq (trunc (ashr a H)) (ashr (trunc a) W-1))"},
    {B, GROUP_IDENTITY, 2, "(icmp:eq (add (ashr a W-1) b) (any 0 (lshr b W-1)))"},
    {B, GROUP_IDENTITY, 2, "(icmp (any (udiv -1 a) (abs a) (sub a (srem a b)) (and a b) (or a b) (xor a b) (lshr|udiv a _)) (any a b))"},
    {B, GROUP_IDENTITY, 2, "(icmp:ugt (mul (zext a) (zext b)) [lshr -1 H])"},
    {B, GROUP_IDENTITY, 2, "(with:i64 (select (icmp:ugt t=(mul (zext:32 a) (zext:32 b)) 0xffffffff) c (icmp:eq (any (and t 0xffff) (zext:32 (trunc t))) 7)))"},
    {B, GROUP_IDENTITY, 2, "(icmp:ugt (add (add (sext a) (sext b)) [shl 1 [sub H 1]]) [lshr -1 H])"},
    {B, GROUP_IDENTITY, 2, "(icmp (any (select c a _) (select c C D) (select c (add a C) b)) (any D (select c b _)))"},
    {B, GROUP_IDENTITY, 2, "(icmp (any (" EXTEND ":1 c) (add (" EXTEND ":1 c) (" EXTEND ":1 d)) (" BINARY " (select c C D) (select d E K))) (any a 0 1 -1 (" EXTEND ":1 d)))"},

    /* Against a constant. */
    {B, GROUP_IDENTITY, 4, "(icmp:eq (any (srem a BIT) (add a b) (xor a b) (or a C) (udiv|sdiv a b) (mul+nsw a C) (sub C a) (and a [sub 0 BIT]) (add (select c a C) D)) (any 0 -1 1 C))"},
    {B, GROUP_IDENTITY, 4, "(icmp (any (or a C) (or a LOW) (or (add a -1) a) (or (xor a b) (any (xor c d) (sub c d))) (or (lshr a W-1) b)) (any 0 1 -1 C LOW [add C 1]))"},
    {B, GROUP_IDENTITY, 3, "(icmp (xor a (any C MIN MAX ~C [sub 0 C] LOW (ashr a S))) (any C LOW BIT [sub 0 BIT] 0 -1))"},
    {B, GROUP_IDENTITY, 4, "(icmp (and (any (add a -1) (" SHIFT " a (any S b)) (or (lshr a b) a) (add a C) (trunc a) (shl C a) (zext:1 c) (select c C D) (bitcast:f a)) (any (not a) 1 MIN [sub 0 BIT] LOW b)) (any 0 1 -1 [sub 0 BIT]))"},
    {B, GROUP_IDENTITY, 2, "(icmp (any (trunc (shl 1 a)) (trunc (lshr|ashr a S)) (trunc (ctlz a)) (trunc+nuw+nsw a)) (any 0 1 -1 BIT))"},
    {B, GROUP_IDENTITY, 3, "(icmp (select (icmp:eq a b) (any 0 C) (select (icmp:slt a b) (any -1 D) (any 1 E))) (any 0 1 -1 C))"},
    {B, GROUP_IDENTITY, 2, "(icmp (any (sub+nsw+nuw (any a C) b) (mul+nsw a a) (shl (any 1 -1 C) a) (smin a b) (urem|srem a (shl 1 b)) (usub.sat a C)) (any 0 1 -1 D))"},
    {B, GROUP_IDENTITY, 2, "(icmp (bitcast:f (any (sitofp|uitofp a) (fpext|fptrunc a) (fneg|fabs a))) (any 0 1 -1 0x7f800000))"},
    {B, GROUP_IDENTITY, 2, "(icmp:eq (and (" SHIFT " a (sub S b)) (any (" SHIFT " c b) (trunc (" SHIFT " c (zext b))))) 0)"},

    /* Two comparisons. */
    {B, GROUP_IDENTITY, 4, "(and|or (icmp:eq (any a (and a C) (add a b)) (any 0 -1 D)) (icmp (any a b (add a b) (sub a b) (and b C) (add a -1)) (any a b 0 -1)))"},
    {B, GROUP_IDENTITY, 2, "(and|or (icmp:ult t=(add a b) a) (icmp:ne t 0))"},
    {B, GROUP_IDENTITY, 2, "(" LOGIC " (icmp:slt (any a (" LOGIC " a b)) 0) (any (icmp:sgt (any b c) -1) (icmp:slt b 0) (icmp:slt a b)))"},
    {B, GROUP_IDENTITY, 2, "(and|or (icmp:eq (trunc a) (trunc b)) (icmp:eq (any (trunc (lshr a H)) (lshr a H)) (any (trunc (lshr b H)) (lshr b H))))"},
    {B, GROUP_IDENTITY, 1, "(and|or (icmp:eq (trunc a) C) (icmp:eq (and a [shl -1 H]) [shl D H]))"},
    {B, GROUP_IDENTITY, 1, "(and (icmp:ult (add a BIT) [shl BIT 1]) (any (icmp:sgt a -1) (icmp:eq (and a [shl -1 S]) 0)))"},
    {B, GROUP_IDENTITY, 2, "(and|or (icmp:ne (and a (shl 1 b)) 0) (icmp:ne (and a (shl 1 c)) 0))"},
    {B, GROUP_IDENTITY, 2, "(and|or (any (icmp:ult a BIT) (icmp:ne (and a C) 0) (icmp:eq (and a b) b)) (icmp:eq (and a (any D c [lshr LOW T])) (any D c E [lshr LOW T])))"},
    {B, GROUP_IDENTITY, 1, "(or (umul.with.overflow a b) (icmp (umul.with.overflow a b) (any 0 C)))"},
    {B, GROUP_IDENTITY, 1, "(and (icmp:ne a 0) (umul.with.overflow|smul.with.overflow a b))"},
    {B, GROUP_IDENTITY, 1, "(or (uadd.with.overflow a C) (icmp:ult (uadd.with.overflow a C) D))"},
    {B, GROUP_IDENTITY, 2, "(and|or (and|or (icmp a _) c) (icmp a _))"},
    {B, GROUP_IDENTITY, 4, "(select (any a (not a) (select a b 0) (select a -1 b) (" LOGIC " a b)) (any -1 b (not b) (select (any a b (not a)) c 0) (or a c)) (any 0 c (not b) (select (any a b (not a)) (any -1 c) (any 0 c)) (and a c)))"},

    /* Selects that stand for an operation. */
    {I, GROUP_IDENTITY, 1, "(select (icmp:eq (and a b) 0) (and (any a (lshr a c)) 1) 1)"},
    {I, GROUP_IDENTITY, 1, "(select (icmp:eq s 0) (any a b) (or (shl a (any s (sub W s))) (lshr b (any s (sub W s)))))"},
    {I, GROUP_IDENTITY, 1, "(select c (and a ~C) (or a C))"},
    {I, GROUP_IDENTITY, 2, "(select (icmp (any a (sub+nsw a b)) (any 0 -1 1)) (any a (sub+nsw 0 a) (sub+nsw a b) (sub+nsw b a)) (any a (sub+nsw 0 a) (sub+nsw b a)))"},
    {I, GROUP_IDENTITY, 2, "(select (icmp (any a (not a) (add a b)) (any b ~C (not b))) (any -1 (add a (any b C (not b)))) (any -1 (add (any a (not a)) (any b C))))"},
    {I, GROUP_IDENTITY, 1, "(select (icmp:ult a 2) (sub 0 a) -1)"},
    {I, GROUP_IDENTITY, 1, "(select c (select d a b) (select d b a))"},
    {I, GROUP_IDENTITY, 1, "(select (icmp t=(bitcast a) u=(bitcast b)) (bitcast t) (bitcast u))"},
    {I, GROUP_IDENTITY, 1, "(select (icmp:eq a 0) (any W -1 t=(xor (ctlz (and a (sub 0 a))) W-1)) (xor (ctlz (and a (sub 0 a))) W-1))"},
    {I, GROUP_IDENTITY, 1, "(select (icmp:eq a c) (any (icmp:eq b c) 0 (mul a b)) (any (mul a b) (shl a b) (and a b)))"},
    {I, GROUP_IDENTITY, 2, "(select (icmp a (any b C)) (any a (" MINMAX " a _) (" MINMAX " (" MINMAX " a b) c)) (any b C (" MINMAX " b _)))"},
    {I, GROUP_IDENTITY, 1, "(select (icmp:slt a C) (select (icmp:slt a D) b c) a)"},
    {I, GROUP_IDENTITY, 1, "(select (icmp:ult (add a C) D) a (select (icmp:slt a E) b c))"},
    {I, GROUP_IDENTITY, 1, "(select (" OVERFLOW " a b) (any -1 0 (select (icmp:slt (any a b) 0) MIN MAX)) (" OVERFLOW " a b))"},
    {I, GROUP_IDENTITY, 1, "(select (icmp a b) (any -1 1 (" EXTEND ":1 (icmp:ne a b))) (any -1 1 (" EXTEND ":1 (icmp a b)) (scmp|ucmp a b)))"},
    {I, GROUP_IDENTITY, 1, "(select (or (icmp:eq a 0) (icmp:eq b 0)) 0 (any (mul a b) (and a b) (umin a b)))"},
    {I, GROUP_IDENTITY, 1, "(select (icmp:eq (and a MIN) 0) (any (lshr a b) (or c BIT) (and a MAX)) (any (ashr a b) c (or a MIN) (xor a MIN)))"},
    {I, GROUP_IDENTITY, 1, "(select (freeze (icmp:eq a b)) a b)"},
    {B, GROUP_IDENTITY, 2, "(select (icmp:eq a c) (icmp:eq b c) (icmp:eq a b))"},
    {B, GROUP_IDENTITY, 1, "(icmp:ne (and (or (usub.sat a C) (usub.sat b D)) MIN) 0)"},
    {B, GROUP_IDENTITY, 1, "(icmp:slt (or (select (icmp:eq a C) 0 (usub.sat a D)) (usub.sat b E)) 0)"},
};
/* clang-format on */

const Productions gen_relations = {productions, COUNT_OF(productions)};
