/* Runs each instruction that MARS lacks, and each that MARS runs in its own way, on awkward values.
 * It prints one line for each, which a real MIPS must match. */
#include "system.h"

// clang-format off
#define EACH(i, array) for (size_t i = 0; i < sizeof(array) / sizeof *(array); i++)
#define EXACTLY(code) ".set push; .set noreorder;" code "; .set pop"

static const uint32_t words[] = {0, 1, 31, 33, 0x80, 0x8000, 0x12345678, 0x80000000, 0xffffffff};
static const double reals[] = {
    0.0, -0.0, 0.5, -1.5, 2.5, 1.7, 1e-3, 2147483647.25, -2147483648.25, -3e9, __builtin_nan(""),
};

/* %0 starts as the second word, %1 is the first and %2 the second. */
#define ON_WORDS(code)                                                                       \
    print_string("\n" code ": ");                                                            \
    EACH(i, words) EACH(j, words)                                                            \
    {                                                                                        \
        uint32_t out = words[j];                                                             \
        __asm__ volatile(EXACTLY(code) : "+&r"(out) : "r"(words[i]), "r"(words[j]) : "$31"); \
        print_hex(out);                                                                      \
    }

/* The result shows whether the slot ran, and whether the branch was taken. */
#define BRANCH(opening) "li %0, 0;" opening " 1f; addiu %0, 1; addiu %0, 2; 1:"
#define LINK(opening) "li $31, 0;" BRANCH(opening) "sltu $31, $0, $31; sll $31, 4; or %0, $31"

#define ON_REALS(type, code)                                                         \
    print_string("\n" code ": ");                                                    \
    EACH(i, reals) EACH(j, reals)                                                    \
    {                                                                                \
        type out = (type)reals[(i + j) % 7], a = (type)reals[i], b = (type)reals[j]; \
        __asm__ volatile(EXACTLY(code) : "+&f"(out) : "f"(a), "f"(b) : "$8", "$9");  \
        print_double(out);                                                           \
    }

#define TO_WORD(type, code)                                                          \
    print_string("\n" code ": ");                                                    \
    EACH(i, reals) EACH(j, reals)                                                    \
    {                                                                                \
        uint32_t out;                                                                \
        type a = (type)reals[i], b = (type)reals[j];                                 \
        __asm__ volatile(EXACTLY(code) : "=&r"(out) : "f"(a), "f"(b) : "$f0", "$8"); \
        print_hex(out);                                                              \
    }

#define COMPARE(type, name) TO_WORD(type, "c." name " $fcc5, %1, %2; li %0, 1; movf %0, $0, $fcc5")
#define CONVERT(type, name) TO_WORD(type, name " $f0, %1; mfc1 %0, $f0")
#define ROUNDING(mode, name) \
    "li $8, " #mode "; ctc1 $8, $31;" name " $f0, %1; mfc1 %0, $f0; ctc1 $0, $31"

#define IN_PRECISION(type, F)                                                                     \
    ON_REALS(type, "madd." F " %0, %0, %1, %2")                                                   \
    ON_REALS(type, "msub." F " %0, %0, %1, %2")                                                   \
    ON_REALS(type, "nmadd." F " %0, %0, %1, %2")                                                  \
    ON_REALS(type, "nmsub." F " %0, %0, %1, %2")                                                  \
    ON_REALS(type, "recip." F " %0, %1")                                                          \
    ON_REALS(type, "rsqrt." F " %0, %1")                                                          \
    COMPARE(type, "f." F)                                                                         \
    COMPARE(type, "un." F) COMPARE(type, "eq." F) COMPARE(type, "ueq." F) COMPARE(type, "olt." F) \
        COMPARE(type, "ult." F) COMPARE(type, "ole." F) COMPARE(type, "ule." F)                   \
            COMPARE(type, "sf." F) COMPARE(type, "ngle." F) COMPARE(type, "seq." F)               \
                COMPARE(type, "ngl." F) COMPARE(type, "lt." F) COMPARE(type, "nge." F)            \
                    COMPARE(type, "le." F) COMPARE(type, "ngt." F) CONVERT(type, "round.w." F)    \
                        CONVERT(type, "trunc.w." F) CONVERT(type, "ceil.w." F)                    \
                            CONVERT(type, "floor.w." F) TO_WORD(type, ROUNDING(0, "cvt.w." F))    \
                                TO_WORD(type, ROUNDING(1, "cvt.w." F))                            \
                                    TO_WORD(type, ROUNDING(2, "cvt.w." F))                        \
                                        TO_WORD(type, ROUNDING(3, "cvt.w." F))                    \
                                            TO_WORD(type, "c.lt." F " %1, %2;" BRANCH("bc1tl"))   \
                                                TO_WORD(type, "c.lt." F " $fcc2, %1, %2;" BRANCH( \
                                                                  "bc1fl $fcc2,"))

static void integers(void)
{
    ON_WORDS("rotr %0, %1, 0")
    ON_WORDS("rotr %0, %1, 13")
    ON_WORDS("rotrv %0, %1, %2")
    ON_WORDS("seb %0, %1")
    ON_WORDS("seh %0, %1")
    ON_WORDS("wsbh %0, %1")
    ON_WORDS("clz %0, %1")
    ON_WORDS("ext %0, %1, 0, 32")
    ON_WORDS("ext %0, %1, 5, 11")
    ON_WORDS("ext %0, %1, 31, 1")
    ON_WORDS("ins %0, %1, 0, 32")
    ON_WORDS("ins %0, %1, 5, 11")
    ON_WORDS("ins %0, %1, 31, 1")
    ON_WORDS("sync; ehb; ssnop; pref 0, 0(%1); prefx 0, %1(%2); synci 0($sp)")
    ON_WORDS(BRANCH("beql %1, %2,"))
    ON_WORDS(BRANCH("bnel %1, %2,"))
    ON_WORDS(BRANCH("blezl %1,"))
    ON_WORDS(BRANCH("bgtzl %1,"))
    ON_WORDS(BRANCH("bltzl %1,"))
    ON_WORDS(BRANCH("bgezl %1,"))
    ON_WORDS(LINK("bltzal %1,"))
    ON_WORDS(LINK("bgezal %1,"))
    ON_WORDS(LINK("bltzall %1,"))
    ON_WORDS(LINK("bgezall %1,"))
    ON_WORDS("bal 1f; nop; 1: addiu $31, 16; jr.hb $31; li %0, 1; li %0, 2")
    ON_WORDS("bal 1f; nop; 1: addiu %0, $31, 16; jalr.hb %0; nop; nop; subu %0, $31")
    ON_WORDS("srl %0, %1, 25; sll %0, 25; ori %0, 2; ctc1 %0, $31; cfc1 %0, $31; ctc1 $0, $31")
}

static void floats(void)
{
    IN_PRECISION(float, "s")
    IN_PRECISION(double, "d")
    TO_WORD(double, "mfhc1 %0, %1")
    TO_WORD(float, "ctc1 $0, $31; c.lt.s %1, %2; c.eq.s $fcc7, %1, %2; cfc1 %0, $31; srl %0, 23")
    ON_REALS(double, "mfhc1 $8, %1; mthc1 $8, %0")
    ON_REALS(float, "addiu $8, $sp, -16; li $9, 4; swxc1 %1, $9($8); lwxc1 %0, $8($9)")
    ON_REALS(double, "addiu $8, $sp, -16; li $9, 8; sdxc1 %1, $9($8); ldxc1 %0, $8($9)")
}
// clang-format on

int main(void)
{
    integers();
    floats();
    print_char('\n');
    return 0;
}
