#include "judge/verdict/test_state.h"

#include "judge/run/junk.h"
#include "judge/values/value_difference.h"
#include "judge/values/value_reading.h"
#include "judge/values/value_text.h"
#include "judge/verdict/detail.h"

#include <inttypes.h>

/* Whether the rest of a register only extends the `size` bytes that are looked at. */
static bool is_extended(uint32_t word, size_t size)
{
    return size >= sizeof word || word >> (8 * size) == 0 || ~word >> (8 * size - 1) == 0;
}

static bool refuse_address(const struct test_place *place, uint32_t address,
                           struct test_outcome *outcome)
{
    return test_outcome_set(outcome, VERDICT_WRONG_ANSWER,
                            "%s is 0x%08" PRIx32 ", which is no address of data", place->name,
                            address);
}

/* Reads the place of `check` as `guide`, which is its value or one of its choices. False, with the
 * outcome set, if that cannot be done. */
static bool read_place(const struct test_run *run, const struct binding *check,
                       const struct test_value *guide, struct value_reading *reading,
                       struct test_value *found, struct test_outcome *outcome)
{
    const struct machine *machine = reading->machine;
    const struct test_place *place = &check->place;
    size_t size = guide->type->size;
    uint32_t words[2] = {0}, address = 0;
    if (place->kind == TEST_PLACE_REGISTER) {
        memcpy(words, &machine->reg[place->reg], sizeof words);
        if (!is_extended(words[0], size))
            return test_outcome_set(outcome, VERDICT_WRONG_ANSWER,
                                    "%s is 0x%08" PRIx32 ", which does not fit in a %s",
                                    place->name, words[0], size == 1 ? "byte" : "half");
    } else if (!test_run_locate(run, place, &address, outcome)) {
        return false;
    } else if (check->by_address) {
        words[0] = address;
    } else if (!machine_peek(machine, address, words, size)) {
        return refuse_address(place, address, outcome);
    }
    value_read(reading, guide, words, found);
    if (reading->pool->failed)
        return test_outcome_set(outcome, VERDICT_INTERNAL_ERROR, "out of memory");
    bool may_be_null = guide->type->kind == DATA_POINTER && guide->type->of->kind == DATA_RECORD &&
                       place->kind == TEST_PLACE_REGISTER;
    if (guide->form != FORM_POINTER || found->form == FORM_POINTER ||
        (words[0] == 0 && (may_be_null || !check->by_address)))
        return true;
    refuse_address(place, words[0], outcome);
    if (!reading->learning) {
        buffer_add_string(&outcome->summary, "; it should lead to ");
        value_add_brief(&outcome->summary, &check->value, 0);
    }
    return false;
}

bool test_state_learn(const struct test_run *run, struct binding *check, struct pool *pool,
                      struct test_outcome *outcome)
{
    struct value_reading reading = {run->process->machine, pool, .learning = true};
    struct test_value found;
    if (!read_place(run, check, &check->value, &reading, &found, outcome))
        return false;
    if (reading.problem)
        return test_outcome_set(outcome, VERDICT_WRONG_ANSWER, "%s cannot be taken from it: %s",
                                check->place.name, reading.problem);
    check->value = found;
    return true;
}

/* Saying what differs */

static bool is_junk(const void *run, const struct test_value *found)
{
    uint32_t word;
    if (found->form != FORM_BYTES || found->bytes.size < sizeof word)
        return false;
    memcpy(&word, found->bytes.data, sizeof word);
    return junk_is_of_registers(run, word) || junk_has_word(run, word);
}

/* Where an address is expected, another is shown in hexadecimal. */
static void add_found(struct buffer *out, const struct test_run *run,
                      const struct test_value *found, const struct test_value *wanted, size_t focus)
{
    if (wanted->form == FORM_RANGE && is_junk(run, found)) {
        buffer_add_string(out, "junk");
        return;
    }
    bool is_address =
        (wanted->form == FORM_NAMED && wanted->size == 4) || wanted->form == FORM_LABEL;
    uint32_t word = 0;
    if (is_address && found->form == FORM_POINTER)
        word = found->target->address;
    else if (is_address)
        memcpy(&word, found->bytes.data, sizeof word);
    if (is_address && !data_is_real(found->type) &&
        memory_map_region(&run->build->program->map, word) != REGION_NONE && word > 0)
        buffer_printf(out, "0x%08" PRIx32, word);
    else
        value_add_brief(out, found, focus);
}

static void add_wanted(struct buffer *out, const struct test_run *run,
                       const struct test_value *wanted, size_t focus)
{
    value_add_brief(out, wanted, focus);
    if ((wanted->form != FORM_NAMED && wanted->form != FORM_LABEL) || data_is_real(wanted->type))
        return;
    uint32_t word = test_run_resolve(run, wanted);
    if (word > 0 && memory_map_region(&run->build->program->map, word) != REGION_NONE)
        buffer_printf(out, " (0x%08" PRIx32 ")", word);
    else
        buffer_printf(out, " (%" PRId32 ")", (int32_t)word);
}

static void note_junk(const struct test_run *run, const struct test_value *found,
                      struct test_notes *notes)
{
    uint32_t word;
    if (found->form != FORM_BYTES || found->bytes.size != sizeof word)
        return;
    memcpy(&word, found->bytes.data, sizeof word);
    if (junk_has_word(run, word))
        test_notes_say(notes,
                       "That is junk, which new memory holds in this test until it is written.");
}

static bool is_null(const struct test_value *value)
{
    return value->type->kind == DATA_POINTER && value->form == FORM_BYTES &&
           test_value_address(value) == 0;
}

/* Appends how a part is wrong, as the rest of a sentence whose subject it is. */
static void add_fault(struct buffer *out, const struct test_run *run,
                      const struct value_difference *difference)
{
    const struct test_value *wanted = difference->wanted, *found = difference->found;
    bool leads_back = found->form == FORM_POINTER && found->target->match;
    if (leads_back && is_null(wanted)) {
        buffer_printf(out, "should be null, but leads back to an earlier %s",
                      found->type->of->name);
    } else if (found->form == FORM_POINTER && is_null(wanted)) {
        buffer_add_string(out, "should be null, but leads on to ");
        value_add_brief(out, found, 0);
    } else if (difference->in_identity && leads_back) {
        buffer_printf(out, "leads to the wrong %s", found->type->of->name);
    } else if (difference->in_identity) {
        buffer_printf(out, "should lead back to an earlier %s, but leads to another",
                      found->type->of->name);
    } else {
        buffer_add_string(out, "is ");
        if (is_null(found))
            buffer_add_string(out, "null");
        else
            add_found(out, run, found, wanted, difference->index);
        buffer_add_string(out, ", not ");
        if (is_null(wanted))
            buffer_add_string(out, "null");
        else
            add_wanted(out, run, wanted, difference->index);
    }
}

/* Appends the end of a sentence that says where two values differ. */
static void add_place(struct buffer *out, const struct test_run *run,
                      const struct value_difference *difference)
{
    struct text path = buffer_text(&difference->path);
    if (text_starts_with(path, "->"))
        path = text_from(path, strlen("->"));
    buffer_printf(out, "at %.*s, which ", TEXT_ARG(path));
    add_fault(out, run, difference);
}

/* Large values are cut short, and may then look the same. */
static bool report_difference(const struct test_run *run, const struct binding *check,
                              const struct test_value *found,
                              const struct value_difference *difference,
                              struct test_outcome *outcome)
{
    const struct test_place *place = &check->place;
    bool is_inside = difference->path.size > 0, is_choice = check->value.form == FORM_CHOICE;
    size_t focus = is_inside ? 0 : difference->index;
    struct buffer got = {0}, wanted = {0}, where = {0};
    add_found(&got, run, found, &check->value, focus);
    add_wanted(&wanted, run, &check->value, focus);
    if (is_inside)
        add_place(&where, run, difference);
    if (is_inside && text_equal(buffer_text(&got), buffer_text(&wanted))) {
        test_outcome_set(outcome, VERDICT_WRONG_ANSWER, "%s is wrong %s", place->name,
                         buffer_string(&where));
    } else {
        bool is_given = place->kind == TEST_PLACE_ARGUMENT || place->kind == TEST_PLACE_NAMED;
        test_outcome_set(outcome, VERDICT_WRONG_ANSWER, "%s %s %s, not %s", place->name,
                         is_given ? "ends as" : "is", buffer_string(&got), buffer_string(&wanted));
        if (is_inside && !is_choice)
            test_notes_say(&outcome->notes, "They first differ %s.", buffer_string(&where));
        else if (!is_choice && data_is_flat(difference->wanted->type))
            test_notes_say(&outcome->notes, "They first differ at index %zu.", difference->index);
    }
    note_junk(run, difference->found, &outcome->notes);
    buffer_free(&got);
    buffer_free(&wanted);
    buffer_free(&where);
    return false;
}

/* Checking */

static uint32_t resolve(const void *run, const struct test_value *value)
{
    return test_run_resolve(run, value);
}

/* `wanted` is the value of `check`, or one of its choices. */
static bool check_as(const struct test_run *run, const struct binding *check,
                     const struct test_value *wanted, struct test_outcome *outcome)
{
    struct pool pool = {0};
    struct value_reading reading = {run->process->machine, &pool};
    struct test_value found;
    bool same = read_place(run, check, wanted, &reading, &found, outcome);
    if (same) {
        const struct value_comparison comparison = {&run->test->settings.comparison, resolve,
                                                    is_junk, run};
        struct value_difference difference = value_compare(&comparison, wanted, &found);
        if (difference.path.failed)
            same = test_outcome_set(outcome, VERDICT_INTERNAL_ERROR, "out of memory");
        else if (difference.wanted)
            same = report_difference(run, check, &found, &difference, outcome);
        buffer_free(&difference.path);
    }
    pool_free(&pool);
    return same;
}

/* If no choice fits, the first says what is there. */
static bool check_one(const struct test_run *run, const struct binding *check,
                      struct test_outcome *outcome)
{
    if (check->value.form != FORM_CHOICE)
        return check_as(run, check, &check->value, outcome);
    VEC_EACH(const struct test_value, choice, &check->value.parts) {
        struct test_outcome unheard = {0};
        bool fits = check_as(run, check, choice, &unheard);
        test_outcome_free(&unheard);
        if (fits)
            return true;
    }
    return check_as(run, check, check->value.parts.items, outcome);
}

/* Where a pointer was set says little about what is wrong with the nodes. */
static void explain_register(const struct test_run *run, const struct binding *check,
                             struct test_notes *notes)
{
    enum reg reg = check->place.reg;
    if (junk_is_in(run, reg, run->process->machine->reg[reg]))
        test_notes_say(notes, "%s was never set.", reg_name(reg));
    else if (!check->by_address)
        detail_of_result(notes, run, reg);
}

bool test_state_check(const struct test_run *run, struct bindings checks,
                      struct test_outcome *outcome)
{
    VEC_EACH(const struct binding, check, &checks) {
        if (check_one(run, check, outcome))
            continue;
        if (check->place.kind == TEST_PLACE_REGISTER)
            explain_register(run, check, &outcome->notes);
        return false;
    }
    return true;
}
