#include "protocol/dap/arguments.h"

enum {
    MOST_MESSAGE_BYTES = 64 << 10 /* that the client is sent */
};

static const char *const kind_names[] = {
    [DIALOG_ERROR] = "error",     [DIALOG_INFORMATION] = "information",
    [DIALOG_WARNING] = "warning", [DIALOG_QUESTION] = "question",
    [DIALOG_PLAIN] = "plain",     [DIALOG_CONFIRM] = "confirm",
    [DIALOG_INPUT] = "input",
};

static const struct {
    const char *name;
    enum dialog_button button;
} buttons[] = {
    {"ok", BUTTON_YES},        {"yes", BUTTON_YES},     {"no", BUTTON_NO},
    {"cancel", BUTTON_CANCEL}, {"close", BUTTON_CLOSE},
};

void dap_dialog_free(struct dap_dialog *dialog)
{
    buffer_free(&dialog->text);
    *dialog = (struct dap_dialog){0};
}

enum stop dap_dialog_serve(struct adapter *adapter, const struct request *request,
                           struct reply *reply)
{
    struct dap_dialog *dialog = &adapter->dialog;
    if (dialog->state != DIALOG_IS_ANSWERED) {
        dap_dialog_free(dialog);
        *dialog = (struct dap_dialog){DIALOG_IS_OPEN, request->dialog};
        buffer_add_text(&dialog->text, text_slice(request->bytes, 0, MOST_MESSAGE_BYTES));
        return STOP_WAITING;
    }
    reply->number = dialog->button;
    buffer_add_text(&reply->bytes, buffer_text(&dialog->text));
    dap_milestones_add(adapter,
                       dialog->kind >= DIALOG_CONFIRM ? MILESTONE_INPUT : MILESTONE_OUTPUT);
    dap_dialog_free(dialog);
    return STOP_NONE;
}

void dap_dialog_ask(struct adapter *adapter)
{
    const struct dap_dialog *dialog = &adapter->dialog;
    dap_require(adapter, !dialog->text.failed);
    dap_event(adapter, "phobos/inputWanted",
              json_pack("{ss ss so}", "kind", "dialog", "dialog", kind_names[dialog->kind], "text",
                        json_of_text(buffer_text(&dialog->text))));
}

bool dap_answer(struct adapter *adapter, json_t *arguments)
{
    struct dap_dialog *dialog = &adapter->dialog;
    struct text name = dap_string(adapter, arguments, "button");
    struct text typed = dap_string(adapter, arguments, "text");
    size_t index = 0;
    while (index < COUNT_OF(buttons) && !text_is(name, buttons[index].name))
        index++;
    if (index == COUNT_OF(buttons))
        return dap_fail(adapter, "'button' must be ok, yes, no, cancel or close");
    if (!adapter->run.moving || dialog->state != DIALOG_IS_OPEN)
        dap_fail(adapter, "the program is not waiting at a dialog");
    if (dap_failed(adapter))
        return false;
    dialog->state = DIALOG_IS_ANSWERED;
    dialog->button = buttons[index].button;
    buffer_truncate(&dialog->text, 0);
    if (dialog->kind == DIALOG_INPUT && dialog->button == BUTTON_YES)
        buffer_add_text(&dialog->text, typed);
    dap_require(adapter, !dialog->text.failed);
    dap_run_end_wait(adapter);
    return true;
}
