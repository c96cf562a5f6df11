#include "judge/handout/parts.h"

#include "judge/parsing/yaml_writing.h"

static const char introduction[] =
    "# The tests that you can run yourself. Open this folder in phobos.html or in VS Code, or run\n"
    "# 'phobos test' in it. Grading uses the teacher's copy, so changes here do not count.\n";

static void write_assignment(struct handout_draft *draft)
{
    struct handout *handout = draft->handout;
    draft->pool->failed |= !VEC_PUSH(&handout->files, (struct named_file){ASSIGNMENT_FILE});
    const struct yaml_node *outline = handout_outline(draft);
    if (draft->pool->failed || draft->error->size > 0)
        return;
    struct buffer text = {0};
    buffer_add_string(&text, introduction);
    yaml_tree_write(&text, outline);
    handout->files.items[0].bytes = pool_take(draft->pool, &text);
}

static void note_commands(struct handout *handout, const struct assignment *visible)
{
    size_t count = visible->skipped_count;
    if (count > 0)
        buffer_printf(
            &handout->notices,
            "The judge of %zu test%s is a command. Students can run it only with 'phobos test "
            "--allow-commands', and not in an editor. Try that yourself in the handout.\n",
            count, text_plural(count));
}

bool handout_make(struct handout *handout, const struct assignment *assignment,
                  struct buffer *error)
{
    if (assignment->hidden_count == assignment->test_count)
        return buffer_fail(error, "%s: every test is hidden, so there is none to hand out",
                           assignment->path);
    struct handout_draft draft = {handout, assignment, &handout->pool, error};
    VEC_EACH(struct file_use, use, &assignment->file_uses)
        handout->pool.failed |= !map_put(&draft.file_uses, key_of_node(&use->node), use);
    write_assignment(&draft);
    struct assignment *visible =
        handout->pool.failed || error->size > 0 ? NULL : handout_load(&draft);
    bool ok = visible != NULL;
    if (visible) {
        note_commands(handout, visible);
        handout_add_starter(&draft, visible);
        ok = error->size == 0 && handout_check_files(&draft) && handout_try(&draft, visible);
    }
    assignment_free(visible);
    map_free(&draft.paths);
    map_free(&draft.open_files);
    map_free(&draft.file_uses);
    error->failed |= handout->pool.failed;
    return ok && !error->failed;
}

void handout_free(struct handout *handout)
{
    VEC_FREE(&handout->files);
    buffer_free(&handout->notices);
    pool_free(&handout->pool);
}
