/* The full-screen front end: what each key does. */
#include "terminal/debugger/screen.h"

#include "platform/interrupt.h"
#include "platform/monotonic.h"

#include <histedit.h>

enum {
    MOST_LOG_BYTES = 1 << 16,
    KEY_HEX = 2,
    KEY_INSTRUCTIONS = 3,
    KEY_STEP = 7, /* these two and F5 are as in MARS */
    KEY_BACK = 8,
    KEY_BREAKPOINT = 9,
};

const struct shortcut shortcuts[] = {
    {KEY_STEP, "step", "step"},
    {KEY_BACK, "back", "reverse-step"},
    {6, "over", "next"},
    {4, "out", "finish"},
    {5, "continue", "continue"},
    {KEY_BREAKPOINT, "breakpoint"},
    {1, "help", "help"},
    {KEY_HEX, "hex"},
    {KEY_INSTRUCTIONS, "instructions"},
    {0},
};

/* Moves what the interpreter has said into the log, as its latest answer. */
static void log_answer(struct screen *screen)
{
    screen->latest = screen->log.size;
    screen->log_scroll = 0;
    buffer_add_text(&screen->log, buffer_text(&screen->interpreter.out));
    buffer_truncate(&screen->interpreter.out, 0);
}

static void execute(struct screen *screen, struct text line)
{
    struct interpreter *interpreter = &screen->interpreter;
    if (screen->log.size > MOST_LOG_BYTES)
        buffer_truncate(&screen->log, 0);
    struct text shown = text_trim(line).size > 0 ? line : buffer_text(&interpreter->again);
    buffer_add_string(&screen->log, PROMPT);
    format_source(&screen->log, shown);
    buffer_add_char(&screen->log, '\n');
    log_answer(screen);

    screen->running = true;
    screen->drawn_ms = monotonic_ms();
    interpreter->has_examined = false;
    interpreter_execute(interpreter, line);
    screen->running = false;
    log_answer(screen);
    layout_refresh(&screen->layout);
}

static void toggle_breakpoint(struct screen *screen)
{
    if (screen->layout.panes[PANE_SOURCE].area.rows == 0)
        return;
    struct buffer location = {0};
    source_pane_location(&screen->layout.panes[PANE_SOURCE], &location);
    interpreter_toggle_breakpoint(&screen->interpreter, buffer_text(&location));
    log_answer(screen);
    buffer_free(&location);
}

static void press_shortcut(struct screen *screen, int number)
{
    screen->hex ^= number == KEY_HEX;
    screen->instructions ^= number == KEY_INSTRUCTIONS;
    if (number == KEY_BREAKPOINT) {
        toggle_breakpoint(screen);
    } else if (screen->instructions && (number == KEY_STEP || number == KEY_BACK)) {
        execute(screen, text_of(number == KEY_STEP ? "stepi" : "reverse-stepi"));
    } else {
        for (const struct shortcut *shortcut = shortcuts; shortcut->label; shortcut++) {
            if (shortcut->number == number && shortcut->command)
                execute(screen, text_of(shortcut->command));
        }
    }
}

bool screen_scroll(struct screen *screen, enum pane_id id, int key)
{
    bool page = key == PRESSED_PAGE_UP || key == PRESSED_PAGE_DOWN;
    if (!page && key != PRESSED_UP && key != PRESSED_DOWN)
        return false;
    struct pane *pane = &screen->layout.panes[id];
    int *position = screen->log_overflows ? &screen->log_scroll : &pane->scrolled;
    int rows = screen->log_overflows ? screen->log_rows : pane->area.rows - 1;
    *position +=
        (page && rows > 1 ? rows - 1 : 1) * (key == PRESSED_UP || key == PRESSED_PAGE_UP ? -1 : 1);
    return true;
}

static void complete(struct screen *screen)
{
    struct line_editor *command = &screen->command;
    struct completion found = interpreter_complete(
        &screen->interpreter, (struct text){buffer_string(&command->text), command->cursor});
    struct buffer text = {0};
    if (completion_extend(&found, &text)) {
        line_editor_insert(command, buffer_text(&text));
    } else if (found.count > 0) {
        completion_list(&found, &screen->interpreter.out);
        log_answer(screen);
    }
    buffer_free(&text);
    buffer_free(&found.words);
}

/* The commands typed so far, and how far back among them the command line is. */
struct recall {
    History *past;
    int distance;
};

static void recall_command(struct screen *screen, struct recall *recall, bool older)
{
    int distance = recall->distance + (older ? 1 : -1);
    HistEvent event = {.str = ""};
    for (int i = 0; i < distance; i++) {
        if (history(recall->past, &event, i == 0 ? H_FIRST : H_NEXT) < 0)
            return;
    }
    if (distance >= 0) {
        recall->distance = distance;
        line_editor_set(&screen->command, text_of(event.str));
    }
}

static void enter_command(struct screen *screen, struct recall *recall)
{
    struct buffer line = screen->command.text;
    screen->command = (struct line_editor){0};
    HistEvent event;
    if (text_trim(buffer_text(&line)).size > 0)
        history(recall->past, &event, H_ENTER, buffer_string(&line));
    recall->distance = 0;
    execute(screen, buffer_text(&line));
    buffer_free(&line);
}

/* With nothing typed, the editing keys are free to drive the program. False for any other key. */
static bool press_idle(struct screen *screen, int key)
{
    if (key == PRESSED_RIGHT || key == PRESSED_LEFT)
        press_shortcut(screen, key == PRESSED_RIGHT ? KEY_STEP : KEY_BACK);
    else if (key == '\t')
        layout_focus_next(&screen->layout);
    else if (key == CONTROL('D'))
        screen->interpreter.quit = true;
    else
        return screen_scroll(screen, screen->layout.focus, key);
    return true;
}

static void cancel(struct screen *screen, struct recall *recall, bool by_interrupt)
{
    if (by_interrupt && screen->command.text.size == 0)
        buffer_add_string(&screen->interpreter.out, "To leave, type 'quit' or press Ctrl-D.\n");
    log_answer(screen);
    line_editor_set(&screen->command, text_of(""));
    recall->distance = 0;
    screen->layout.focus = PANE_SOURCE;
}

static void press(struct screen *screen, struct recall *recall, int key)
{
    if (screen->command.text.size == 0 && press_idle(screen, key))
        return;
    if (key > PRESSED_F0)
        press_shortcut(screen, key - PRESSED_F0);
    else if (key == PRESSED_ENTER)
        enter_command(screen, recall);
    else if (key == '\t')
        complete(screen);
    else if (key == PRESSED_UP || key == CONTROL('P') || key == PRESSED_DOWN || key == CONTROL('N'))
        recall_command(screen, recall, key == PRESSED_UP || key == CONTROL('P'));
    else if (key == PRESSED_ESCAPE)
        cancel(screen, recall, false);
    else if (key == CONTROL('L'))
        canvas_distrust();
    else if (!screen_scroll(screen, screen->layout.focus, key))
        line_editor_press(&screen->command, key);
}

static void converse(struct screen *screen, struct recall *recall)
{
    HistEvent event;
    history(recall->past, &event, H_SETSIZE, HISTORY_LINES);
    history(recall->past, &event, H_SETUNIQUE, 1);
    buffer_add_string(
        &screen->interpreter.out,
        "Right steps and Left steps back. Up and Down choose a line for a breakpoint.\n"
        "Or type a command, such as 'break main', 'print $t0', 'help' or 'quit'.\n");
    log_answer(screen);
    while (!screen->interpreter.quit && !front_end_is_killed()) {
        screen_draw(screen);
        int key = canvas_key(WAIT_FOREVER);
        if (key == PRESSED_HANG_UP)
            return;
        if (key == PRESSED_NOTHING && interrupt_pending())
            cancel(screen, recall, true);
        else
            press(screen, recall, key);
    }
}

int screen_run(const struct front_end *front_end)
{
    struct canvas *canvas = canvas_open();
    if (!canvas)
        return NO_SCREEN;
    struct screen screen = {{screen_serve}, front_end, {.has_screen = true}, layout_make()};
    screen.keys.pace.speed = settings_playing_speed(&front_end->target.setup.settings);
    struct recall recall = {history_init()};
    if (front_end_open(front_end, &screen.host, true, &screen.interpreter) &&
        debugger_require(screen.interpreter.debugger, recall.past != NULL))
        converse(&screen, &recall);
    canvas_close(canvas);

    if (recall.past)
        history_end(recall.past);
    buffer_free(&screen.command.text);
    buffer_free(&screen.input.text);
    buffer_free(&screen.log);
    buffer_free(&screen.unread);
    typing_free(&screen.keys.typing);
    real_world_close(&screen.world);
    return front_end_close(&screen.interpreter);
}
