/* The tests of a folder's assignment.yaml: listing them, running them and debugging one. */
#ifndef PHOBOS_PROTOCOL_DAP_TESTS_SELF_TESTS_H
#define PHOBOS_PROTOCOL_DAP_TESTS_SELF_TESTS_H

#include "judge/selftest/workspace.h"
#include "judge/verdict/test_replay.h"

#include <jansson.h>

struct adapter;

/* Zeroed, no folder is open. */
struct dap_tests {
    struct workspace workspace;
    struct test_replay replay; /* of the test that was launched */

    /* While they are being run. */
    struct grading *grading;
    struct pool pool;
    json_t *broken_rules;
};

/* Opens the folder at an absolute path, in place of any other, and makes it the launch's. False,
 * failing the request, if it has no assignment that can be used. */
bool dap_tests_open(struct adapter *adapter, const char *folder);
void dap_tests_close(struct dap_tests *tests);

/* As a server's `work`, while there is a `grading`. A test that has begun is run to its end. */
int dap_tests_slice(struct adapter *adapter);

/* Loads the program of the test called `name`, and replaces `setup` with that of its run. False,
 * failing the request, if there is nothing to run. */
bool dap_tests_load(struct adapter *adapter, const char *folder, struct text name,
                    struct session_setup *setup);

static inline bool dap_tests_launched(const struct dap_tests *tests)
{
    return tests->replay.graded.ran;
}

/* Says how the launched test went. */
void dap_tests_greet(struct adapter *adapter);

#endif
