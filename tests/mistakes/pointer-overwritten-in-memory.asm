# A loop that goes one too far overwrites the pointer after its array.
        .data
array:  .word   0, 0
cursor: .word   array
        .text
main:   li      $t0, 0x10010000
        li      $t1, 3
fill:   sw      $t1, 0($t0)
        addi    $t0, $t0, 4
        addi    $t1, $t1, -1
        bnez    $t1, fill
        lw      $t2, cursor
        sw      $t2, -4($sp)
        lw      $t2, -4($sp)
        lw      $t3, 0($t2)             # <- bad-address
        li      $v0, 10
        syscall
