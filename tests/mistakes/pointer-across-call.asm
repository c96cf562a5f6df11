# A function puts a count where its caller keeps a pointer.
        .data
table:  .word   1, 2
        .text
main:   la      $t2, table
        jal     count
        sw      $v0, 0($t2)             # <- bad-address
        li      $v0, 10
        syscall
count:  li      $t3, 12
        move    $t2, $t3
        move    $v0, $t2
        jr      $ra
