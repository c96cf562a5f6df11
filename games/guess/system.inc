# Names for the syscalls that the game uses, and shorthands for printing.
# Every macro here overwrites $a0 and $v0 and nothing else.

.eqv SYS_PRINT_INT      1
.eqv SYS_PRINT_STRING   4
.eqv SYS_READ_INT       5
.eqv SYS_READ_STRING    8
.eqv SYS_EXIT           17
.eqv SYS_SET_SEED       40
.eqv SYS_RANDOM_INT     41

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

# Prints the string whose address is in a register.
.macro say_string(%register)
        move    $a0, %register
        li      $v0, SYS_PRINT_STRING
        syscall
.end_macro

# Prints the integer in a register.
.macro say_number(%register)
        move    $a0, %register
        li      $v0, SYS_PRINT_INT
        syscall
.end_macro
