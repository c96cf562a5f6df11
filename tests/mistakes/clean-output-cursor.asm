# No finding: a function leaves its pointer after what it wrote, for more to be added.
        .data
text:   .space  3
        .text
main:   la      $a1, text
        jal     put
        jal     put
        sb      $zero, 0($a1)
        li      $v0, 10
        syscall
put:    li      $t0, 'x'
        sb      $t0, 0($a1)
        addi    $a1, $a1, 1
        jr      $ra
