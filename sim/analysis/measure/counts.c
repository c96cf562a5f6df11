#include "analysis/measure/measure.h"
#include "analysis/measure/ranking.h"
#include "analysis/measure/saved.h"

struct counts {
    struct measure measure;
    uint64_t by_insn[INSN_COUNT + 1];
};

enum kind {
    KIND_ALU,
    KIND_MULTIPLY,
    KIND_FLOAT,
    KIND_LOAD,
    KIND_STORE,
    KIND_BRANCH,
    KIND_JUMP,
    KIND_OTHER,
    KIND_COUNT
};

static const char *const kind_names[KIND_COUNT] = {
    "alu", "multiply-divide", "floating-point", "load", "store", "branch", "jump", "other",
};

enum format {
    FORMAT_R,
    FORMAT_I,
    FORMAT_J,
    FORMAT_COUNT
};

static const char *const format_names[FORMAT_COUNT] = {"R", "I", "J"};

static size_t kind_of(enum insn insn)
{
    const struct insn_info *info = &isa_insns[insn];
    if (info->flags & (LOADS | STORES))
        return info->flags & LOADS ? KIND_LOAD : KIND_STORE;
    if (info->flags & (BRANCHES | JUMPS))
        return info->flags & BRANCHES ? KIND_BRANCH : KIND_JUMP;
    if ((info->flags & WRITES_HI_LO) == WRITES_HI_LO)
        return KIND_MULTIPLY;
    bool computes = insn == INSN_NOP || info->flags & WRITES_HI_LO;
    for (size_t i = 0; i < MAX_OPERANDS && info->operands[i]; i++) {
        const struct operand_info *operand = &isa_operands[info->operands[i]];
        if (operand->type == TYPE_COPROCESSOR0)
            return KIND_OTHER;
        if (operand->type == TYPE_SINGLE || operand->type == TYPE_DOUBLE ||
            operand->type == TYPE_FCSR)
            return KIND_FLOAT;
        computes |= operand->use & WRITTEN;
    }
    return computes ? KIND_ALU : KIND_OTHER;
}

static size_t format_of(enum insn insn)
{
    const uint8_t *operands = isa_insns[insn].operands;
    for (size_t i = 0; i < MAX_OPERANDS && operands[i]; i++) {
        if (operands[i] == OPERAND_TARGET)
            return FORMAT_J;
        if (isa_operands[operands[i]].bits == 16)
            return FORMAT_I;
    }
    return FORMAT_R;
}

static void count(struct observer *self, struct machine *machine, const struct decoded *insn)
{
    (void)machine;
    ((struct counts *)self)->by_insn[insn->insn]++;
}

static void *save(struct observer *self, size_t *size)
{
    const struct counts *counts = (struct counts *)self;
    struct buffer parts = {0};
    buffer_add(&parts, counts->by_insn, sizeof counts->by_insn);
    return saved_finish(&parts, size);
}

static bool restore(struct observer *self, const void *state)
{
    struct counts *counts = (struct counts *)self;
    const char *saved = state;
    saved_read(&saved, counts->by_insn, sizeof counts->by_insn);
    return true;
}

/* A way to sort instructions into groups. */
struct grouping {
    const char *key;
    struct name column;
    const char *const *names;
    size_t count;
    size_t (*group_of)(enum insn insn);
};

static void write_groups(const struct counts *counts, struct sheet *sheet, uint64_t total,
                         struct grouping grouping)
{
    const struct name columns[] = {grouping.column, {"count", "Count"}, {NULL, "Share"}};
    sheet_open_table(sheet, grouping.key, columns, COUNT_OF(columns));
    for (size_t group = 0; group < grouping.count; group++) {
        uint64_t sum = 0;
        for (enum insn insn = 0; insn <= INSN_COUNT; insn++)
            sum += grouping.group_of(insn) == group ? counts->by_insn[insn] : 0;
        sheet_row(sheet, (struct cell[]){cell_string(grouping.names[group]), cell_number(sum),
                                         cell_share(sum, total)});
    }
    sheet_close_table(sheet);
}

/* Writes the commonest first. */
static void write_mnemonics(const struct counts *counts, struct sheet *sheet, uint64_t total)
{
    static const struct name columns[] = {
        {"mnemonic", "Instruction"}, {"count", "Count"}, {NULL, "Share"}};
    ranking order = {0};
    for (size_t insn = 0; insn <= INSN_COUNT; insn++) {
        if (counts->by_insn[insn] > 0)
            sheet->out.failed |= !VEC_PUSH(&order, (struct ranked){counts->by_insn[insn], insn});
    }
    ranking_sort(&order);
    sheet_open_table(sheet, "mnemonics", columns, COUNT_OF(columns));
    VEC_EACH(const struct ranked, rank, &order) {
        const char *name =
            rank->index == INSN_UNDEFINED ? "(undefined)" : isa_insns[rank->index].mnemonic;
        sheet_row(sheet, (struct cell[]){cell_string(name), cell_number(rank->count),
                                         cell_share(rank->count, total)});
    }
    sheet_close_table(sheet);
    VEC_FREE(&order);
}

static void write_counts(struct measure *self, struct sheet *sheet)
{
    const struct counts *counts = (struct counts *)self;
    uint64_t total = 0;
    for (enum insn insn = 0; insn <= INSN_COUNT; insn++)
        total += counts->by_insn[insn];
    sheet_section(sheet, (struct name){"counts", "Instruction counts"});
    sheet_fact(sheet, (struct name){"instructions", "Instructions"}, cell_number(total));
    write_groups(counts, sheet, total,
                 (struct grouping){"kinds", {"kind", "Kind"}, kind_names, KIND_COUNT, kind_of});
    write_groups(
        counts, sheet, total,
        (struct grouping){"formats", {"format", "Format"}, format_names, FORMAT_COUNT, format_of});
    write_mnemonics(counts, sheet, total);
}

static void destroy(struct measure *self)
{
    free(self);
}

struct measure *counts_new(void)
{
    struct counts *counts = calloc(1, sizeof *counts);
    if (!counts)
        return NULL;
    counts->measure = (struct measure){
        {.before = count, .save = save, .restore = restore, .discard = discard_bytes},
        write_counts,
        destroy};
    return &counts->measure;
}
