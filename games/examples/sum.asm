# A first program: add up an array of bytes and print the total.

        .data
numbers: .byte  2, 4, 3
count:  .word   3

        .text
        .globl  main
main:   la      $t0, numbers            # address of the next number
        lw      $t1, count              # how many are left
        li      $t2, 0                  # the total so far

loop:   beqz    $t1, done
        lb      $t3, 0($t0)
        add     $t2, $t2, $t3
        addi    $t0, $t0, 1
        addi    $t1, $t1, -1
        j       loop

done:   move    $a0, $t2
        li      $v0, 1                  # print_int
        syscall
        li      $a0, '\n'
        li      $v0, 11                 # print_char
        syscall
        li      $v0, 10                 # exit
        syscall
