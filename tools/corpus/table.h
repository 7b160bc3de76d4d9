/* Printing which bugs each optimizer has. */
#pragma once

#include "report/check_table.h"

/* A row for each bug and a column for each optimizer, and then the totals. */
void check_table_print(const CheckTable *table, Text *text);
void check_table_print_json(const CheckTable *table, Text *text);
