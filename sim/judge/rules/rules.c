#include "judge/rules/rules.h"

#include "isa/isa.h"
#include "judge/rules/reach.h"
#include "source/path.h"

#include <ctype.h>

struct inquiry {
    const struct rule *rule;
    const struct rule_monitor *first, *end;
    struct buffer *reason;
    struct span *span;
    const struct build *build;   /* that is being looked at */
    const struct machine *image; /* of its program, to read words from */
    const char *sought;          /* the mnemonic that is being looked for */
    bool by_jump; /* the statement that was found is reached only through a register */
};

/* Loops with `section` at each one whose program could be run. */
#define EACH_RUN(section, inquiry)                                                            \
    for (const struct rule_monitor *(section) = (inquiry)->first; (section) < (inquiry)->end; \
         (section)++)                                                                         \
        if ((section)->build->verdict == VERDICT_PASS)

const char *rule_title(const struct rule *rule)
{
    static const char *const titles[] = {
        [RULE_FILES] = "required files",
        [RULE_LABELS] = "required labels",
        [RULE_MODULES] = "number of modules",
        [RULE_COMMENTS] = "comments",
        [RULE_RECURSION] = "recursion",
        [RULE_NO_RECURSION] = "no recursion",
        [RULE_REQUIRE] = "required instructions",
        [RULE_FORBID] = "forbidden instructions",
        [RULE_ONLY] = "allowed instructions",
        [RULE_REQUIRE_SYSCALLS] = "required syscalls",
        [RULE_FORBID_SYSCALLS] = "forbidden syscalls",
        [RULE_CALLS] = "required calls",
        [RULE_NO_DATA] = "no data segment",
        [RULE_HEADER] = "header",
        [RULE_NO_LABELS] = "forbidden labels",
    };
    return *rule->name ? rule->name : titles[rule->kind];
}

/* These append a reason, and return true as a broken rule does. */
#define BROKEN(inquiry, ...) (!buffer_fail((inquiry)->reason, __VA_ARGS__))

static bool broken_at(struct inquiry *inquiry, struct span span, const char *what, const char *name)
{
    span = span_outermost(span);
    if (build_is_students(inquiry->build, span.file))
        *inquiry->span = span;
    return BROKEN(inquiry, "%s:%u uses %s%s", span.file->path, span.line, what, name);
}

static bool lacks_files(struct inquiry *inquiry, struct submission *submission)
{
    size_t count = 0;
    VEC_EACH(const char *const, name, &inquiry->rule->names) {
        if (submission_has(submission, *name))
            continue;
        buffer_add_string(inquiry->reason, count++ == 0 ? "there is no file called " : ", nor ");
        buffer_add_string(inquiry->reason, *name);
        review_add(&submission->review, REVIEW_MISSING_REQUIRED_FILE, "", "there is no %s", *name);
    }
    return count > 0;
}

static bool lacks_label(struct inquiry *inquiry, const char *name)
{
    EACH_RUN(section, inquiry) {
        const struct symbol *label = build_find_label(section->build, name);
        if (label && build_is_students(section->build, span_outermost(label->span).file))
            return false;
    }
    return BROKEN(inquiry, "there is no label '%s'", name);
}

static bool has_label(struct inquiry *inquiry, const char *name)
{
    EACH_RUN(section, inquiry) {
        inquiry->build = section->build;
        VEC_EACH(struct symbol *const, label, &section->build->program->symbols) {
            if (strcmp((*label)->name, name) == 0 &&
                build_is_students(section->build, (*label)->span.file))
                return broken_at(inquiry, (*label)->span, "the label ", name);
        }
    }
    return false;
}

/* Whether a line has a comment that says something. */
static bool has_comment(struct text line)
{
    char quote = 0;
    bool in_comment = false;
    for (size_t i = 0; i < line.size; i++) {
        char c = line.data[i];
        if (in_comment && (isalnum((unsigned char)c) || c & 0x80))
            return true;
        if (quote && c == '\\')
            i++;
        else if (!in_comment && (c == '"' || c == '\'') && (!quote || quote == c))
            quote = (char)(quote ? 0 : c);
        in_comment |= !quote && c == '#';
    }
    return false;
}

struct census {
    size_t files, lines, commented;
};

static struct census take_census(const struct inquiry *inquiry)
{
    struct census census = {0};
    struct map seen = {0};
    EACH_RUN(section, inquiry) {
        VEC_EACH(const struct source_file *const, each, &section->build->program->files) {
            const struct source_file *file = *each;
            if (!build_is_students(section->build, file) || map_get(&seen, text_of(file->path)))
                continue;
            inquiry->reason->failed |= !map_put(&seen, text_of(file->path), &census);
            census.files++;
            for (uint32_t number = 1; number <= file->line_count; number++) {
                if (text_trim(source_line(file, number)).size > 0)
                    census.lines++;
                if (has_comment(source_line(file, number)))
                    census.commented++;
            }
        }
    }
    map_free(&seen);
    return census;
}

static bool falls_short(struct inquiry *inquiry)
{
    struct census census = take_census(inquiry);
    double least = inquiry->rule->least;
    if (inquiry->rule->kind == RULE_MODULES)
        return (double)census.files < least &&
               BROKEN(inquiry, "the program has %zu source file%s, and needs %.0f", census.files,
                      text_plural(census.files), least);
    return (double)census.commented * 100 < least * (double)census.lines &&
           BROKEN(inquiry, "%zu of %zu lines have a comment, and %g%% must", census.commented,
                  census.lines, least);
}

static bool recurses(const struct inquiry *inquiry, const char *name)
{
    EACH_RUN(section, inquiry) {
        const struct symbol *label = build_find_label(section->build, name);
        if (strcmp(name, ANY_FUNCTION) == 0 && section->recursive.count > 0)
            return true;
        if (label && rule_monitor_saw_recursion(section, label->address))
            return true;
    }
    return false;
}

static bool misuses_recursion(struct inquiry *inquiry, const char *name)
{
    bool wanted = inquiry->rule->kind == RULE_RECURSION, any = strcmp(name, ANY_FUNCTION) == 0;
    if (recurses(inquiry, name) == wanted)
        return false;
    if (any)
        return BROKEN(inquiry, "%s function calls itself in the tests", wanted ? "no" : "a");
    return BROKEN(inquiry, "%s %s itself in the tests", name, wanted ? "never calls" : "calls");
}

static bool names_have(struct name_list names, const char *mnemonic)
{
    VEC_EACH(const char *const, name, &names) {
        if (text_equal_nocase(text_of(*name), text_of(mnemonic)))
            return true;
    }
    return false;
}

/* In the teacher's macro too, if the student gave its mnemonic as an argument. */
static bool student_wrote(const struct build *build, const struct statement *statement)
{
    struct text text = span_text(statement->span);
    bool parameter = text_starts_with(text, "%") || text_starts_with(text, "$");
    return build_is_students(build,
                             (parameter ? span_outermost(statement->span) : statement->span).file);
}

typedef bool statement_test(struct inquiry *inquiry, const struct statement *statement);

/* Whether `test` holds for any statement of the student's that the rule covers. */
static bool any_statement(struct inquiry *inquiry, statement_test *test)
{
    bool found = false, everywhere = inquiry->rule->within.count == 0;
    EACH_RUN(section, inquiry) {
        const struct program *program = section->build->program;
        struct machine *image = machine_new(program, (struct environment){0});
        enum reach *reached = image ? reach_from(section, image, inquiry->rule->within) : NULL;
        inquiry->reason->failed |= !reached;
        inquiry->image = image;
        inquiry->build = section->build;
        for (size_t i = 0; reached && !found && i < program->statements.count; i++) {
            const struct statement *statement = &program->statements.items[i];
            found = (everywhere || reached[i]) && student_wrote(section->build, statement) &&
                    test(inquiry, statement);
            inquiry->by_jump = found && reached[i] == REACH_JUMPED;
        }
        free(reached);
        machine_free(image);
    }
    return found;
}

static bool is_sought(struct inquiry *inquiry, const struct statement *statement)
{
    return text_equal_nocase(text_of(statement->mnemonic), text_of(inquiry->sought));
}

static bool lacks_instruction(struct inquiry *inquiry, const char *name)
{
    struct name_list within = inquiry->rule->within;
    inquiry->sought = name;
    if (any_statement(inquiry, is_sought))
        return false;
    for (size_t i = 0; i < within.count; i++)
        buffer_printf(inquiry->reason, "%s%s", i > 0 ? " with " : "", within.items[i]);
    return BROKEN(inquiry, "%s does not use %s", within.count > 0 ? "" : "the program", name);
}

/* Forbidding div would mean little if rem, which becomes one, were let through. */
static bool hides_forbidden(struct inquiry *inquiry, const struct statement *statement)
{
    for (uint32_t i = 0; statement->pseudo && i < statement->words; i++) {
        uint32_t word = 0;
        machine_peek(inquiry->image, statement->address + 4 * i, &word, sizeof word);
        enum insn insn = isa_decode(word);
        if (insn != INSN_UNDEFINED && names_have(inquiry->rule->names, isa_insns[insn].mnemonic))
            return broken_at(inquiry, statement->span, "", statement->mnemonic) &&
                   BROKEN(inquiry, ", which becomes %s", isa_insns[insn].mnemonic);
    }
    return false;
}

static bool is_disallowed(struct inquiry *inquiry, const struct statement *statement)
{
    const struct rule *rule = inquiry->rule;
    if (names_have(rule->names, statement->mnemonic) == (rule->kind == RULE_FORBID))
        return broken_at(inquiry, statement->span, "", statement->mnemonic);
    if (statement->pseudo && names_have(rule->names, EVERY_PSEUDO))
        return broken_at(inquiry, statement->span, "a pseudo-instruction form of ",
                         statement->mnemonic);
    return rule->kind == RULE_FORBID && hides_forbidden(inquiry, statement);
}

/* Some dialects allow that. A table there looks like instructions too, so it breaks no rule. */
static void review_data_in_code(const struct inquiry *inquiry, struct review *review)
{
    EACH_RUN(section, inquiry) {
        const struct program *program = section->build->program;
        VEC_EACH(const struct datum, datum, &program->data) {
            struct span span = span_outermost(datum->span);
            if (region_is_text(memory_map_region(&program->map, datum->address)) &&
                build_is_students(section->build, span.file)) {
                review_add(review, REVIEW_DATA_IN_CODE, "", "%s:%u", span.file->path, span.line);
                return;
            }
        }
    }
}

static bool uses_disallowed(struct inquiry *inquiry, struct submission *submission)
{
    bool broken = any_statement(inquiry, is_disallowed);
    if (inquiry->by_jump)
        review_add(&submission->review, REVIEW_RULE_BY_JUMP, "", "%s",
                   buffer_string(inquiry->reason));
    if (!broken)
        review_data_in_code(inquiry, &submission->review);
    return broken;
}

static bool misuses_syscall(struct inquiry *inquiry, uint32_t number)
{
    const char *name = syscall_find(number)->name;
    bool wanted = inquiry->rule->kind == RULE_REQUIRE_SYSCALLS;
    EACH_RUN(section, inquiry) {
        struct span made = section->made[number];
        inquiry->build = section->build;
        if (wanted && made.file)
            return false;
        if (build_is_students(section->build, made.file))
            return broken_at(inquiry, made, "the syscall ", name);
    }
    return wanted && BROKEN(inquiry, "the program never uses the syscall %s in the tests", name);
}

static bool lacks_call(struct inquiry *inquiry, const char *name)
{
    const struct rule *rule = inquiry->rule;
    EACH_RUN(section, inquiry) {
        const struct symbol *label = build_find_label(section->build, name);
        if (label && rule_monitor_saw_call(section, rule, label->address))
            return false;
    }
    for (size_t i = 0; i < rule->within.count; i++)
        buffer_printf(inquiry->reason, "%s%s", i > 0 ? " with " : "", rule->within.items[i]);
    return BROKEN(inquiry, "%s never calls %s in the tests",
                  rule->within.count > 0 ? "" : "your code", name);
}

static bool has_data(struct inquiry *inquiry)
{
    EACH_RUN(section, inquiry) {
        inquiry->build = section->build;
        VEC_EACH(const struct datum, datum, &section->build->program->data) {
            if (build_is_students(section->build, datum->span.file) && datum->size > 0)
                return broken_at(inquiry, datum->span, "the data segment", "");
        }
        VEC_EACH(struct symbol *const, label, &section->build->program->symbols) {
            if (!(*label)->code && build_is_students(section->build, (*label)->span.file))
                return broken_at(inquiry, (*label)->span, "the data segment", "");
        }
    }
    return false;
}

/* The comments before the first line of code, with LF line ends. */
static void add_header(struct buffer *out, const struct source_file *file)
{
    for (uint32_t number = 1; number <= file->line_count; number++) {
        struct text line = text_trim(source_line(file, number));
        if (line.size > 0 && line.data[0] != '#')
            break;
        if (line.size > 0)
            buffer_printf(out, "%.*s\n", TEXT_ARG(line));
    }
}

/* A search that gives up is not held against the student. */
static bool lacks_header(struct inquiry *inquiry, const struct source_file *file)
{
    const struct rule *rule = inquiry->rule;
    struct buffer header = {0};
    add_header(&header, file);
    size_t matched = 0, end;
    while (matched < rule->names.count &&
           pattern_search(rule->patterns[matched], buffer_text(&header), &end) != PATTERN_NOT_FOUND)
        matched++;
    inquiry->reason->failed |= header.failed;
    buffer_free(&header);
    if (matched == rule->names.count)
        return false;
    *inquiry->span = (struct span){file, .line = 1};
    return BROKEN(inquiry, "the comments at the top of %s have no match for %s", file->path,
                  rule->names.items[matched]);
}

static bool is_named(struct name_list names, const struct source_file *file)
{
    return names_have(names, path_name(text_of(file->path)).data);
}

/* If the program has none of the files that the rule names, all of its own need the header. */
static bool any_lacks_header(struct inquiry *inquiry)
{
    struct name_list within = inquiry->rule->within;
    bool has_named = false;
    EACH_RUN(section, inquiry) {
        VEC_EACH(const struct source_file *const, file, &section->build->program->files)
            has_named |= is_named(within, *file) && build_is_students(section->build, *file);
    }
    EACH_RUN(section, inquiry) {
        VEC_EACH(const struct source_file *const, file, &section->build->program->files) {
            bool covered = !has_named || is_named(within, *file);
            if (covered && build_is_students(section->build, *file) && lacks_header(inquiry, *file))
                return true;
        }
    }
    return false;
}

static bool breaks_for_name(struct inquiry *inquiry, const char *name)
{
    enum rule_kind kind = inquiry->rule->kind;
    if (kind == RULE_LABELS)
        return lacks_label(inquiry, name);
    if (kind == RULE_NO_LABELS)
        return has_label(inquiry, name);
    if (kind == RULE_REQUIRE)
        return lacks_instruction(inquiry, name);
    if (kind == RULE_CALLS)
        return lacks_call(inquiry, name);
    return misuses_recursion(inquiry, name);
}

/* Whether what the rule asks for could be in a part that does not assemble. */
static bool may_be_unseen(const struct inquiry *inquiry)
{
    enum rule_kind kind = inquiry->rule->kind;
    bool asks = kind == RULE_LABELS || kind == RULE_MODULES || kind == RULE_RECURSION ||
                kind == RULE_REQUIRE || kind == RULE_REQUIRE_SYSCALLS || kind == RULE_CALLS;
    for (const struct rule_monitor *section = inquiry->first; section < inquiry->end; section++) {
        if (asks && section->build->verdict == VERDICT_ASSEMBLY_ERROR)
            return true;
    }
    return false;
}

bool rule_is_broken(const struct rule *rule, struct submission *submission,
                    const struct rule_monitor sections[], size_t count, struct buffer *reason,
                    struct span *span)
{
    struct inquiry inquiry = {rule, sections, sections + count, reason, span};
    bool any_ran = false, broken = false;
    EACH_RUN(section, &inquiry)
        any_ran = true;
    if (submission->problem || (!any_ran && rule->kind != RULE_FILES) || may_be_unseen(&inquiry))
        return false;
    if (rule->kind == RULE_FILES)
        return lacks_files(&inquiry, submission);
    if (rule->kind == RULE_MODULES || rule->kind == RULE_COMMENTS)
        return falls_short(&inquiry);
    if (rule->kind == RULE_FORBID || rule->kind == RULE_ONLY)
        return uses_disallowed(&inquiry, submission);
    if (rule->kind == RULE_NO_DATA)
        return has_data(&inquiry);
    if (rule->kind == RULE_HEADER)
        return any_lacks_header(&inquiry);
    for (uint32_t number = 0; number < SYSCALL_END; number++)
        broken = broken || (rule->syscalls >> number & 1 && misuses_syscall(&inquiry, number));
    VEC_EACH(const char *const, name, &rule->names)
        broken = broken || breaks_for_name(&inquiry, *name);
    return broken;
}
