/* Trying a handout before anyone gets it. */
#include "judge/handout/parts.h"

#include "judge/selftest/workspace.h"
#include "judge/submission/includes.h"

struct assignment *handout_load(const struct handout_draft *draft)
{
    struct file_list files = {draft->handout->files.items, draft->handout->files.count};
    const struct file_reader reader = {&files, includes_read, reader_list_nothing};
    const struct grading_system system = {.self_test = true};
    struct buffer cause = {0};
    struct assignment *visible = assignment_load(ASSIGNMENT_FILE, &reader, &system, &cause);
    if (!visible)
        buffer_fail(draft->error, "%s: its handout could not be read: %s", draft->assignment->path,
                    buffer_string(&cause));
    buffer_free(&cause);
    return visible;
}

static struct graded grade_files(const struct assignment *assignment, struct file_list files,
                                 struct pool *pool)
{
    struct submission submission = {0};
    struct review unheard = {0};
    VEC_EACH(const struct named_file, file, &files)
        submission_add_file(&submission, (struct handed_file){file->name, .bytes = file->bytes});
    submission_finish(&submission);
    struct graded graded =
        grading_run(assignment, &submission, workspace_hand_in(), &unheard, pool);
    submission_free(&submission);
    review_free(&unheard);
    return graded;
}

static bool breaks_too(const struct graded *graded, const struct broken_rule *rule)
{
    VEC_EACH(const struct broken_rule, other, &graded->rules) {
        if (strcmp(other->name, rule->name) == 0 && strcmp(other->section, rule->section) == 0)
            return true;
    }
    return false;
}

static bool has_dealbreaker(const struct graded *graded)
{
    VEC_EACH(const struct broken_rule, rule, &graded->rules) {
        if (rule->dealbreaker)
            return true;
    }
    return false;
}

/* The handout has the same tests in the same order, less some. */
static bool agree(const struct handout_draft *draft, const struct assignment *visible,
                  const struct graded *teachers, const struct graded *students)
{
    const char *path = draft->assignment->path;
    VEC_EACH(const struct broken_rule, rule, &students->rules) {
        if (visible->skipped_count == 0 && !breaks_too(teachers, rule))
            return buffer_fail(
                draft->error,
                "%s: on the visible tests alone, the reference breaks the rule '%s': %s\n"
                "Add a visible test that shows it, or move the rule to a section that has only "
                "hidden tests.",
                path, rule->name, rule->reason);
    }
    if (has_dealbreaker(teachers) || has_dealbreaker(students))
        return true;
    const struct graded_test *original = teachers->tests.items;
    VEC_EACH(const struct graded_test, test, &students->tests) {
        while (original + 1 < teachers->tests.items + teachers->tests.count &&
               strcmp(original->name, test->name) != 0)
            original++;
        if (original->verdict != test->verdict)
            return buffer_fail(draft->error,
                               "%s: in the handout, the reference would get %s for '%s': %s", path,
                               verdict_names[test->verdict], test->name, test->summary);
    }
    return true;
}

/* A starter may pass every test if the work is to make it keep the rules. */
static bool gives_solution_away(const struct assignment *assignment, struct pool *pool)
{
    if (assignment->starter.count == 0)
        return false;
    struct graded graded = grade_files(assignment, assignment->starter, pool);
    return graded.max_score > 0 && graded.score >= graded.max_score && graded.rules.count == 0;
}

bool handout_try(const struct handout_draft *draft, const struct assignment *visible)
{
    const struct assignment *assignment = draft->assignment;
    struct pool pool = {0};
    bool ok =
        !gives_solution_away(assignment, &pool) ||
        buffer_fail(
            draft->error,
            "%s: the starter earns full marks, so it is a solution; name other files in 'starter'",
            assignment->path);
    const struct named_file *tried = NULL;
    VEC_EACH(const struct test_section, section, &assignment->sections) {
        struct file_list reference = section->recipe->reference;
        if (!ok || reference.count == 0 || reference.items == tried)
            continue;
        tried = reference.items;
        struct graded teachers = grade_files(assignment, reference, &pool);
        struct graded students = grade_files(visible, reference, &pool);
        ok = !pool.failed && agree(draft, visible, &teachers, &students);
    }
    draft->error->failed |= pool.failed;
    pool_free(&pool);
    return ok;
}
