/* One value as every view sends it: its text in the base that was asked for, the expression by
 * which to set, watch or trace it, whether it has changed, and what it points to. */
#ifndef PHOBOS_PROTOCOL_DAP_VIEWS_CELLS_H
#define PHOBOS_PROTOCOL_DAP_VIEWS_CELLS_H

#include "debug/pointers.h"
#include "protocol/dap/arguments.h"

/* A request for a view. */
struct view {
    struct adapter *adapter;
    const struct debugger *debugger;
    const struct machine *machine;
    enum format base;
};

/* Reads the arguments' `base`, which may fail the request. */
struct view view_begin(struct adapter *adapter, const json_t *arguments);

/* A value as text, in the view's base if that suits its type. */
json_t *view_text(const struct view *view, struct value value);

/* The cell of a value that is in no place, and that of a place's first value. The second is null
 * outside the memory. */
json_t *view_result(const struct view *view, struct value value);
json_t *view_cell(const struct view *view, struct place place);

/* The string in a place of characters, in quotes, cut short if it is long. */
json_t *view_string(const struct view *view, struct place place);

/* These two put the member only if it holds. A line is that of the instruction at `address`. */
void view_put_flag(const struct view *view, json_t *json, const char *key, bool set);
void view_put_line(const struct view *view, json_t *json, const char *key, uint32_t address);

/* NULL, failing the request, if the member is missing or is no expression. */
struct expression *view_parse(const struct view *view, const json_t *arguments, const char *key);

/* The memory that such an expression stands for, as the debugger's `x` takes it. */
bool view_read_address(const struct view *view, const json_t *arguments, const char *key,
                       uint32_t *address);

#endif
