/* Values as the client shows them, and the references by which it unfolds them. */
#ifndef PHOBOS_PROTOCOL_DAP_VARIABLES_H
#define PHOBOS_PROTOCOL_DAP_VARIABLES_H

#include "protocol/dap/containers.h"

#include <jansson.h>

struct adapter;

/* Zeroed, it is empty. Numbers are not used again at the next stop, so a stale one is noticed. */
struct dap_references {
    VEC(struct dap_container) containers;
    size_t forgotten;
};

void dap_references_forget(struct dap_references *references);
void dap_references_free(struct dap_references *references);

/* What the arguments' `variablesReference` stands for. False, failing the request, if nothing. */
bool dap_read_reference(struct adapter *adapter, const json_t *arguments,
                        struct dap_container *container);

/* An object with the text of a value under `key`, its type, and the references to what it holds. */
json_t *dap_show_value(struct adapter *adapter, const char *key, struct value value,
                       enum format format);
json_t *dap_show_place(struct adapter *adapter, const char *key, struct place place,
                       enum format format);

#endif
