# Names for the syscalls that the game uses, and shorthands for printing.
# Every macro here overwrites $a0 and $v0 and nothing else.

.eqv SYS_PRINT_INT      1
.eqv SYS_PRINT_STRING   4
.eqv SYS_PRINT_CHAR     11
.eqv SYS_READ           14
.eqv SYS_EXIT           17
.eqv SYS_SET_SEED       40
.eqv SYS_RANDOM_BELOW   42

.eqv STANDARD_INPUT     0
.eqv RANDOM_STREAM      0
.eqv FALSE              0
.eqv TRUE               1

# Prints a quoted string: say("Hello\n")
.macro say(%text)
        .data
quoted: .asciiz %text
        .text
        la      $a0, quoted
        li      $v0, SYS_PRINT_STRING
        syscall
.end_macro

# Prints a register with one of the print syscalls: print(SYS_PRINT_INT, $t0)
.macro print(%service, %register)
        move    $a0, %register
        li      $v0, %service
        syscall
.end_macro
