# No finding: the distance between two pointers indexes another array.
        .data
from:   .word   1, 2
to:     .space  8
        .text
main:   la      $t0, from
        addi    $t1, $t0, 4
        sub     $t2, $t1, $t0
        la      $t3, to
        add     $t3, $t2, $t3
        sw      $zero, 0($t3)
        li      $v0, 10
        syscall
