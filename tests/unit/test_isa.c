#include "isa/isa.h"
#include "unit.h"

START_TEST(every_row_survives_encoding_and_decoding)
{
    const struct insn_info *info = &isa_insns[_i];
    uint32_t fields[MAX_OPERANDS] = {1, 2, 3, 4};
    for (size_t i = 0; i < MAX_OPERANDS; i++) {
        if (info->operands[i] && isa_operands[info->operands[i]].type == TYPE_FCSR)
            fields[i] = 31;
    }
    uint32_t word = isa_encode(_i, fields);
    ck_assert_str_eq(isa_insns[isa_decode(word)].mnemonic, info->mnemonic);
    for (size_t i = 0; i < MAX_OPERANDS && info->operands[i]; i++)
        ck_assert_uint_eq(isa_field(info->operands[i], word), fields[i]);
}
END_TEST

START_TEST(rows_overlap_only_where_the_list_says)
{
    const struct insn_info *row = &isa_insns[_i];
    for (enum insn later = _i + 1; later < INSN_COUNT; later++) {
        const struct insn_info *other = &isa_insns[later];
        bool overlap = ((row->match ^ other->match) & row->mask & other->mask) == 0;
        bool allowed = _i == INSN_NOP || other->operands[0] == OPERAND_PREDICATE;
        ck_assert_msg(!overlap || allowed, "%s overlaps %s", row->mnemonic, other->mnemonic);
    }
}
END_TEST

START_TEST(mars_has_155_basic_forms)
{
    int forms = 0;
    for (const struct insn_info *info = isa_insns; info < isa_insns + INSN_COUNT; info++) {
        if (info->flags & NOT_IN_MARS)
            continue;
        forms++;
        for (size_t i = 0; i < MAX_OPERANDS && info->operands[i]; i++)
            forms += (isa_operands[info->operands[i]].use & OPTIONAL) != 0;
    }
    ck_assert_int_eq(forms, 155);
}
END_TEST

static const struct {
    uint32_t word;
    const char *text;
} listings[] = {
    {0x8fa8fffc, "lw $t0, -4($sp)"},
    {0x3c011001, "lui $at, 0x1001"},
    {0x1500ffff, "bne $t0, $zero, 0x00400000"},
    {0x0100f809, "jalr $t0"},
    {0x46220034, "c.olt.d $f0, $f2"},
    {0x7c8259c4, "ins $v0, $a0, 7, 5"},
    {0xffffffff, ".word 0xffffffff"},
};

START_TEST(disassembles)
{
    struct buffer out = {0};
    uint32_t target = 0;
    isa_target(listings[_i].word, 0x00400000, &target);
    isa_disassemble(&out, listings[_i].word, target);
    ck_assert_str_eq(buffer_string(&out), listings[_i].text);
    buffer_free(&out);
}
END_TEST

START_TEST(knows_implicit_and_paired_registers)
{
    struct reg_use use = isa_reg_use(isa_encode(INSN_MUL, (uint32_t[]){REG_T0, REG_T1, REG_ZERO}));
    ck_assert_uint_eq(use.read_count, 1);
    ck_assert_uint_eq(use.write_count, 3);
    ck_assert_mem_eq(use.writes, ((uint8_t[]){REG_T0, REG_HI, REG_LO}), 3);

    use = isa_reg_use(isa_encode(INSN_CVT_S_D, (uint32_t[]){1, 4}));
    ck_assert_uint_eq(use.read_count, 2);
    ck_assert_mem_eq(use.reads, ((uint8_t[]){REG_F0 + 4, REG_F0 + 5}), 2);
}
END_TEST

START_TEST(parses_register_names)
{
    for (enum reg reg = REG_ZERO; reg < REG_COUNT; reg++)
        ck_assert_int_eq(reg_parse_any(text_of(reg_name(reg))), reg);
    ck_assert_int_eq(reg_parse(text_of("$08")), REG_T0);
    ck_assert_int_eq(reg_parse(text_of("$32")), REG_NONE);
    ck_assert_int_eq(reg_parse(text_of("$s8")), REG_NONE);
    ck_assert_int_eq(reg_parse(text_of("$hi")), REG_NONE);
    ck_assert_int_eq(reg_parse(text_of("t0")), REG_NONE);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_row_survives_encoding_and_decoding, 0, INSN_COUNT);
    tcase_add_loop_test(tests, rows_overlap_only_where_the_list_says, 0, INSN_COUNT);
    tcase_add_test(tests, mars_has_155_basic_forms);
    tcase_add_loop_test(tests, disassembles, 0, COUNT_OF(listings));
    tcase_add_test(tests, knows_implicit_and_paired_registers);
    tcase_add_test(tests, parses_register_names);
}
