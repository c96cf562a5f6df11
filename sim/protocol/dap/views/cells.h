/* One value as every view sends it: its text in the base that was asked for, the expression by
 * which to set, watch or trace it, whether it has changed, and what it points to. */
#ifndef PHOBOS_PROTOCOL_DAP_VIEWS_CELLS_H
#define PHOBOS_PROTOCOL_DAP_VIEWS_CELLS_H

#include "debug/pointers.h"
#include "protocol/dap/arguments.h"

/* A request for a view. */
struct dap_view {
    struct adapter *adapter;
    const struct debugger *debugger;
    const struct machine *machine;
    enum format base;
};

/* Reads the arguments' `base`, which may fail the request. */
struct dap_view dap_view_begin(struct adapter *adapter, const json_t *arguments);

/* A value as text, in the view's base if that suits its type. */
json_t *dap_view_text(const struct dap_view *view, struct value value);

/* The cell of a value that is in no place, and that of a place's first value. The second is null
 * outside the memory. */
json_t *dap_view_result(const struct dap_view *view, struct value value);
json_t *dap_view_cell(const struct dap_view *view, struct place place);

/* The string in a place of characters, in quotes, cut short if it is long. */
json_t *dap_view_string(const struct dap_view *view, struct place place);

/* These two put the member only if it holds. A line is that of the instruction at `address`. */
void dap_view_put_flag(const struct dap_view *view, json_t *json, const char *key, bool set);
void dap_view_put_line(const struct dap_view *view, json_t *json, const char *key,
                       uint32_t address);

/* NULL, failing the request, if the member is missing or is no expression. */
struct expression *dap_view_parse(const struct dap_view *view, const json_t *arguments,
                                  const char *key);

/* The memory that such an expression stands for, as the debugger's `x` takes it. */
bool dap_view_read_address(const struct dap_view *view, const json_t *arguments, const char *key,
                           uint32_t *address);

#endif
