/* The inside of a session, which only this folder sees. */
#ifndef PHOBOS_SESSION_STATE_H
#define PHOBOS_SESSION_STATE_H

#include "session/console.h"
#include "session/measures.h"
#include "session/session.h"

/* A request goes from the process to the timeline or the journal, whichever the history calls for.
 * If that has not seen it before, it goes on to the console and so to the world. */
struct session {
    struct session_setup setup;
    struct process *process;
    struct timeline timeline;
    struct journal journal;
    struct console console;

    struct checks *checks; /* or NULL */
    struct diagnostics findings;
    struct measures measures;

    uint64_t next_look; /* the step at which to look for an unseen picture again */
    bool concluded;
};

/* A process before its first step, prepared as the setup says; NULL as for session_new. */
struct process *session_make_process(struct session *session, struct host *host);

/* The process's fault listener: adds a finding, at which a debugger stops. */
void session_explain_ignored_fault(void *context);

#endif
