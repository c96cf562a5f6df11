/* DWARF line tables: written in version 4, and read in versions 2 to 5. */
#ifndef PHOBOS_FORMATS_ELF_DWARF_H
#define PHOBOS_FORMATS_ELF_DWARF_H

#include "formats/elf/reading.h"

/* The standard's numbers, as far as they are used here. */
// clang-format off
enum {
    DW_TAG_compile_unit = 0x11,
    DW_LANG_Mips_Assembler = 0x8001,

    DW_AT_name = 0x03, DW_AT_stmt_list = 0x10, DW_AT_low_pc = 0x11, DW_AT_high_pc = 0x12,
    DW_AT_language = 0x13, DW_AT_comp_dir = 0x1b, DW_AT_producer = 0x25,

    DW_FORM_addr = 0x01, DW_FORM_data2 = 0x05, DW_FORM_data4 = 0x06, DW_FORM_data8 = 0x07,
    DW_FORM_string = 0x08, DW_FORM_block = 0x09, DW_FORM_data1 = 0x0b, DW_FORM_flag = 0x0c,
    DW_FORM_strp = 0x0e, DW_FORM_udata = 0x0f, DW_FORM_sec_offset = 0x17,
    DW_FORM_flag_present = 0x19, DW_FORM_data16 = 0x1e, DW_FORM_line_strp = 0x1f,
    DW_FORM_implicit_const = 0x21,

    DW_LNCT_path = 1, DW_LNCT_directory_index = 2,

    DW_LNS_extended = 0, DW_LNS_copy = 1, DW_LNS_advance_pc = 2, DW_LNS_advance_line = 3,
    DW_LNS_set_file = 4, DW_LNS_const_add_pc = 8, DW_LNS_fixed_advance_pc = 9,
    DW_LNE_end_sequence = 1, DW_LNE_set_address = 2,
};
// clang-format on

/* The contents of .debug_info, .debug_abbrev and .debug_line. */
struct dwarf_sections {
    struct buffer *info, *abbreviations, *lines;
};

/* Appends a unit for each text region that has statements. `folder` is where paths start from. */
void dwarf_write(struct dwarf_sections out, const struct program *program, const char *folder);

/* Adds a statement for each run of instructions that comes from one line, and a module for each of
 * their files. A table that is damaged gives fewer lines, and is no reason to refuse the file. */
bool dwarf_read_lines(struct reading *reading);

#endif
