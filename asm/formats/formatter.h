/* Lays assembly source out in columns: labels, mnemonics, operands and trailing comments. Only
 * blanks between tokens change, so the machine code never does. */
#ifndef PHOBOS_FORMATS_FORMATTER_H
#define PHOBOS_FORMATS_FORMATTER_H

#include "program/dialect.h"
#include "support/buffer.h"

struct formatter_options {
    unsigned tab_size;             /* taken as 8 unless it is from 1 to 16 */
    bool use_tabs;                 /* pad with tabs rather than spaces */
    const struct dialect *dialect; /* NULL stands for MARS's */
};

/* Appends `text`, which is UTF-8 and under 4 GiB, laid out. Each line becomes one line with the
 * same ending, so a caller finds the edits, or those of a range, by comparing line with line.
 * Columns depend on neighbouring lines, so give the whole file. A line that cannot be cut into
 * tokens stays as it is, and formatting the result again changes nothing. Sets `out->failed` when
 * out of memory. */
void formatter_format(struct buffer *out, struct text text, struct formatter_options options);

#endif
