# Homework: three functions on arrays of words.
#
# Press "Run tests" in the Tests pane. One function is right, one has a mistake
# and one is not written yet. "Debug" steps through a test that fails.
# Outside the browser, run "phobos test" in this folder.

        .data
marks:  .word   7, 12, 5

        .text
# The tests call your functions themselves. main is yours, for trying them out.
main:   la      $a0, marks
        li      $a1, 3
        jal     sum
        move    $a0, $v0
        li      $v0, 1                  # print_int
        syscall
        li      $v0, 10                 # exit
        syscall

# sum: adds up an array.
#   in:  $a0 = its address, $a1 = its length
#   out: $v0 = the sum
sum:    li      $v0, 0
more:   beqz    $a1, summed
        lw      $t0, 0($a0)
        add     $v0, $v0, $t0
        addi    $a0, $a0, 4
        addi    $a1, $a1, -1
        j       more
summed: jr      $ra

# largest: finds the largest number of an array that is not empty.
#   in:  $a0 = its address, $a1 = its length
#   out: $v0 = that number
largest:
        li      $v0, 0                  # the largest so far
next:   lw      $t0, 0($a0)
        ble     $t0, $v0, skip
        move    $v0, $t0
skip:   addi    $a0, $a0, 4
        addi    $a1, $a1, -1
        bnez    $a1, next
        jr      $ra

# negate: changes the sign of every number of an array.
#   in:  $a0 = its address, $a1 = its length
negate:                                 # your code goes here
        jr      $ra
