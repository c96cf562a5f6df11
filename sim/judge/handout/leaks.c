/* A judge or a starter folder can name any file, so the files of a handout are compared with those
 * that must stay out of it. */
#include "judge/handout/parts.h"

/* The next line that has code, without its comment and the space around it; empty after the last.
 */
static struct text next_code(struct text *rest)
{
    while (rest->size > 0) {
        struct text line = text_split(rest, '\n');
        struct text code = text_trim(text_split(&line, '#'));
        if (code.size > 0)
            return code;
    }
    return text_of("");
}

static bool has_same_code(struct text a, struct text b)
{
    for (;;) {
        struct text line = next_code(&a);
        if (!text_equal(line, next_code(&b)))
            return false;
        if (line.size == 0)
            return true;
    }
}

/* The file of the handout that is a copy of `secret`, comments aside; NULL if there is none, or if
 * it is no secret after all. */
static const struct named_file *find_copy(const struct handout_draft *draft, struct text secret)
{
    if (map_get(&draft->open_files, secret) || has_same_code(secret, text_of("")))
        return NULL;
    VEC_EACH(const struct named_file, file, &draft->handout->files) {
        if (!map_get(&draft->open_files, file->bytes) && has_same_code(file->bytes, secret))
            return file;
    }
    return NULL;
}

static bool check_hidden(const struct handout_draft *draft, struct named_file secret)
{
    const struct named_file *copy = find_copy(draft, secret.bytes);
    return !copy ||
           buffer_fail(draft->error, "%s: %s would give away %s, which only hidden tests use",
                       draft->assignment->path, copy->name, secret.name);
}

/* A starter may have some of the reference's files as they are, such as its main program. */
static bool check_reference(const struct handout_draft *draft, struct file_list reference)
{
    const struct named_file *copied = NULL;
    bool has_more = false;
    VEC_EACH(const struct named_file, file, &reference) {
        const struct named_file *copy = find_copy(draft, file->bytes);
        if (copy && text_starts_with(text_of(copy->name), TESTS_FOLDER))
            return buffer_fail(draft->error,
                               "%s: the judge of a visible test would give away %s; hide that test",
                               draft->assignment->path, file->name);
        if (copy)
            copied = copy;
        else
            has_more |= !map_get(&draft->open_files, file->bytes);
    }
    return !copied || has_more ||
           buffer_fail(draft->error,
                       "%s: the starter's %s is the solution; name other files in 'starter'",
                       draft->assignment->path, copied->name);
}

bool handout_check_files(const struct handout_draft *draft)
{
    const struct assignment *assignment = draft->assignment;
    bool ok = true;
    VEC_EACH(const struct file_use, use, &assignment->file_uses)
        ok = ok && check_hidden(draft, use->file);
    VEC_EACH(const struct test_section, section, &assignment->sections) {
        VEC_EACH(const struct named_file, file, &section->recipe->modules)
            ok = ok && check_hidden(draft, *file);
        VEC_EACH(const struct named_file, file, &section->recipe->includes)
            ok = ok && check_hidden(draft, *file);
        VEC_EACH(const struct named_file, file, &section->recipe->runtime)
            ok = ok && check_hidden(draft, *file);
        ok = ok && check_reference(draft, section->recipe->reference);
    }
    return ok;
}
