/* Whole algorithms, which some pass replaces by one operation. */
#include "gen/productions/productions.h"

/* clang-format off */
static const Production productions[] = {
    /* Counting bits. */
    {I, GROUP_LONG, 3, "(as:i32 (lshr (mul (and (add t=(add (and u=(sub a (and (lshr a 1) 0x5555555555555555)) 0x3333333333333333) (and (lshr u 2) 0x3333333333333333)) (lshr t 4)) 0x0f0f0f0f0f0f0f0f) 0x0101010101010101) [sub W 8]))"},
    {I, GROUP_LONG, 2, "(lshr (mul (and (add t=(add (and u=(sub a (and (lshr a 1) 0x5555555555555555)) 0x3333333333333333) (and (lshr u 2) 0x3333333333333333)) (lshr t 4)) 0x0f0f0f0f0f0f0f0f) 0x0101010101010101) [sub W 8])"},
    {I, GROUP_LONG, 3, "(as:i32 (table:zeros (zext:32 (lshr (mul (and (sub 0 a) a) 0x077CB531) 27))))"},
    {I, GROUP_LONG, 2, "(if (icmp:ne a 0) (until a (and v (add v -1)) (icmp:eq n 0) k) 0)"},
    {I, GROUP_LONG, 3, "(if (icmp:ne a 0) (until a (lshr|ashr|shl v 1) (icmp:eq n 0) (any k i)) _)"},
    {I, GROUP_LONG, 2, "(until a (lshr|ashr|shl v 1) (icmp:eq (any n v) 0) (any k i))"},
    {I, GROUP_LONG, 2, "(until a (lshr v 1) (icmp:ult v N) (any k i))"},
    {I, GROUP_LONG, 3, "(until a (shl v 1) (icmp:ne (and v (any BIT (shl 1 b))) 0) (any n v k))"},
    {I, GROUP_LONG, 3, "(until a v (icmp:eq (lshr|ashr|shl a (any i (add i b) (sub i b))) 0) (any k i))"},
    {I, GROUP_LONG, 2, "(as:i64 (until 0 v (with:i8 (icmp:eq (at (index:byte p i)) 0)) (any i k)))"},
    {I, GROUP_LONG, 1, "(and (or (lshr a S) (or (lshr a T) a)) 1)"},
    {I, GROUP_LONG, 1, "(and (and (lshr a S) (lshr a T)) (and (lshr a 1) 1))"},

    /* Rotations and reversals. */
    {I, GROUP_LONG, 3, "(if (icmp:eq c 0) a (or (shl a c) (lshr b (sub W c))))"},
    {I, GROUP_LONG, 2, "(if (icmp:eq c 0) b (or (shl a (sub W c)) (lshr b c)))"},
    {I, GROUP_LONG, 1, "(if (icmp:eq c 0) a (or (shl a c) (lshr a (sub W c))))"},
    {I, GROUP_LONG, 2, "(as:i32 (or (or (shl a 24) (and (shl a 8) 0xff0000)) (or (and (lshr a 8) 0xff00) (any (lshr a 24) (lshr b 24) 0))))"},
    {I, GROUP_LONG, 2, "(as:i8 (or (and (shl t=(or (and (shl u=(fshl a a 4) 2) 0xcc) (and (lshr u 2) 0x33)) 1) 0xaa) (and (lshr t 1) 0x55)))"},
    {I, GROUP_LONG, 1, "(or (shl (zext (bswap|bitreverse a)) H) (zext (bswap|bitreverse b)))"},
    {I, GROUP_LONG, 1, "(or (shl (zext (trunc a)) H) (zext (trunc (lshr a H))))"},
    {I, GROUP_LONG, 1, "(or (shl (zext (ashr a W-1)) H) (zext a))"},

    /* The high half of a product, by parts. */
    {I, GROUP_LONG, 2, "(add (add (mul h=(lshr a H) k=(lshr b H)) (select (icmp:ult s=(add t=(mul h m=(and b [lshr -1 H])) (mul l=(and a [lshr -1 H]) k)) t) [shl 1 H] 0)) (add (lshr s H) (lshr (add (and s [lshr -1 H]) (lshr (mul l m) H)) H)))"},
    {I, GROUP_LONG, 2, "(add (add (mul h=(lshr a H) k=(lshr b H)) (lshr s=(add (lshr (mul l=(and a [lshr -1 H]) m=(and b [lshr -1 H])) H) (mul h m)) H)) (lshr (add (and s [lshr -1 H]) (mul l k)) H))"},
    {I, GROUP_LONG, 2, "(add (add (mul h=(lshr a H) k=(lshr b H)) (lshr s=(mul l=(and a [lshr -1 H]) k) H)) (add (lshr t=(mul h m=(and b [lshr -1 H])) H) (lshr (add (add (lshr (mul l m) H) (and s [lshr -1 H])) (and t [lshr -1 H])) H)))"},
    {I, GROUP_LONG, 2, "(add (add (mul h=(lshr a H) k=(lshr b H)) (select (icmp:ult s=(add t=(mul h m=(and b [lshr -1 H])) (mul l=(and a [lshr -1 H]) k)) t) [shl 1 H] 0)) (add (lshr s H) (zext (icmp:ult (add u=(shl s H) (mul l m)) u))))"},
    {I, GROUP_LONG, 1, "(add (shl (add (mul (lshr a H) b) (mul (lshr b H) a)) H) (mul (and a [lshr -1 H]) (and b [lshr -1 H])))"},

    /* Words that are loaded or stored in pieces. */
    {I, GROUP_LONG, 3, "(as:i32 (or (or (zext:8 (at p)) (shl (zext:8 (at (index:byte p 1))) 8)) (any (shl (zext:16 (at (index:byte p 2))) 16) (shl (zext:8 (at (index:byte p 2))) 16) a)))"},
    {I, GROUP_LONG, 3, "(or (shl (zext:8 (at (index:byte p N))) (any 8 16 S)) (shl (zext:8 (any (write _ (at (index:byte p [add N 1]))) (at (index:byte p [add N 1])))) (any 16 24)))"},
    {I, GROUP_LONG, 3, "(put:byte (trunc a) p (put:byte (trunc (lshr a 8)) (index:byte p 1) (any a (read) (put:byte (trunc (lshr a 16)) (index:byte p 2) (put:byte (trunc (lshr a 24)) (index:byte p 3) b)))))"},
    {I, GROUP_LONG, 2, "(table (any (and a C) (urem a N) a (or (shl a 1) 1)))"},
    {B, GROUP_LONG, 3, "(with:i32 (icmp:eq (call:strcmp|strncmp p (text) N) 0))"},
    {I, GROUP_LONG, 2, "(call:memchr (text) a (any 1 2 3))"},
    {I, GROUP_LONG, 2, "(call:strcmp|strncmp (text) p (any 1 2 3))"},
    {I | F, GROUP_LONG, 2, "(as:f64 (call:sqrt+nnan (any a (fabs a))))"},

    /* Saturation, and work that fits a narrower type. */
    {I, GROUP_LONG, 2, "(as:i64 (smin (smax (fptosi a) (any -2147483648 -32768 -128)) (any 2147483647 32767 127)))"},
    {I, GROUP_LONG, 1, "(smax (smin (fptosi a) LOW) [xor LOW -1])"},
    {I, GROUP_LONG, 2, "(trunc (smin (smax (add|sub (sext a) (sext b)) [shl -1 [sub H 1]]) [lshr -1 [add H 1]]))"},
    {I, GROUP_LONG, 3, "(trunc (" BINARY "|" SHIFT " (" BINARY "|udiv|urem t=(" EXTEND " a) _) (select c t (" BINARY " (" EXTEND " b) C))))"},
    {I, GROUP_LONG, 2, "(trunc (lshr|ashr|udiv|urem (if c (" EXTEND " a) (and (" EXTEND " b) LOW)) (any S (zext (and d 3)))))"},
    {I, GROUP_LONG, 1, "(trunc (extractelement (insertelement (" BINARY " (" EXTEND " a) _) (" EXTEND " b))))"},
    {I, GROUP_LONG, 1, "(trunc (loop (" EXTEND " a) (" BINARY " v (" EXTEND " b))))"},

    /* A checksum, one bit at a time. */
    {I, GROUP_LONG, 2, "(until a (select (icmp:eq (and v 1) 0) t=(lshr v 1) (xor t C)) (icmp:eq k 8) n)"},
    {I, GROUP_LONG, 2, "(until a (select (icmp:slt v 0) (xor t=(shl v 1) C) t) (icmp:eq k 8) n)"},
    {I, GROUP_LONG, 2, "(until a (select (icmp:eq (and (xor v (carry (lshr w 1))) 1) 0) t=(lshr v 1) (xor t C)) (icmp:eq k 8) n)"},
};
/* clang-format on */

const Productions gen_algorithms = {productions, COUNT_OF(productions)};
