/* Reading a request's arguments. A member that is missing or null has its default. One of the wrong
 * kind fails the request and has its default too, so a handler reads them all and then asks
 * `dap_failed` once. */
#ifndef PHOBOS_PROTOCOL_DAP_ARGUMENTS_H
#define PHOBOS_PROTOCOL_DAP_ARGUMENTS_H

#include "protocol/dap/adapter.h"

bool dap_has(const json_t *object, const char *key);

/* Fails the request unless the member is there. */
bool dap_insist(struct adapter *adapter, const json_t *object, const char *key);

bool dap_flag(struct adapter *adapter, const json_t *object, const char *key, bool usual);

/* The default is 0, even if that is out of range. */
int64_t dap_integer(struct adapter *adapter, const json_t *object, const char *key, int64_t least,
                    int64_t most);

/* The default is empty. It holds no NUL, and has one after it. */
struct text dap_string(struct adapter *adapter, const json_t *object, const char *key);

/* The default is NULL. */
json_t *dap_object(struct adapter *adapter, const json_t *object, const char *key);
json_t *dap_array(struct adapter *adapter, const json_t *object, const char *key);

/* The memory reference under `key`, which must be there, plus the object's `offset`. It may lie
 * outside the 32 bits of addresses. */
int64_t dap_address(struct adapter *adapter, const json_t *object, const char *key);

/* What the object's `format` asks for. */
enum format dap_format(struct adapter *adapter, const json_t *object);

/* An address as a memory reference. */
json_t *dap_reference_to(uint32_t address);

#endif
