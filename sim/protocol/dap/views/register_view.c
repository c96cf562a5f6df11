/* The registers, in the three sets that MARS shows. */
#include "protocol/dap/views/cells.h"

enum {
    FLAG_COUNT = 8
};

static json_t *register_cell(const struct dap_view *view, struct place place, bool in_use)
{
    struct buffer name = {0};
    format_place(&name, view->machine, place);
    json_t *json = dap_view_cell(view, place);
    dap_put(view->adapter, json, "name", json_of_buffer(&name));
    dap_view_put_flag(view, json, "unused", !in_use);
    return json;
}

static json_t *word_cell(const struct dap_view *view, enum reg reg)
{
    struct place place = {reg, 0, 1, VALUE_WORD};
    return register_cell(view, place, variables_register_is_live(view->debugger, place));
}

static json_t *group_of(const char *title, json_t *registers)
{
    return json_pack("{ss* so}", "title", title, "registers", registers);
}

static json_t *integer_groups(const struct dap_view *view)
{
    json_t *general = json_array();
    for (enum reg reg = REG_ZERO; reg < REG_F0; reg++)
        dap_append(view->adapter, general, word_cell(view, reg));
    json_t *pc = register_cell(view, (struct place){PLACE_PC, 0, 1, VALUE_WORD}, true);
    json_t *special = json_pack("[ooo]", word_cell(view, REG_HI), word_cell(view, REG_LO), pc);
    return json_pack("[oo]", group_of(NULL, general), group_of(NULL, special));
}

/* A syscall may leave a number in a register that no instruction names. */
static bool real_in_use(const struct dap_view *view, enum reg reg, enum value_type type)
{
    const struct debug_index *index = &view->debugger->index;
    bool in_double = index->as_double[reg & ~1U];
    if (type == VALUE_DOUBLE)
        return in_double;
    return index->as_single[reg] || (!in_double && view->machine->reg[reg] != 0);
}

static bool any_in_use(const struct dap_view *view, enum value_type type)
{
    for (enum reg reg = REG_F0; reg < REG_HI; reg++) {
        if (real_in_use(view, reg, type))
            return true;
    }
    return false;
}

static json_t *real_registers(const struct dap_view *view, enum value_type type, bool all)
{
    json_t *list = json_array();
    for (enum reg reg = REG_F0; reg < REG_HI; reg += value_type_size(type) / 4) {
        struct place place = {reg, 0, 1, type};
        bool in_use = real_in_use(view, reg, type);
        if (all || in_use)
            dap_append(view->adapter, list, register_cell(view, place, in_use));
    }
    return list;
}

static json_t *flags_cell(const struct dap_view *view)
{
    json_t *json = word_cell(view, REG_FLAGS);
    struct buffer bits = {0};
    for (int flag = FLAG_COUNT - 1; flag >= 0; flag--)
        buffer_add_char(&bits, (char)('0' + (view->machine->reg[REG_FLAGS] >> flag & 1)));
    dap_put(view->adapter, json, "literal", json_sprintf("0b%s", buffer_string(&bits)));
    dap_put(view->adapter, json, "text", json_of_buffer(&bits));
    return json;
}

/* A number means little in the other precision. So the one in use comes first, and if both are in
 * use each lists only its own registers. */
static json_t *real_groups(const struct dap_view *view)
{
    bool has_doubles = any_in_use(view, VALUE_DOUBLE);
    bool mixed = has_doubles && any_in_use(view, VALUE_FLOAT);
    json_t *singles = group_of("Single precision", real_registers(view, VALUE_FLOAT, !mixed));
    json_t *doubles = group_of("Double precision", real_registers(view, VALUE_DOUBLE, !mixed));
    json_t *flags = group_of("Condition flags, 7 to 0", json_pack("[o]", flags_cell(view)));
    if (mixed)
        return json_pack("[ooo]", singles, doubles, flags);
    if (has_doubles)
        return json_pack("[ooo]", doubles, flags, singles);
    return json_pack("[ooo]", singles, flags, doubles);
}

/* These are bits rather than numbers, so they are hex unless a base has been chosen. */
static json_t *control_groups(struct dap_view view)
{
    json_t *list = json_array();
    if (view.base == FORMAT_NATURAL)
        view.base = FORMAT_HEX;
    for (enum reg reg = REG_VADDR; reg <= REG_EPC; reg++)
        dap_append(view.adapter, list, word_cell(&view, reg));
    return json_pack("[o]", group_of(NULL, list));
}

static json_t *set_of(const char *name, json_t *groups)
{
    return json_pack("{ss so}", "name", name, "groups", groups);
}

bool dap_view_registers(struct adapter *adapter, json_t *arguments)
{
    struct dap_view view = dap_view_begin(adapter, arguments);
    return !dap_failed(adapter) &&
           dap_respond(adapter,
                       json_pack("{s[ooo]}", "sets", set_of("Integer", integer_groups(&view)),
                                 set_of("Float", real_groups(&view)),
                                 set_of("Coprocessor 0", control_groups(view))));
}
