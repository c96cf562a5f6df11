# Find the bug: this should print 3*3 + 4*4 = 25, but it prints another number.
#
# MARS runs it without a word. Press Run, and phobos stops where it first goes
# wrong and says why. Follow the links in the explanation, then mend it.

        .data
label:  .asciiz "3*3 + 4*4 = "

        .text
        .globl  main
main:   li      $a0, 3
        jal     square
        move    $t0, $v0                # the first square

        li      $a0, 4
        jal     square
        add     $t1, $t0, $v0           # plus the second

        la      $a0, label
        li      $v0, 4                  # print_string
        syscall
        move    $a0, $t1
        li      $v0, 1                  # print_int
        syscall
        li      $a0, '\n'
        li      $v0, 11                 # print_char
        syscall
        li      $v0, 10                 # exit
        syscall

# square: multiplies a number by itself, by adding.
#   in:  $a0 = n, which is not negative
#   out: $v0 = n * n
square: li      $v0, 0
        move    $t0, $a0                # the additions that are left
again:  beqz    $t0, return
        add     $v0, $v0, $a0
        addi    $t0, $t0, -1
        j       again
return: jr      $ra
