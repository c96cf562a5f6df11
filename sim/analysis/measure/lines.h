/* A profile's counts, gathered by source line. A macro's instructions go to the line that used it.
 */
#ifndef PHOBOS_ANALYSIS_MEASURE_LINES_H
#define PHOBOS_ANALYSIS_MEASURE_LINES_H

#include "analysis/measure/code_index.h"
#include "analysis/measure/sheet.h"

struct line_count {
    struct span span;
    size_t file;           /* the place of the span's file among the others */
    uint64_t runs;         /* of its most-run instruction */
    uint64_t instructions; /* run in all */
};

typedef VEC(struct line_count) line_counts;

/* Lists the lines that have code, by file and number, from how often each word of `index` ran.
 * False when out of memory. */
bool lines_gather(line_counts *lines, const struct program *program, const struct code_index *index,
                  const uint64_t runs[]);

/* A table of the lines that ran, the costliest first, with their shares of `total`. */
void lines_write_hottest(const line_counts *lines, struct sheet *sheet, uint64_t total);

/* A section that says which lines never ran. */
void lines_write_coverage(const line_counts *lines, struct sheet *sheet);

/* For that section: each file's lines in order, with how often each ran. */
void lines_write_listing(const line_counts *lines, struct sheet *sheet);

#endif
