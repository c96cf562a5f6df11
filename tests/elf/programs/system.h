/* Output for programs that are compiled three ways: for phobos, for qemu (LINUX) and for the host.
 */
#include <stddef.h>
#include <stdint.h>

#ifndef __mips__
#include <stdio.h>

static inline void print_char(int c)
{
    putchar(c);
}
#elif defined(LINUX)
static void call_linux(int number, int first, const void *second, int third)
{
    register int v0 __asm__("$2") = number;
    register int a0 __asm__("$4") = first;
    register const void *a1 __asm__("$5") = second;
    register int a2 __asm__("$6") = third;
    __asm__ volatile("syscall"
                     : "+r"(v0)
                     : "r"(a0), "r"(a1), "r"(a2)
                     : "$1", "$3", "$7", "$8", "$9", "$10", "$11", "$12", "$13", "$14", "$15",
                       "$24", "$25", "hi", "lo", "memory");
}

static char line[4096];
static int line_size;

static inline void print_char(int c)
{
    line[line_size++] = (char)c;
    if (c == '\n') {
        call_linux(4004, 1, line, line_size);
        line_size = 0;
    }
}

int main(void);

void __start(void)
{
    call_linux(4001, main(), 0, 0);
}
#else
static inline void print_char(int c)
{
    register int v0 __asm__("$2") = 11;
    register int a0 __asm__("$4") = c;
    __asm__ volatile("syscall" : : "r"(v0), "r"(a0));
}
#endif

#ifdef __mips__
/* Compilers call these two even in freestanding code. */
void *memcpy(void *to, const void *from, size_t size)
{
    for (size_t i = 0; i < size; i++)
        ((volatile char *)to)[i] = ((const char *)from)[i];
    return to;
}

void *memset(void *to, int byte, size_t size)
{
    for (size_t i = 0; i < size; i++)
        ((volatile char *)to)[i] = (char)byte;
    return to;
}
#endif

static inline void print_string(const char *text)
{
    while (*text)
        print_char(*text++);
}

static inline void print_hex(uint32_t value)
{
    for (int shift = 28; shift >= 0; shift -= 4)
        print_char("0123456789abcdef"[value >> shift & 15]);
    print_char(' ');
}

static inline void print_int(int32_t value)
{
    char digits[10];
    int count = 0;
    uint32_t rest = value < 0 ? -(uint32_t)value : (uint32_t)value;
    do
        digits[count++] = (char)('0' + rest % 10);
    while (rest /= 10);
    if (value < 0)
        print_char('-');
    while (count > 0)
        print_char(digits[--count]);
    print_char(' ');
}

/* The bits of a number, except that processors need not agree on those of a NaN. */
static inline void print_double(double value)
{
    union {
        double value;
        uint64_t bits;
    } both = {value};
    if (value != value)
        both.bits = UINT64_MAX;
    print_hex((uint32_t)(both.bits >> 32));
    print_hex((uint32_t)both.bits);
}
