        .data
name:   .asciiz "Anna"
scores: .space  40                      # @scores
        .text
main:   la      $t0, scores             # @address
        sw      $zero, 0($t0)           # @fault
        li      $v0, 10
        syscall
