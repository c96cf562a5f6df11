/* Pixels and arrays are both only words. What tells a picture apart is that it lies in memory which
 * the program never asked for, or in a buffer made for the display, and that much of it is one
 * colour. */
#include "analysis/explain/unseen_picture.h"

#include "support/bytes.h"
#include "system/devices/devices.h"

#include <ctype.h>
#include <stdio.h>

enum {
    DISPLAY_BYTES = 512 * 256 * 4, /* with MARS's default settings */
    LEAST_BUFFER_BYTES = 32 * 32 * 4,
    LEAST_PIXELS = 32,
    LEAST_SHARE = 16, /* the main colour is one in this many of the words that are not 0 */
    COLOUR_DIGITS = 6,

    LEAST_GUESSED_SIDE = 16, /* in units */
    USUAL_UNIT = 8,
    USUAL_SIDE = 512,
};

/* The words from `first` up to `end`. */
struct area {
    uint32_t first, end;
};

/* Of the words of an area that are not 0. */
struct survey {
    uint32_t first, last; /* addresses */
    uint32_t filled;      /* their count */

    /* The commonest, as nearly as one pass can tell: a word takes over when a run of it is longer
     * than the count so far. */
    uint32_t colour, pixels;
    uint32_t previous, run;
};

static uint32_t word_at(const struct machine *machine, uint32_t address)
{
    if (!memory_page(&machine->memory, address))
        return 0;
    return bytes_get(memory_page_bytes(&machine->memory, address) + address % PAGE_BYTES, 4);
}

static void count_word(struct survey *survey, uint32_t address, uint32_t word)
{
    if (survey->filled++ == 0)
        survey->first = address;
    survey->last = address;
    if (word != survey->previous)
        survey->run = 0;
    survey->previous = word;
    survey->run++;
    if (word == survey->colour) {
        survey->pixels++;
    } else if (survey->run > survey->pixels) {
        survey->colour = word;
        survey->pixels = survey->run;
    }
}

static struct survey survey_area(const struct machine *machine, struct area area)
{
    struct survey survey = {0};
    for (uint32_t address = area.first; address < area.end;) {
        const struct page *page = memory_page(&machine->memory, address);
        const uint8_t *bytes = memory_page_bytes(&machine->memory, address);
        uint32_t next_page = (address | (PAGE_BYTES - 1)) + 1;
        for (; page && address < next_page && address < area.end; address += 4) {
            uint32_t word = bytes_get(bytes + address % PAGE_BYTES, 4);
            if (word != 0)
                count_word(&survey, address, word);
        }
        address = next_page;
    }
    return survey;
}

static bool has_hex_colour(struct text line, uint32_t colour)
{
    for (size_t i = 0; i + 2 < line.size; i++) {
        if (line.data[i] != '0' || ascii_lower(line.data[i + 1]) != 'x')
            continue;
        char digits[9] = "";
        size_t count = 0;
        for (i += 2; i < line.size && count < 8 && isxdigit((unsigned char)line.data[i]); i++)
            digits[count++] = line.data[i];
        if (count >= COLOUR_DIGITS && strtoul(digits, NULL, 16) == colour)
            return true;
    }
    return false;
}

/* Whether the source spells `word` as colours are spelled, such as 0x00ff00 or 0xff1e90ff. */
static bool is_written_as_colour(const struct program *program, uint32_t word)
{
    if ((word >> 24 != 0 && word >> 24 != 0xff) || word == UINT32_MAX || word < 0x10)
        return false;
    VEC_EACH(const struct source_file *const, file, &program->files) {
        for (uint32_t number = 1; number <= (*file)->line_count; number++) {
            if (has_hex_colour(source_line(*file, number), word))
                return true;
        }
    }
    return false;
}

static bool has_full_channel(uint32_t word)
{
    return word >> 24 == 0 &&
           (word >> 16 == 0xff || (word >> 8 & 0xff) == 0xff || (word & 0xff) == 0xff);
}

static bool is_colour(const struct program *program, uint32_t word)
{
    return has_full_channel(word) || is_written_as_colour(program, word);
}

static bool is_mostly_one_word(struct survey survey, uint32_t least_pixels)
{
    return survey.pixels >= least_pixels && survey.pixels >= survey.filled / LEAST_SHARE;
}

static bool is_named_for_display(const struct symbol *label)
{
    static const char *const words[] = {"bitmap", "canvas", "display", "frame", "pixel", "screen"};
    char name[64] = "";
    for (size_t i = 0; label && label->name[i] && i + 1 < sizeof name; i++)
        name[i] = ascii_lower(label->name[i]);
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (strstr(name, words[i]))
            return true;
    }
    return false;
}

/* Careful programs keep the display clear of their data with a buffer that comes first. Its
 * name, its size and the colour in it are three signs, of which it must show two. */
static bool has_drawn_in_buffer(const struct machine *machine)
{
    const struct program *program = machine->program;
    uint32_t base = program->map.data_base;
    const struct datum *buffer = program_datum_at(program, base);
    if (!buffer || buffer->size < LEAST_BUFFER_BYTES)
        return false;
    bool named = is_named_for_display(program_symbol_before(program, base));
    if (!named && buffer->size != DISPLAY_BYTES)
        return false;
    uint32_t size = buffer->size < DISPLAY_BYTES ? buffer->size & ~3U : DISPLAY_BYTES;
    struct survey survey = survey_area(machine, (struct area){base, base + size});
    if (named && size == DISPLAY_BYTES)
        return survey.filled >= LEAST_PIXELS;
    return is_mostly_one_word(survey, LEAST_PIXELS) && is_colour(program, survey.colour);
}

/* Whether the words stop exactly where the default display does, which shows even a gradient. */
static bool ends_with_display(const struct memory_map *map, struct survey survey)
{
    return survey.filled >= DISPLAY_BYTES / 4 / 2 &&
           survey.last == map->data_base + DISPLAY_BYTES - 4;
}

/* The first pixel in `area`, which the program has not asked for; 0 if it holds no picture. */
static uint32_t find_stray_picture(const struct process *process, struct area area)
{
    const struct machine *machine = process->machine;
    struct survey survey = survey_area(machine, area);
    bool is_game = process->devices && devices_listening(process->devices);
    if (is_mostly_one_word(survey, is_game ? 1 : LEAST_PIXELS) &&
        is_colour(machine->program, survey.colour))
        return survey.first;
    return ends_with_display(&machine->program->map, survey) ? survey.first : 0;
}

/* The word after all that the program declares in its data region. */
static uint32_t end_of_data(const struct program *program)
{
    uint32_t end = program->map.data_base;
    VEC_EACH(const struct datum, datum, &program->data) {
        if (range_has(program->map.regions[REGION_DATA], datum->address) && datum->address >= end)
            end = datum->address + datum->size;
    }
    return (end + 3) & ~3U;
}

/* The first pixel outside the program's data and the heap that it has taken, or 0. */
static uint32_t find_stray_pixel(const struct process *process)
{
    const struct program *program = process->machine->program;
    const struct memory_map *map = &program->map;
    uint32_t first = find_stray_picture(process, (struct area){map->extern_base, map->data_base});
    if (first != 0 && !program_datum_at(program, first))
        return first;
    struct area rest = {end_of_data(program), map->heap_base + DISPLAY_BYTES};
    if (process->state.heap_end > map->heap_base)
        rest.end = map->heap_base;
    return find_stray_picture(process, rest);
}

/* The one of MARS's base addresses that comes last before `pixel`. */
static struct bitmap_base base_before(uint32_t pixel)
{
    size_t index = BITMAP_BASE_COUNT - 1;
    while (index > 0 && bitmap_base_at(index).address > pixel)
        index--;
    return bitmap_base_at(index);
}

static void note_overwritten_data(struct diagnostics *all, struct diagnostic *hint,
                                  const struct machine *machine)
{
    const struct program *program = machine->program;
    uint32_t base = program->map.data_base, assembled, word = word_at(machine, base);
    if (!program_word_at(program, base, &assembled) || word == assembled ||
        word != word_at(machine, end_of_data(program)))
        return;
    const struct datum *datum = program_datum_at(program, base);
    diagnostics_remark(all, hint, REMARK_NOTE, datum ? datum->span : NOWHERE,
                       "the pixels have overwritten the program's data, which starts here");
    diagnostics_remark(all, hint, REMARK_HELP, NOWHERE,
                       "to keep the two apart, start .data with .space 0x%x", DISPLAY_BYTES);
}

/* The first pixel of what seems to be a picture, or 0. */
static uint32_t find_first_pixel(const struct process *process)
{
    const struct program *program = process->machine->program;
    if (program->compiled || program->map.compact)
        return 0;
    if (has_drawn_in_buffer(process->machine))
        return program->map.data_base;
    return find_stray_pixel(process);
}

bool explain_unseen_picture(struct diagnostics *all, const struct process *process)
{
    const struct program *program = process->machine->program;
    if (process->devices && process->devices->bitmap)
        return false;
    uint32_t pixel = find_first_pixel(process);
    /* With settings in a comment it shows on a terminal, so it is being run unseen on purpose. */
    if (pixel == 0 || bitmap_settings_complete(&(struct bitmap_settings){0}, program))
        return false;

    struct bitmap_base base = base_before(pixel);
    char option[32] = "";
    if (base.address != program->map.data_base)
        snprintf(option, sizeof option, " --bitmap-base %s", base.name);
    struct diagnostic *hint =
        diagnostics_add(all, SEVERITY_NOTE, CODE_NO_DISPLAY, NOWHERE,
                        "this program seems to be drawing, but no Bitmap Display is connected");
    diagnostics_remark(all, hint, REMARK_HELP, NOWHERE,
                       "connect one with --bitmap 512x256%s, and --bitmap-unit if a word is "
                       "more than a pixel; --screenshot FILE.png saves the picture",
                       option);
    note_overwritten_data(all, hint, process->machine);
    return true;
}

/* Guessing the display's settings */

/* Where a picture that starts at `base` must end, so as not to take in the program's variables. */
static uint32_t end_of_picture(const struct machine *machine, uint32_t base)
{
    const struct program *program = machine->program;
    uint32_t data = program->map.data_base;
    if (base == data && has_drawn_in_buffer(machine))
        return base + (program_datum_at(program, base)->size & ~3U);
    uint32_t assembled = 0;
    program_word_at(program, data, &assembled);
    bool spills = word_at(machine, data - 4) != 0 && word_at(machine, data) != assembled;
    if (base < data && !spills)
        return data;
    return base + 2 * DISPLAY_BYTES;
}

/* How many of `count` words differ from the one below, if each row has `columns` of them. Shapes
 * are solid, so the true width has the fewest. The last row is compared with the first. */
static uint32_t count_edges(const struct machine *machine, uint32_t base, uint32_t count,
                            uint32_t columns)
{
    uint32_t edges = 0;
    for (uint32_t i = 0; i < count; i++)
        edges +=
            word_at(machine, base + 4 * i) != word_at(machine, base + (i + columns) % count * 4);
    return edges;
}

/* Every size in MARS's menus is a power of two. */
static struct extent guess_grid(const struct machine *machine, uint32_t base)
{
    struct survey survey = survey_area(machine, (struct area){base, end_of_picture(machine, base)});
    uint32_t count = LEAST_GUESSED_SIDE * LEAST_GUESSED_SIDE;
    while (count < 2 * DISPLAY_BYTES / 4 && base + 4 * count <= survey.last)
        count *= 2;
    uint32_t squarest = LEAST_GUESSED_SIDE;
    while (squarest * squarest < count)
        squarest *= 2;

    const uint32_t widths[] = {squarest, squarest * 2, squarest / 2};
    uint32_t best = squarest, fewest = UINT32_MAX;
    for (size_t i = 0; i < COUNT_OF(widths); i++) {
        uint32_t edges = count_edges(machine, base, count, widths[i]);
        if (edges < fewest) {
            fewest = edges;
            best = widths[i];
        }
    }
    return (struct extent){best, count / best};
}

bool unseen_picture_guess(const struct process *process, struct bitmap_settings *settings)
{
    uint32_t pixel = find_first_pixel(process);
    if (pixel == 0)
        return false;
    uint32_t base = base_before(pixel).address;
    struct extent grid = guess_grid(process->machine, base);
    uint32_t unit = USUAL_UNIT;
    while (unit > 1 && (grid.width * unit > USUAL_SIDE || grid.height * unit > USUAL_SIDE))
        unit /= 2;
    *settings =
        (struct bitmap_settings){{grid.width * unit, grid.height * unit}, {unit, unit}, base, true};
    return true;
}
