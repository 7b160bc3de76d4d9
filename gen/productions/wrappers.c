/* What a mutation may wrap around a value `a`. */
#include "gen/productions/productions.h"

/* clang-format off */
static const Production productions[] = {
    {ANY, GROUP_UNDEF,  6, "(freeze a)"},
    {ANY, GROUP_SELECT, 4, "(select c a _)"},
    {ANY, GROUP_SELECT, 2, "(select c a U)"},
    {I,   GROUP_SELECT, 3, "(select (icmp a C) a _)"},
    {I,   GROUP_SELECT, 3, "(select (icmp:eq b C) _ a)"},
    {F,   GROUP_SELECT, 4, "(select (fcmp a C) a _)"},
    {B,   GROUP_SELECT, 4, "(select a b 0)"},
    {B,   GROUP_SELECT, 4, "(select b -1 a)"},
    {B,   GROUP_PLAIN,  3, "(not a)"},
    {ANY, GROUP_CFG,    3, "(if c a _)"},
    {ANY, GROUP_CFG,    1, "(if c a U)"},
    {I,   GROUP_CFG,    2, "(given (icmp a C) a)"},
    {I,   GROUP_CFG,    1, "(guard (icmp a _) a)"},
    {I,   GROUP_PLAIN,  2, "(trunc (" EXTEND " a))"},
    {I,   GROUP_PLAIN,  2, "(" LOGIC " a C)"},
    {ANY, GROUP_VECTOR, 2, "(shufflevector a U)"},
    {ANY, GROUP_MEMORY, 4, "(use a a)"},
};
/* clang-format on */

const Productions gen_wrappers = {productions, COUNT_OF(productions)};
