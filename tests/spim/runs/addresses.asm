# Where code, data, the kernel's segments and the heap begin.
        .data
datum:  .word   1
        .kdata
kdatum: .word   2
        .ktext
kcode:  jr      $ra
        .text
main:   la      $a0, main
        jal     show
        la      $a0, datum
        jal     show
        la      $a0, kdatum
        jal     show
        la      $a0, kcode
        jal     show
        li      $a0, 5
        li      $v0, 9
        syscall
        move    $a0, $v0
        jal     show
        li      $a0, 0
        li      $v0, 9
        syscall
        move    $a0, $v0
        jal     show
        li      $v0, 10
        syscall
