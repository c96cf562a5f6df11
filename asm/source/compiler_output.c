#include "source/compiler_output.h"

/* People write .ent, .frame and .section by hand too, so those prove nothing. */
static const char *const directives[] = {
    ".abicalls", ".addrsig", ".cfi_startproc", ".cpload", ".file", ".fmask",    ".gnu_attribute",
    ".ident",    ".loc",     ".mask",          ".module", ".nan",  ".previous",
};

static const char *const relocations[] = {
    "%hi", "%lo", "%got", "%call16", "%gp_rel", "%got_disp", "%got_page", "%got_ofst",
};

static bool is_among(struct text word, const char *const words[], size_t count)
{
    /* The first letter settles most cases, which counts in a file with a directive on each line. */
    for (size_t i = 0; i < count && word.size > 1; i++) {
        if (word.data[1] == words[i][1] && text_is(word, words[i]))
            return true;
    }
    return false;
}

void compiler_output_notice(struct source *source, struct loaded_file *loaded, struct line line)
{
    if (loaded->compiled || source->reporter->mars_warnings || line_has_label(line) ||
        !is_among(token_text(line.tokens), directives, COUNT_OF(directives)))
        return;
    loaded->compiled = true;
    struct diagnostic *note =
        report_note(source->reporter, CODE_COMPILER_OUTPUT, token_span(line, 0),
                    "this looks like a compiler's output, which is not in the language of %s; "
                    "each kind of problem in it is shown once",
                    source_dialect(source)->title);
    compiler_output_advise(source->reporter, note);
}

bool compiler_output_is_relocation(struct text name)
{
    return is_among(name, relocations, COUNT_OF(relocations));
}

void compiler_output_advise(struct reporter *reporter, struct diagnostic *to)
{
    REPORT_HELP(reporter, to, "to run compiled code, link it into an ELF file with no C library:");
    REPORT_ITEM(reporter, to, NOWHERE,
                "mipsel-linux-gnu-gcc -static -nostdlib -ffreestanding -e main prog.c -o prog.elf");
    REPORT_ITEM(reporter, to, NOWHERE, "phobos run prog.elf");
}
