/* The marks of what assembled code computes, of the order in which it decides, calls and asks
 * for services, and of the choices that its author made in writing that down. */
#ifndef PHOBOS_JUDGE_SIMILARITY_FLOW_MARKS_H
#define PHOBOS_JUDGE_SIMILARITY_FLOW_MARKS_H

#include "judge/similarity/marks.h"
#include "judge/similarity/sources.h"
#include "program/program.h"

/* Adds the marks of a program that was made from the sources. In one that `has_errors`, code that
 * nothing leads to counts too, since the way to it may be among the errors. */
void flow_marks_add(struct marks *marks, const struct program *program,
                    const struct sources *sources, bool has_errors);

#endif
