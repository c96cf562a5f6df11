        .globl  twice, show
        .data
label:  .asciiz "Twice: "
bytes:  .space  100

        .text
twice:  addi    $v0, $a0, 3
        jr      $ra

second: lw      $v0, 1($a0)
        jr      $ra

show:   move    $t0, $a0
        la      $a0, label
        li      $v0, 4
        syscall
        move    $a0, $t0
        li      $v0, 1
        syscall
        jr      $ra

count_bytes:
        li      $a1, 0
        li      $v0, 13
        syscall
        move    $a0, $v0
        la      $a1, bytes
        li      $a2, 100
        li      $v0, 14
        syscall
        jr      $ra
