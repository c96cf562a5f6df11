/* What every unit test program shares. A test file defines `add_tests`; unit.c has `main`. */
#ifndef PHOBOS_TESTS_UNIT_H
#define PHOBOS_TESTS_UNIT_H

#include <check.h>

void add_tests(TCase *tests);

#endif
