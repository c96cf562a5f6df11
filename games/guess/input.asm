# Reading what the player types.

.include "system.inc"

.eqv LINE_SIZE          256

        .data
line:   .space  LINE_SIZE

        .text
        .globl  input_line, input_number, input_guess

# input_line: reads a line, cutting a very long one short.
#   out: $v0 = its text without the newline, valid until the next call
input_line:
        la      $a0, line
        li      $a1, LINE_SIZE
        li      $v0, SYS_READ_STRING
        syscall
        la      $t0, line
line_scan:
        lbu     $t1, 0($t0)
        beqz    $t1, line_end
        beq     $t1, '\n', line_end
        addiu   $t0, $t0, 1
        j       line_scan
line_end:
        sb      $zero, 0($t0)
        la      $v0, line
        jr      $ra

# input_number: reads an integer.
#   out: $v0 = the integer
input_number:
        li      $v0, SYS_READ_INT
        syscall
        jr      $ra

# input_guess: asks for a guess, naming the range, and reads it.
#   in:  $a0 = lowest, $a1 = highest
#   out: $v0 = the guess, which may be outside the range
input_guess:
        move    $t0, $a0
        say("Guess a number between ")
        say_number($t0)
        say(" and ")
        say_number($a1)
        say(":\n")
        li      $v0, SYS_READ_INT
        syscall
        jr      $ra
