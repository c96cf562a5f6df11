/* The full-screen front end: what each key does. */
#include "terminal/debugger/posix/screen.h"

#include "platform/interrupt.h"
#include "platform/monotonic.h"

#include <histedit.h>

enum {
    MOST_COMMAND_BYTES = 4096,
    MOST_LOG_BYTES = 1 << 16,
    KEY_HEX = 2,
    KEY_INSTRUCTIONS = 3,
    KEY_STEP = 7, /* these two and F5 are as in MARS */
    KEY_BACK = 8,
    KEY_BREAKPOINT = 9,
};

const struct shortcut debug_screen_shortcuts[] = {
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
static void log_answer(struct debug_screen *screen)
{
    screen->latest = screen->log.size;
    screen->log_scroll = 0;
    buffer_add_text(&screen->log, buffer_text(&screen->shell->interpreter.out));
    buffer_truncate(&screen->shell->interpreter.out, 0);
}

static void execute(struct debug_screen *screen, struct text line)
{
    struct interpreter *interpreter = &screen->shell->interpreter;
    if (screen->log.size > MOST_LOG_BYTES)
        buffer_truncate(&screen->log, 0);
    struct text shown = text_trim(line).size > 0 ? line : buffer_text(&interpreter->again);
    shell_echo(&screen->log, shown);
    log_answer(screen);

    screen->running = true;
    screen->drawn_ms = monotonic_ms();
    interpreter->has_examined = false;
    interpreter_execute(interpreter, line);
    screen->running = screen->waiting = false;
    log_answer(screen);
    layout_refresh(&screen->layout);
}

static void toggle_breakpoint(struct debug_screen *screen)
{
    if (screen->layout.panes[PANE_SOURCE].area.rows == 0)
        return;
    struct buffer location = {0};
    source_pane_location(&screen->layout.panes[PANE_SOURCE], &location);
    interpreter_toggle_breakpoint(&screen->shell->interpreter, buffer_text(&location));
    log_answer(screen);
    buffer_free(&location);
}

static void press_shortcut(struct debug_screen *screen, int number)
{
    if (number == KEY_HEX) {
        screen->hex = !screen->hex;
    } else if (number == KEY_INSTRUCTIONS) {
        screen->instructions = !screen->instructions;
    } else if (number == KEY_BREAKPOINT) {
        toggle_breakpoint(screen);
    } else if (screen->instructions && (number == KEY_STEP || number == KEY_BACK)) {
        execute(screen, text_of(number == KEY_STEP ? "stepi" : "reverse-stepi"));
    } else {
        for (const struct shortcut *shortcut = debug_screen_shortcuts; shortcut->label;
             shortcut++) {
            if (shortcut->number == number && shortcut->command)
                execute(screen, text_of(shortcut->command));
        }
    }
}

bool debug_screen_scroll(struct debug_screen *screen, enum pane_id id, int key)
{
    bool page = key == PRESSED_PAGE_UP || key == PRESSED_PAGE_DOWN;
    if (!page && key != PRESSED_UP && key != PRESSED_DOWN)
        return false;
    struct pane *pane = &screen->layout.panes[id];
    int *position = screen->log_overflows ? &screen->log_scroll : &pane->scrolled;
    int rows = screen->log_overflows ? screen->log_rows : pane->area.rows - 1;
    int distance = page && rows > 1 ? rows - 1 : 1;
    if (key == PRESSED_UP || key == PRESSED_PAGE_UP)
        *position -= distance;
    else
        *position += distance;
    return true;
}

static void complete(struct debug_screen *screen)
{
    struct line_editor *command = &screen->command;
    struct buffer addition = {0};
    shell_complete(screen->shell, (struct text){buffer_string(&command->text), command->cursor},
                   &addition);
    line_editor_insert(command, buffer_text(&addition));
    if (screen->shell->interpreter.out.size > 0)
        log_answer(screen);
    buffer_free(&addition);
}

static void recall_command(struct debug_screen *screen, bool older)
{
    int distance = screen->recalled + (older ? 1 : -1);
    HistEvent event = {.str = ""};
    for (int i = 0; i < distance; i++) {
        if (history(screen->shell->history, &event, i == 0 ? H_FIRST : H_NEXT) < 0)
            return;
    }
    if (distance >= 0) {
        screen->recalled = distance;
        line_editor_set(&screen->command, text_of(event.str));
    }
}

static void enter_command(struct debug_screen *screen)
{
    struct buffer line = screen->command.text;
    screen->command = (struct line_editor){0};
    shell_remember(screen->shell, buffer_string(&line));
    screen->recalled = 0;
    execute(screen, buffer_text(&line));
    buffer_free(&line);
}

/* With nothing typed, the editing keys are free to drive the program. False for any other key. */
static bool press_idle(struct debug_screen *screen, int key)
{
    if (key == PRESSED_RIGHT || key == PRESSED_LEFT)
        press_shortcut(screen, key == PRESSED_RIGHT ? KEY_STEP : KEY_BACK);
    else if (key == '\t')
        layout_focus_next(&screen->layout);
    else if (key == CONTROL('D'))
        screen->shell->interpreter.quit = true;
    else
        return debug_screen_scroll(screen, screen->layout.focus, key);
    return true;
}

static void cancel(struct debug_screen *screen, bool by_interrupt)
{
    if (by_interrupt && screen->command.text.size == 0)
        buffer_add_string(&screen->shell->interpreter.out,
                          "To leave, type 'quit' or press Ctrl-D.\n");
    log_answer(screen);
    line_editor_set(&screen->command, text_of(""));
    screen->recalled = 0;
    screen->layout.focus = PANE_SOURCE;
}

static void press(struct debug_screen *screen, int key)
{
    if (screen->command.text.size == 0 && press_idle(screen, key))
        return;
    if (key > PRESSED_F0)
        press_shortcut(screen, key - PRESSED_F0);
    else if (key == PRESSED_ENTER)
        enter_command(screen);
    else if (key == '\t')
        complete(screen);
    else if (key == PRESSED_UP || key == CONTROL('P') || key == PRESSED_DOWN || key == CONTROL('N'))
        recall_command(screen, key == PRESSED_UP || key == CONTROL('P'));
    else if (key == PRESSED_ESCAPE)
        cancel(screen, false);
    else if (key == CONTROL('L'))
        canvas_distrust();
    else if (!debug_screen_scroll(screen, screen->layout.focus, key))
        line_editor_press(&screen->command, key);
}

static void converse(struct debug_screen *screen)
{
    const struct front_end *front_end = screen->shell->front_end;
    if (front_end->warnings)
        buffer_add_string(&screen->shell->interpreter.out, front_end->warnings);
    if (front_end->greeting)
        buffer_add_string(&screen->shell->interpreter.out, front_end->greeting);
    buffer_add_string(
        &screen->shell->interpreter.out,
        "Right steps and Left steps back. Up and Down choose a line for a breakpoint.\n"
        "Or type a command, such as 'break main', 'print $t0', 'help' or 'quit'.\n");
    log_answer(screen);
    while (!screen->shell->interpreter.quit && !shell_is_killed()) {
        debug_screen_draw(screen);
        int key = canvas_key(WAIT_FOREVER);
        if (key == PRESSED_HANG_UP)
            return;
        if (key == PRESSED_NOTHING && interrupt_pending())
            cancel(screen, true);
        else
            press(screen, key);
    }
}

const char *debug_screen_run(struct shell *shell)
{
    struct canvas *canvas = canvas_open();
    if (!canvas)
        return "this terminal cannot show the full screen (see TERM)";
    struct debug_screen screen = {debug_screen_callbacks, shell, layout_make()};
    screen.command.most_bytes = MOST_COMMAND_BYTES;
    shell->interpreter.has_screen = true;
    shell->terminal.screen = &screen.screen;
    shell->terminal.pacing.speed = settings_playing_speed(&shell->front_end->target.setup.settings);
    converse(&screen);
    shell->terminal.screen = NULL;
    canvas_close(canvas);
    buffer_free(&screen.command.text);
    buffer_free(&screen.log);
    return NULL;
}
