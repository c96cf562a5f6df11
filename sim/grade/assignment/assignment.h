/* An assignment: its tests and its rubric, as read from a YAML file. docs/assignments.md describes
 * the keys. Once its reference has been run (see judging/reference.h) it never changes. */
#ifndef PHOBOS_GRADE_ASSIGNMENT_H
#define PHOBOS_GRADE_ASSIGNMENT_H

#include "assemble/assemble.h"
#include "grade/assignment/screen.h"
#include "grade/common/pattern.h"
#include "grade/results/review.h"
#include "isa/registers.h"
#include "system/process.h"

enum {
    ASSIGNMENT_VERSION = 1
};

struct names {
    const char **items;
    size_t count;
};

struct file {
    const char *name;
    struct text bytes;
};

struct files {
    struct file *items;
    size_t count;
};

/* A number, or a percentage of whatever it is applied to. */
struct amount {
    double value;
    bool percent;
};

static inline double amount_of(struct amount amount, double whole)
{
    return amount.percent ? amount.value * whole / 100 : amount.value;
}

/* What follows when a test gives the right answer in the wrong way. */
struct penalty {
    enum {
        PENALTY_FAIL,
        PENALTY_DEDUCT, /* a warning deducts 0 */
        PENALTY_IGNORE,
    } kind;
    struct amount amount;
};

/* With none of these set, white space at the ends of lines and of the text does not matter. */
enum compare_flag {
    COMPARE_EXACT = 1 << 0,
    COMPARE_ANY_SPACING = 1 << 1,
    COMPARE_ANY_CASE = 1 << 2,
    COMPARE_CONTAINS = 1 << 3,
    COMPARE_NUMBERS = 1 << 4,
    COMPARE_LAST_NUMBERS = 1 << 5,
    COMPARE_REGEX = 1 << 6,
    COMPARE_WHOLE_WORDS = 1 << 7, /* of a text that is searched for */
};

struct comparison {
    unsigned flags;
    bool has_tolerance;
    struct amount tolerance;
};

struct expected_text {
    bool given;
    bool from_reference; /* the text is what the reference gave */
    struct text text;
    struct comparison comparison;
    struct pattern *pattern; /* for COMPARE_REGEX */
};

struct expected_file {
    const char *name;
    struct expected_text contents;
};

enum element {
    ELEMENT_BYTE,
    ELEMENT_HALF,
    ELEMENT_WORD,
    ELEMENT_FLOAT,
    ELEMENT_DOUBLE,
    ELEMENT_TEXT,
};

static inline size_t element_size(enum element element)
{
    return element == ELEMENT_DOUBLE                             ? 8
           : element == ELEMENT_WORD || element == ELEMENT_FLOAT ? 4
           : element == ELEMENT_HALF                             ? 2
                                                                 : 1;
}

struct value {
    enum element element;
    bool array; /* a register or a word of the stack holds its address; text is an array too */
    bool from_reference;
    struct text bytes; /* as in guest memory, text without its NUL */
    size_t size;       /* of its room in memory */
    const char *label; /* if the value is this label's address */
    struct text hex;   /* the first of its numbers that was written in hexadecimal, as written */
};

struct place {
    enum {
        PLACE_REGISTER,
        PLACE_STACK,    /* `offset` bytes above $sp */
        PLACE_MEMORY,   /* `offset` bytes after `label`, or after address 0 if that is NULL */
        PLACE_ARGUMENT, /* the array that the test's input number `offset` was given as */
    } kind;
    enum reg reg;
    const char *label;
    uint32_t offset;
    const char *name; /* for people: "argument 2", "$v1", "the result" */
};

/* A value that a place is given before the run, or must hold after it. */
struct binding {
    struct place place;
    struct value value;
};

struct bindings {
    struct binding *items;
    size_t count;
};

struct step {
    enum step_kind {
        STEP_EXPECT,
        STEP_REJECT,
        STEP_SEND,
        STEP_STOP,
    } kind;
    struct expected_text text;
};

/* The teacher's side of a conversation: a MIPS program, or a command of the grading machine. */
struct judge {
    const struct program *program;
    struct names words; /* the program's arguments, or the whole command */
};

/* What a test takes from its section, and a section from the assignment, unless it has its own. */
struct settings {
    struct comparison comparison;
    uint64_t seed, max_steps, max_output, max_memory;
    uint64_t stack_offset;
    struct penalty convention, over_budget;
    bool junk, hidden;
    struct bitmap_settings bitmap; /* as far as they are given */
};

struct test {
    const char *name;
    uint32_t line;
    size_t hidden_number; /* its place among the hidden tests, from 1; or 0 */
    double points;
    struct settings settings;

    const char *call;           /* NULL for a whole program */
    size_t call_argument_count; /* the first of `inputs` */
    struct names arguments;
    struct bindings inputs;
    struct text input;
    struct files files;
    bool *shows_file; /* whether feedback may quote each of them; see judging/secrets.h */
    LIST(int32_t) random_numbers;
    LIST(struct step) dialogue;
    const struct judge *judge;
    bool has_keys; /* so the MMIO devices are connected */
    struct text keys;

    struct expected_text output, error_output;
    LIST(struct expected_file) written;
    struct bindings checks;
    struct expected_screen screen;
    bool implied; /* it states no expectation, so the reference's result is taken */
    bool checks_exit, exit_from_reference;
    int32_t exit_status;
    uint64_t budget;      /* in steps; 0 for none */
    double budget_factor; /* if the budget is this many times the reference's steps */
};

/* A run that keeps within its budget must not meet the step limit. */
static inline void test_set_budget(struct test *test, uint64_t steps)
{
    test->budget = steps;
    if (steps >= test->settings.max_steps)
        test->settings.max_steps = steps + 1;
}

enum rule_kind {
    RULE_FILES,
    RULE_LABELS,
    RULE_MODULES,
    RULE_COMMENTS,
    RULE_RECURSION,
    RULE_NO_RECURSION,
    RULE_REQUIRE,
    RULE_FORBID,
    RULE_ONLY,
    RULE_REQUIRE_SYSCALLS,
    RULE_FORBID_SYSCALLS,
};

#define EVERY_PSEUDO "pseudo" /* among mnemonics */
#define ANY_FUNCTION "any"    /* among the labels of a rule on recursion */

struct rule {
    enum rule_kind kind;
    const char *name;
    struct names names;  /* of files, labels or instructions */
    struct names within; /* the functions that a rule on instructions is kept to, if any */
    uint64_t syscalls;   /* a bit for each number */
    double least;        /* modules, or percent of lines */
    bool dealbreaker;
    struct amount deduction;
};

struct rules {
    struct rule *items;
    size_t count;
};

/* How a submission becomes a program and is run. */
struct recipe {
    const char *main_file;
    struct names sources;  /* the submission's files to assemble; none means all */
    struct files modules;  /* the teacher's, linked with them */
    struct files includes; /* the teacher's, for .include only */
    struct files reference;
    struct assemble_options assembly;
    struct process_options process;
    bool warnings_are_errors, check;
    bool read_char_is_settled; /* the teacher has said how read_char reads */
};

struct section {
    const char *name;            /* empty for the tests that are in no section */
    const struct recipe *recipe; /* the assignment's own, unless the section changes it */
    LIST(struct test) tests;
    struct rules rules;
    double points;
};

struct assignment {
    const char *name;
    const char *path, *folder; /* the folder is empty or ends in a slash */
    LIST(struct section) sections;
    struct rules rules;
    size_t test_count, hidden_count;
    double points;

    const char *zone; /* or NULL */
    int64_t due;      /* or NO_TIME */
    int64_t grace_seconds;
    LIST(double) late_multipliers; /* by day; the last holds for all later days */

    /* Every file that it was read from, its own first, named as seen from its folder. */
    VEC(struct file) read_files;
    uint64_t fingerprint; /* of their contents */

    struct review review; /* of what running the reference showed */
    VEC(struct pattern *) patterns;
    VEC(struct program *) judges;
    struct pool pool;
};

/* Reads the assignment at `path`, and the files that it names, through `reader`. On failure it
 * returns NULL and appends to `error` the first thing wrong, as "path:line: text". */
struct assignment *assignment_load(const char *path, const struct file_reader *reader,
                                   struct buffer *error);
void assignment_free(struct assignment *assignment);

#endif
