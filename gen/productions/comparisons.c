/* Comparisons of integers, and logic on them. */
#include "gen/productions/productions.h"

/* clang-format off */
static const Production productions[] = {
    {B, GROUP_PLAIN, 60, "(icmp a _)"},
    {B, GROUP_PLAIN,  8, "(" LOGIC " a b)"},
    {B, GROUP_PLAIN,  3, "(not a)"},
    {B, GROUP_PLAIN,  4, "(trunc a)"},
    {B, GROUP_PLAIN,  4, "(" OVERFLOW " a _)"},
    {B, GROUP_IDIOM, 8, "(icmp (" BINARY " a C) D)"},
    {B, GROUP_IDIOM, 4, "(icmp (" SHIFT " a S) C)"},
    {B, GROUP_IDIOM, 2, "(icmp (" SHIFT " C a) D)"},
    {B, GROUP_IDIOM, 2, "(icmp (" DIVIDE " a C) D)"},
    {B, GROUP_IDIOM, 4, "(icmp:eq (and a BIT) 0)"},
    {B, GROUP_IDIOM, 4, "(icmp (" BINARY "|" MINMAX "|" SATURATE " a b) a)"},
    {B, GROUP_IDIOM, 3, "(icmp (" BINARY "|" SHIFT " a c) (" BINARY "|" SHIFT " b c))"},
    {B, GROUP_IDIOM, 3, "(icmp (abs|" COUNT " a) S)"},
    {B, GROUP_IDIOM, 2, "(icmp (" EXTEND "|trunc a) _)"},
    {B, GROUP_IDIOM, 4, "(icmp:slt a 0)"},
    {B, GROUP_IDIOM, 5, "(" LOGIC " (icmp a C) (icmp a D))"},
    {B, GROUP_IDIOM, 3, "(" LOGIC " (icmp a C) (icmp b C))"},
    {B, GROUP_IDIOM, 2, "(" LOGIC " (icmp a b) (icmp a _))"},
    {B, GROUP_IDIOM, 2, "(" LOGIC " (icmp (ctpop a) 1) (icmp:eq a 0))"},
    {B, GROUP_IDIOM, 2, "(icmp (scmp|ucmp a b) _)"},
    {B, GROUP_IDIOM, 2, "(icmp (" MINMAX "|" SATURATE " a C) D)"},
    {B, GROUP_IDIOM, 2, "(icmp (udiv (mul a b) a) b)"},
    {B, GROUP_IDIOM, 2, "(icmp (and (" SHIFT " a _) (" SHIFT " _ b)) 0)"},
    {B, GROUP_IDIOM, 2, "(icmp (and a (lshr|shl -1 b)) a)"},
    {B, GROUP_IDIOM, 3, "(" LOGIC " (icmp:eq (and a C) _) (icmp:eq (and a D) _))"},
    {B, GROUP_IDIOM, 2, "(" LOGIC " (trunc a) (icmp (and a _) _))"},
    {B, GROUP_IDIOM, 2, "(icmp (" EXTEND "|trunc a) (" EXTEND "|trunc b))"},
};
/* clang-format on */

const Productions gen_comparisons = {productions, COUNT_OF(productions)};
