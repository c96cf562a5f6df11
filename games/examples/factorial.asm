# Recursion: factorial(n) = n * factorial(n - 1), and factorial(0) = 1.
#
# Try this: click left of the line number at `base` to set a breakpoint, press
# Run, and open Stack & heap. Each unfinished call has a frame there, which
# holds its own n and the address to return to.

        .data
label:  .asciiz "5! = "

        .text
        .globl  main
main:   la      $a0, label
        li      $v0, 4                  # print_string
        syscall

        li      $a0, 5
        jal     factorial
        move    $a0, $v0
        li      $v0, 1                  # print_int
        syscall
        li      $a0, '\n'
        li      $v0, 11                 # print_char
        syscall
        li      $v0, 10                 # exit
        syscall

# factorial: multiplies the numbers from 1 to n.
#   in:  $a0 = n
#   out: $v0 = n!
factorial:
        addi    $sp, $sp, -8            # make a frame of two words
        sw      $ra, 4($sp)             # the call below overwrites $ra
        sw      $s0, 0($sp)             # and our caller wants its $s0 back
        move    $s0, $a0                # so n is safe in $s0
        beqz    $s0, base

        addi    $a0, $s0, -1
        jal     factorial               # $v0 = (n - 1)!
        mul     $v0, $v0, $s0
        j       return

base:   li      $v0, 1

return: lw      $s0, 0($sp)
        lw      $ra, 4($sp)
        addi    $sp, $sp, 8             # give the frame back
        jr      $ra
