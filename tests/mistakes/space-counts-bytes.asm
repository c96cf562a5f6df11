# .space was given a count of words, and the pointer goes through a call and the stack.
        .data
array:  .space  4
        .text
main:   la      $a0, array
        jal     clear
        li      $v0, 10
        syscall
clear:  sw      $a0, -4($sp)
        lw      $t0, -4($sp)
        sw      $zero, 0($t0)
        sw      $zero, 4($t0)           # <- overrun
        jr      $ra
