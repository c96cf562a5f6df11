/* Files and lines as the client names them. */
#ifndef PHOBOS_PROTOCOL_DAP_SOURCES_H
#define PHOBOS_PROTOCOL_DAP_SOURCES_H

#include "protocol/dap/adapter.h"

/* Sets `out` to the absolute path of what the client calls `name`, as seen from `folder`. */
void dap_path(const struct adapter *adapter, struct buffer *out, const char *folder,
              struct text name);

/* The launched program's file at an absolute path, or NULL. */
const struct source_file *dap_find_file(const struct adapter *adapter, struct text path);

/* Gives `object` a Source under `key`, and a line, unless the span is nowhere. */
void dap_put_line(struct adapter *adapter, json_t *object, const char *key, struct span span);

/* Gives `object` a `place` as our own messages have it, unless the span is on no line. */
void dap_put_place(struct adapter *adapter, json_t *object, struct span span);

#endif
