# A buffer is read through a pointer that a call moved along it.
        .data
buffer: .space  8
        .text
main:   la      $a0, buffer
        jal     fill
        lw      $t0, 0($a0)             # <- stale-register
        li      $v0, 10
        syscall
fill:   sw      $zero, 0($a0)
        addi    $a0, $a0, 4
        jr      $ra
