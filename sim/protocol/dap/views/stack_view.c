/* The stack as frames of words, from the outermost call inwards, as addresses go down. */
#include "protocol/dap/views/cells.h"

#include "debug/saved_registers.h"

enum {
    MAX_FRAMES_AT_AN_END = 128,
    WORDS_AT_AN_END = 12, /* of a large frame, besides those that have a name */
};

struct frame_view {
    const struct dap_view *view;
    struct debug_frame frame;
    struct saved_registers saved;
};

static json_t *word_of(const struct frame_view *self, uint32_t address)
{
    const struct dap_view *view = self->view;
    struct adapter *adapter = view->adapter;
    struct debug_frame frame = self->frame;
    json_t *json = dap_view_cell(view, place_in_memory(address, VALUE_WORD));
    uint32_t word;
    if (!machine_peek(view->machine, address, &word, sizeof word))
        return json;
    dap_put(adapter, json, "address", json_integer(address));
    dap_put(adapter, json, "offset", json_integer((int32_t)(address - frame.sp)));

    if (frame.sp == view->machine->reg[REG_SP])
        dap_put(adapter, json, "name", json_sprintf("%d($sp)", (int)(address - frame.sp)));

    enum reg reg = saved_registers_find(&self->saved, address);
    if (reg != REG_NONE)
        dap_put(adapter, json, "saved", json_string(reg_name(reg)));
    bool returns = frame.has_caller && word == frame.return_address;
    dap_view_put_flag(view, json, "returns", returns && reg == REG_RA);
    dap_view_put_flag(view, json, "astray", frame.has_caller && !returns && reg == REG_RA);
    return json;
}

static int compare_downwards(const void *left, const void *right)
{
    const uint32_t *a = left, *b = right;
    return (*a < *b) - (*a > *b);
}

/* Besides its own words, the innermost call may have used some below $sp, and the outermost some
 * above where it began. */
static json_t *words_of(const struct frame_view *self)
{
    struct debug_frame frame = self->frame;
    uint32_t addresses[2 * WORDS_AT_AN_END + MAX_SAVED_REGISTERS + 1];
    uint32_t own = variables_stack_of(frame).count, fp = self->view->machine->reg[REG_FP];
    size_t count = 0;
    for (uint32_t i = 0; i < own; i++) {
        if (i == WORDS_AT_AN_END && own > 2 * WORDS_AT_AN_END)
            i = own - WORDS_AT_AN_END;
        addresses[count++] = frame.sp + 4 * i;
    }
    if (fp >= frame.sp && fp < frame.entry_sp && (fp - frame.sp) % 4 == 0)
        addresses[count++] = fp;
    for (size_t i = 0; i < self->saved.count; i++) {
        uint32_t address = self->saved.items[i].address;
        if ((address >= frame.sp || frame.number == 0) &&
            (address < frame.entry_sp || !frame.has_caller))
            addresses[count++] = address;
    }
    qsort(addresses, count, sizeof *addresses, compare_downwards);
    json_t *words = json_array();
    for (size_t i = 0; i < count; i++) {
        if (i > 0 && addresses[i] == addresses[i - 1])
            continue;
        json_t *word = word_of(self, addresses[i]);
        if (!json_is_null(word))
            dap_append(self->view->adapter, words, word);
    }
    return words;
}

static json_t *frame_of(const struct dap_view *view, struct frame_reader *reader, uint64_t number)
{
    struct debug_frame frame = frames_get(view->debugger, number);
    struct frame_view self = {view, frame, saved_registers_of(reader, frame)};
    struct buffer name = {0};
    frames_add_name(&name, view->machine->program, frame);
    json_t *json =
        json_pack("{so sI sI so}", "name", json_of_buffer(&name), "depth", (json_int_t)frame.depth,
                  "size", (json_int_t)frame.entry_sp - frame.sp, "words", words_of(&self));
    dap_view_put_line(view, json, "line", frame.pc);
    if (frame.has_caller && number + 1 < frames_count(view->debugger))
        dap_view_put_line(view, json, "calledFrom", frames_get(view->debugger, number + 1).pc);
    return json;
}

static json_t *pointers_of(const struct dap_view *view)
{
    json_t *list = json_array();
    for (enum reg reg = REG_SP; reg <= REG_FP; reg++) {
        json_int_t address = view->machine->reg[reg];
        if (reg == REG_SP || address != 0)
            dap_append(view->adapter, list,
                       json_pack("{ss sI}", "name", reg_name(reg), "address", address));
    }
    return list;
}

bool dap_view_stack(struct adapter *adapter, json_t *arguments)
{
    struct dap_view view = dap_view_begin(adapter, arguments);
    uint64_t outer = (uint64_t)dap_integer(adapter, arguments, "outer", 0, MAX_FRAMES_AT_AN_END);
    uint64_t inner = (uint64_t)dap_integer(adapter, arguments, "inner", 0, MAX_FRAMES_AT_AN_END);
    if (dap_failed(adapter))
        return false;
    uint64_t total = frames_count(view.debugger);
    struct frame_reader reader = {view.debugger};
    json_t *frames = json_array();
    for (uint64_t i = 0; i < total && i < outer + inner; i++) {
        uint64_t number = total - 1 - i;
        if (i >= outer && total > outer + inner)
            number = outer + inner - 1 - i;
        dap_append(adapter, frames, frame_of(&view, &reader, number));
    }
    frame_reader_free(&reader);
    return dap_respond(adapter, json_pack("{so sI so}", "frames", frames, "total",
                                          (json_int_t)total, "pointers", pointers_of(&view)));
}
