# A loop that counts down goes below the first element.
        .data
count:  .word   3
array:  .word   1, 2, 3
        .text
main:   la      $s0, array
        li      $t0, 2
loop:   sll     $t1, $t0, 2
        add     $t1, $s0, $t1
        lw      $t2, 0($t1)             # <- overrun
        addi    $t0, $t0, -1
        bge     $t0, -1, loop
        li      $v0, 10
        syscall
