/* A record of every instruction that runs and of what it writes, handed over as it grows. */
#ifndef PHOBOS_ANALYSIS_MEASURE_TRACE_H
#define PHOBOS_ANALYSIS_MEASURE_TRACE_H

#include "machine/machine.h"

enum trace_style {
    TRACE_TABLE,  /* a line for each instruction */
    TRACE_JSON,   /* the same, as one object on each line */
    TRACE_WRITES, /* a line for each general register or word of memory written */
};

struct trace_sink {
    void *context;

    /* Takes whole lines. False stops the run with STOP_REQUESTED, and nothing more is sent. */
    bool (*write)(void *context, struct text lines);

    /* Wants all that there is before each syscall, to keep in step with the program's output. */
    bool prompt;
};

/* Attaches a trace to `machine`. NULL when out of memory. */
struct trace *trace_new(struct machine *machine, enum trace_style style, struct trace_sink sink);

/* Sends the rest, detaches and frees. False if memory ran out, which also stops the run. */
bool trace_finish(struct trace *trace);

#endif
