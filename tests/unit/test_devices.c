/* The settings comment, scaling, and that a run with devices replays and goes back. */
#include "assemble/assemble.h"
#include "dice.h"
#include "session/key_queue.h"
#include "system/devices/devices.h"
#include "system/journal.h"
#include "terminal/devices/paint.h"
#include "terminal/devices/scrollback.h"
#include "unit.h"

static enum read_status read_source(void *source, const char *path, size_t most, struct buffer *out)
{
    (void)path, (void)most;
    buffer_add_string(out, *(const char **)source);
    return READ_OK;
}

static struct program *program_of(const char *source)
{
    struct assemble_options options = assemble_options_native();
    struct diagnostics messages = {0};
    struct program *program = assemble((const char *[]){"prog.asm"}, 1, &options,
                                       &(struct file_reader){&source, read_source}, &messages);
    ck_assert_ptr_nonnull(program);
    diagnostics_free(&messages);
    return program;
}

static const struct {
    const char *comment, *settings;
} comments[] = {
    {"# - Unit width in pixels: 4 (update this as needed)\r\n# - Unit height in pixels: 8\r\n"
     "# - Display width in pixels: 256\r\n# - Display height in pixels: 128\r\n"
     "# - Base Address for Display: 0x10008000 ($gp)\r\n",
     "256x128 4x8 10008000"},
    {"#\tUnit Width: 8\t#\n#\tDisplay Width: 64\t#\n#\tDisplay Height: 32\t#\n",
     "64x32 8x8 10010000"},
    {"# UNIT Width: 4px; Height: 2 px\n# DISPLAY Width: 512px; Height: 64 px\n"
     "# BASE ADDRESS: 0x10000000 (global data)\n",
     "512x64 4x2 10000000"},
    {"# Bitmap display: 128x64, unit size 2, base address $gp\n", "128x64 2x2 10008000"},
    {"# Set the display width and height to 256, and the base address to heap\n",
     "256x256 1x1 10040000"},
    {"# unit width 8\n# display width 64\n# display height 64\n# unit width 2\n",
     "64x64 8x8 10010000"},
    {"# Display 10 numbers, unit 3\n", NULL},
    {"# Display the 3x3 matrix\n", NULL},
    {"nop # display width 64, display height 64, unit 8\n", NULL},
    {"# display width 99999999999, display height 64, unit 8\n", NULL},
};

START_TEST(settings_come_from_comments)
{
    struct program *program = program_of(comments[_i].comment);
    struct bitmap_settings found = {0};
    ck_assert_int_eq(bitmap_settings_complete(&found, program), comments[_i].settings != NULL);
    struct buffer text = {0};
    buffer_printf(&text, "%ux%u %ux%u %x", found.display.width, found.display.height,
                  found.unit.width, found.unit.height, found.base);
    ck_assert_str_eq(text.data,
                     comments[_i].settings ? comments[_i].settings : "512x256 1x1 10010000");
    buffer_free(&text);
    program_free(program);
}

START_TEST(scaling_takes_the_mean_of_an_area)
{
    struct picture from = {0}, to = {0};
    ck_assert(picture_reset(&from, 3, 1));
    from.colours.items[0] = 0x900000;
    from.colours.items[1] = 0x000090;
    ck_assert(picture_scale(&to, &from, 2, 2));
    ck_assert_uint_eq(picture_at(&to, 0, 1), 0x600030);
    ck_assert_uint_eq(picture_at(&to, 1, 0), 0x000030);
    picture_free(&from);
    picture_free(&to);
}

static int palette_error(int index, uint32_t colour)
{
    static const int levels[] = {0, 95, 135, 175, 215, 255};
    int error = 0;
    for (int part = 0, cube = index - 16; part < 3; part++, cube /= 6) {
        int shown = index < 232 ? levels[cube % 6] : 8 + 10 * (index - 232);
        int off = shown - (int)(colour >> 8 * part & 0xff);
        error += off * off;
    }
    return error;
}

START_TEST(no_colour_of_the_palette_is_closer)
{
    struct dice dice = {1};
    for (int i = 0; i < 2000; i++) {
        uint32_t colour = dice_word(&dice) & (i % 2 ? 0xffffff : 0x9f9f9f);
        int chosen = palette_error(paint_palette_index(colour), colour), best = chosen;
        for (int index = 16; index < 256; index++)
            best = palette_error(index, colour) < best ? palette_error(index, colour) : best;
        ck_assert_int_eq(chosen, best);
    }
}

static const struct {
    const char *written, *shown; /* on 3 rows of 4, and then the cursor's row and column */
} consoles[] = {
    {"a\nb\nc\nd", "b|c|d|2,1"},
    {"abcdefghijklm", "efgh|ijkl|m|2,1"},
    {"abcd", "abcd|||1,0"},
    {"abc\rx\b\by", "ybc|||0,1"},
    {"old\033[H\033[2J\033[2;3Hé", "|  é||1,3"},
    {"\033[31ma\033[0m\a\xc2\x9b\033cb", "ab|||0,2"},
    {"abc\r\033[K", "|||0,0"},
    {"\033[99999999999;1Hx", "||x|2,1"},
};

START_TEST(the_console_pane_shows_the_latest_text)
{
    struct scrollback scrollback = {0};
    struct buffer rows[3] = {{0}}, all = {0};
    size_t row, column;
    scrollback_write(&scrollback, text_of(consoles[_i].written));
    scrollback_show(&scrollback, 4, COUNT_OF(rows), rows, &row, &column);
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        buffer_printf(&all, "%s|", buffer_string(&rows[i]));
        buffer_free(&rows[i]);
    }
    buffer_printf(&all, "%zu,%zu", row, column);
    ck_assert_str_eq(all.data, consoles[_i].shown);
    buffer_free(&all);
    scrollback_free(&scrollback);
}

static uint32_t polled(struct key_queue *keys, bool is_free, int64_t now_ms)
{
    uint32_t code;
    return key_queue_poll(keys, is_free, now_ms, &code) ? code : 0;
}

START_TEST(typing_never_makes_a_game_lag)
{
    struct key_queue keys = {0};
    for (int64_t ms = 0; ms < 100; ms += 30)
        key_queue_add(&keys, text_of("a"), true, ms);
    key_queue_add(&keys, text_of("d"), true, 100);
    ck_assert_uint_eq(polled(&keys, true, 100), 'a');
    ck_assert_uint_eq(polled(&keys, false, 101), 0);
    ck_assert_uint_eq(polled(&keys, true, 200), 'd');
    ck_assert_uint_eq(polled(&keys, true, 300), 0);

    key_queue_add(&keys, text_of("was"), true, 1000);
    ck_assert_uint_eq(polled(&keys, false, 3000), 's');
    ck_assert_uint_eq(polled(&keys, true, 3001), 0);
    buffer_free(&keys.waiting);
}

/* Uses every device, and mixes all that they tell it into $s0 and the picture. */
static const char busy_program[] =
    ".data\n.word 1, 2, 3, 4, 5, 6, 7, 8\n.text\n"
    "li $s7, 0xffff0000\nli $t0, 2\nsw $t0, ($s7)\nsb $t0, 0x13($s7)\n"
    "again: addiu $s1, $s1, 1\nsb $s1, 0x12($s7)\nlbu $t0, 0x14($s7)\naddu $s0, $s0, $t0\n"
    "lw $t0, 8($s7)\naddu $s0, $s0, $t0\nsw $s0, 12($s7)\nsb $s0, 0x10($s7)\n"
    "andi $t0, $s1, 63\nbnez $t0, again\nli $a0, 1\nli $v0, 32\nsyscall\n"
    "andi $t0, $s0, 60\nsw $s0, 0x10010000($t0)\nj again\n"
    ".ktext 0x80000180\nmfc0 $k0, $13\nmtc0 $zero, $13\nlw $k1, 4($s7)\naddu $s0, $s0, $k1\n"
    "xor $s0, $s0, $k0\nsll $k0, $s0, 3\naddu $s0, $s0, $k0\neret\n";

enum {
    MOMENTS = 40,
    MOST_STEPS_BETWEEN = 3000,
};

/* Presses keys at random, and is now and then interrupted. */
struct player {
    struct host host;
    struct dice dice;
    bool interrupted;
    int keys, interruptions;
};

static enum stop play(struct host *self, const struct request *request, struct reply *reply)
{
    struct player *player = (struct player *)self;
    if (request->kind == HOST_TICK) {
        bool interrupted = player->interrupted;
        player->interrupted = false;
        return interrupted ? STOP_INTERRUPTED : STOP_NONE;
    }
    if (request->kind == HOST_POLL_KEY && dice_below(&player->dice, 4) == 0) {
        player->interruptions += player->interrupted = true;
        return STOP_INTERRUPTED;
    }
    if (request->kind == HOST_POLL_KEY && dice_below(&player->dice, 2) == 0) {
        buffer_add_char(&reply->bytes, "0369cf x"[dice_below(&player->dice, 8)]);
        player->keys++;
    }
    return STOP_NONE;
}

/* Runs to `step`, and describes all that can be seen there. */
static char *look_at(struct process *process, uint64_t step)
{
    enum stop stop;
    while ((stop = process_run(process, step)) == STOP_INTERRUPTED)
        continue;
    ck_assert_int_eq(stop, STOP_STEP_LIMIT);
    const struct machine *machine = process->machine;
    const struct lab_view *lab = &process->devices->state.lab;
    struct buffer seen = {0};
    struct picture picture = {0};
    uint32_t registers[6];
    ck_assert(bitmap_read(process->devices->bitmap, &picture));
    ck_assert(machine_peek(machine, 0xffff0000, registers, sizeof registers));
    buffer_printf(&seen, "%x %x %d %d %u", machine->now.pc, machine->reg[16], lab->key, lab->right,
                  (unsigned)process->state.talk.requests);
    for (size_t i = 0; i < COUNT_OF(registers); i++)
        buffer_printf(&seen, " %x", registers[i]);
    VEC_EACH(const uint32_t, colour, &picture.colours)
        buffer_printf(&seen, " %x", *colour);
    picture_free(&picture);
    return seen.data;
}

static void assert_looks_the_same(struct process *process, uint64_t step, const char *expected)
{
    char *seen = look_at(process, step);
    ck_assert_str_eq(seen, expected);
    free(seen);
}

START_TEST(a_run_replays_and_goes_back)
{
    struct dice dice = {(uint64_t)_i};
    struct program *program = program_of(busy_program);
    struct player player = {{play}, {dice_word(&dice)}};
    struct journal journal = journal_make(&player.host, SIZE_MAX);
    struct process_options options = process_options_native();
    options.devices = (struct device_options){.has_bitmap = true,
                                              .bitmap = {{4, 4}, {1, 1}, 0x10010000},
                                              .mmio = true,
                                              .keys = text_of("1<7ms>2 <3ms>e"),
                                              .host_keys = true};
    struct process *process = process_new(program, &options, &journal.host);
    uint64_t steps[MOMENTS];
    char *seen[MOMENTS];
    struct snapshot *snapshots[MOMENTS];
    for (int i = 0; i < MOMENTS; i++) {
        steps[i] = process->machine->now.steps + 1 + dice_below(&dice, MOST_STEPS_BETWEEN);
        seen[i] = look_at(process, steps[i]);
        snapshots[i] = machine_save(process->machine);
    }
    ck_assert(player.keys > 0 && player.interruptions > 0);
    journal.sealed = true;

    struct process *again = process_new(program, &options, &journal.host);
    assert_looks_the_same(again, steps[MOMENTS - 1], seen[MOMENTS - 1]);
    process_free(again);
    for (int i = 0; i < MOMENTS; i++) {
        uint32_t to = dice_below(&dice, MOMENTS), from = dice_below(&dice, to + 1);
        ck_assert(machine_restore(process->machine, snapshots[from]));
        assert_looks_the_same(process, steps[to], seen[to]);
    }

    for (int i = 0; i < MOMENTS; i++) {
        machine_discard(process->machine, snapshots[i]);
        free(seen[i]);
    }
    process_free(process);
    journal_free(&journal);
    program_free(program);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, settings_come_from_comments, 0, COUNT_OF(comments));
    tcase_add_test(tests, scaling_takes_the_mean_of_an_area);
    tcase_add_test(tests, no_colour_of_the_palette_is_closer);
    tcase_add_loop_test(tests, the_console_pane_shows_the_latest_text, 0, COUNT_OF(consoles));
    tcase_add_test(tests, typing_never_makes_a_game_lag);
    tcase_add_loop_test(tests, a_run_replays_and_goes_back, 0, 10);
}
