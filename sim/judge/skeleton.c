#include "judge/skeleton.h"

#include "judge/submission/build.h"

enum {
    /* Under one label. */
    USUAL_DATA_BYTES = 256,
    MOST_DATA_BYTES = 1 << 20,
};

/* In basic instructions, with delay slots filled, so that it suits any options. */
#define EXIT_CODE "        addiu   $v0, $zero, 10\n        syscall\n"
#define RETURN_CODE "        jr      $ra\n        nop\n"

/* The source of the program, as it gains the labels that a section needs. */
struct skeleton {
    const struct program *bare; /* of the teacher's files, with no labels of the student's */
    struct buffer entries, functions, data;
    struct map names; /* of those labels */
};

/* Whether the label is the student's to define, and has not been yet. */
static bool needs(struct skeleton *skeleton, struct text name)
{
    if (name.size == 0 || map_get(&skeleton->names, name) ||
        program_find_symbol(skeleton->bare, name))
        return false;
    return map_put(&skeleton->names, name, skeleton);
}

static void add_code(struct skeleton *skeleton, struct buffer *out, struct text name,
                     const char *code)
{
    if (needs(skeleton, name))
        buffer_printf(out, "\n        .globl  %.*s\n%.*s:\n%s", TEXT_ARG(name), TEXT_ARG(name),
                      code);
}

static void add_function(struct skeleton *skeleton, struct text name)
{
    add_code(skeleton, &skeleton->functions, name, RETURN_CODE);
}

static void add_data_label(struct skeleton *skeleton, struct text name, size_t size)
{
    if (needs(skeleton, name))
        buffer_printf(&skeleton->data, "        .align  3\n%.*s:\n        .space  %zu\n",
                      TEXT_ARG(name), size);
}

/* Whether the instruction around `label` loads, stores or takes an address, as opposed to jumping.
 */
static bool is_used_as_data(const struct program *program, struct span label)
{
    VEC_EACH(const struct statement, statement, &program->statements) {
        if (statement->span.file == label.file && statement->span.line == label.line)
            return strchr("ls", statement->mnemonic[0]) != NULL;
    }
    return false;
}

/* The most bytes that any test reaches from a label. */
static size_t room_for(const struct assignment *assignment, const char *label)
{
    size_t room = 0;
    VEC_EACH(struct test *const, test, &assignment->all_tests) {
        VEC_EACH(struct binding *const, each, &(*test)->bindings) {
            const struct binding *binding = *each;
            const struct test_value *value = &binding->value;
            if (binding->by_address && value->form == FORM_POINTER)
                value = &value->target->contents;
            size_t end = binding->place.offset + value->size;
            if (binding->place.label && strcmp(binding->place.label, label) == 0 && end > room &&
                end <= MOST_DATA_BYTES)
                room = end;
        }
    }
    return room;
}

static void add_labels_of(struct skeleton *skeleton, const struct assignment *assignment,
                          const struct test *test)
{
    VEC_EACH(const struct test_call, call, &test->calls)
        add_function(skeleton, text_of(call->function));
    VEC_EACH(struct binding *const, binding, &test->bindings) {
        const char *label = (*binding)->place.label;
        if (label && !map_get(&skeleton->names, text_of(label)))
            add_data_label(skeleton, text_of(label), room_for(assignment, label) + 1);
    }
    VEC_EACH(const char *const, label, &test->labels)
        add_function(skeleton, text_of(*label));
}

/* `bare` is the build of a program with no labels, whose errors name those that modules need. */
static struct text write_source(const struct assignment *assignment, const struct build *bare,
                                struct pool *pool)
{
    struct skeleton skeleton = {bare->program};
    const char *entry = bare->recipe->settings.entry;
    VEC_EACH(struct test *const, test, &assignment->all_tests) {
        if ((*test)->section->recipe == bare->recipe)
            add_labels_of(&skeleton, assignment, *test);
    }
    add_code(&skeleton, &skeleton.entries, text_of(entry ? entry : "main"), "");
    VEC_EACH(struct diagnostic *const, message, &bare->messages.list) {
        struct span label = (*message)->span;
        if ((*message)->code != CODE_UNDEFINED_LABEL)
            continue;
        if (is_used_as_data(bare->program, label))
            add_data_label(&skeleton, span_text(label), USUAL_DATA_BYTES);
        else
            add_function(&skeleton, span_text(label));
    }
    const char *source =
        pool_printf(pool, "%s%s        .text\n%s" EXIT_CODE "%s",
                    skeleton.data.size > 0 ? "        .data\n" : "", buffer_string(&skeleton.data),
                    buffer_string(&skeleton.entries), buffer_string(&skeleton.functions));
    buffer_free(&skeleton.entries);
    buffer_free(&skeleton.functions);
    buffer_free(&skeleton.data);
    map_free(&skeleton.names);
    return text_of(source);
}

/* The name under which the recipe will assemble a submission of one file. */
static const char *file_name_for(const struct recipe *recipe)
{
    if (recipe->main_file && !recipe_supplies(recipe, recipe->main_file))
        return recipe->main_file;
    VEC_EACH(const char *const, name, &recipe->sources) {
        if (!recipe_supplies(recipe, *name))
            return *name;
    }
    return "program.asm";
}

struct named_file skeleton_make(const struct assignment *assignment, const struct recipe *recipe,
                                struct pool *pool)
{
    struct submission submission = {0};
    struct handed_file file = {file_name_for(recipe), .bytes = text_of(EXIT_CODE), .source = true};
    pool->failed |= !VEC_PUSH(&submission.files, file);
    struct build bare = build_make(assignment, recipe, &submission);
    struct text source = bare.program ? write_source(assignment, &bare, pool) : file.bytes;
    build_free(&bare);
    submission_free(&submission);
    return (struct named_file){file.path, source};
}
