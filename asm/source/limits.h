/* The most that one assembly will take. docs/limits.md lists the same numbers. */
#ifndef PHOBOS_SOURCE_LIMITS_H
#define PHOBOS_SOURCE_LIMITS_H

enum {
    MOST_SOURCE_BYTES = 16 << 20, /* a file counts each time it is included */
    MOST_LINE_BYTES = 4 << 20,
    MOST_FILES = 10000, /* named or included */
    MOST_INCLUDE_DEPTH = 50,
    MOST_TOKENS = 5000000, /* in the source and in all that macros and .eqv names become */
    MOST_EXPANSION_DEPTH = 100,
    MOST_EXPRESSION_DEPTH = 100, /* brackets, signs and constants within each other */
    MOST_PARAMETERS = 100,
    MOST_NAMES = 300000,       /* labels, macros and .eqv names */
    MOST_STATEMENTS = 1000000, /* instructions, lines of data, and labels stored as data */
    MOST_DATA_BYTES = 32 << 20,
    MOST_ERRORS = 100,
    MOST_WARNINGS = 100,
    MOST_MARS_WARNINGS = 20000,
};

#endif
