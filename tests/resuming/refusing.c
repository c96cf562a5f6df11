/* Linked around the sessions of the real program, this makes phobos_refusing: the Host refuses each
 * request once, and no advance may make more than a few steps. Its results must be those of phobos.
 * It aborts if a request that was answered ever comes again. */
#include "session/session.h"

enum {
    MOST_STEPS = 5
};

struct refuser {
    struct host host;
    struct host *world;
    struct session *session;
    struct refuser *next;
    bool rewinds;
    bool refused_request, refused_tick; /* the latest one */
    bool refused_now;                   /* during this advance */
    uint64_t answered;                  /* requests */
    uint64_t advances;
};

static struct refuser *refusers;

static struct refuser **link_to(const struct session *session)
{
    struct refuser **link = &refusers;
    while ((*link)->session != session)
        link = &(*link)->next;
    return link;
}

static enum stop serve(struct host *self, const struct request *request, struct reply *reply)
{
    struct refuser *refuser = (struct refuser *)self;
    bool is_tick = request->kind == HOST_TICK;
    bool *refused = is_tick ? &refuser->refused_tick : &refuser->refused_request;
    *refused = !*refused;
    if (*refused) {
        refuser->refused_now = true;
        return STOP_WAITING;
    }
    /* After an edit, a run that can rewind has a new future with the same serial numbers. */
    if (!is_tick && !refuser->rewinds && request->serial != refuser->answered)
        abort();
    enum stop stop = refuser->world->serve(refuser->world, request, reply);
    if (!is_tick && !stop_is_refusal(stop))
        refuser->answered++;
    return stop;
}

/* The linker's --wrap gives these their names. NOLINTBEGIN(*-reserved-identifier,cert-dcl*) */
struct session *__real_session_new(const struct session_setup *setup);
struct session *__wrap_session_new(const struct session_setup *setup);
void __real_session_free(struct session *session);
void __wrap_session_free(struct session *session);
struct session_status __real_session_advance(struct session *session, uint64_t budget);
struct session_status __wrap_session_advance(struct session *session, uint64_t budget);

struct session *__wrap_session_new(const struct session_setup *setup)
{
    struct refuser *refuser = malloc(sizeof *refuser);
    if (!refuser)
        abort();
    struct session_setup changed = *setup;
    changed.world = &refuser->host;
    *refuser = (struct refuser){{serve}, setup->world, NULL, refusers};
    refuser->rewinds = setup->history == HISTORY_REWIND;
    refuser->session = __real_session_new(&changed);
    if (!refuser->session) {
        free(refuser);
        return NULL;
    }
    refusers = refuser;
    return refuser->session;
}

void __wrap_session_free(struct session *session)
{
    if (!session)
        return;
    struct refuser **link = link_to(session), *refuser = *link;
    *link = refuser->next;
    __real_session_free(session);
    free(refuser);
}

/* The debugger must cope with every early return itself. The other commands have Hosts that never
 * keep them waiting in vain, so this goes on for them. */
struct session_status __wrap_session_advance(struct session *session, uint64_t budget)
{
    struct refuser *refuser = *link_to(session);
    const uint64_t *now = &session_machine(session)->now.steps, start = *now;
    for (;;) {
        uint64_t few = 1 + refuser->advances++ % MOST_STEPS, left = budget - (*now - start);
        refuser->refused_now = false;
        struct session_status status = __real_session_advance(session, few < left ? few : left);
        bool cut_short = refuser->refused_now || (!status.stop && *now - start < budget);
        if (refuser->rewinds || !cut_short)
            return status;
    }
}
/* NOLINTEND(*-reserved-identifier,cert-dcl*) */
