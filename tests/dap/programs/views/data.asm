        .data
message: .asciiz "Hello, world\n"
        .align  2
count:  .word   3
squares: .word  0, 1, 4, 9, 16, 25, 36, 49, 64, 81, 100, 121
halves: .half   -1, 2
ratio:  .double 1.5
where:  .word   squares
buffer: .space  4000
        .text
main:   la      $a0, message
        la      $t0, squares
        li      $t1, -7
        l.d     $f2, ratio
        sw      $t1, 8($t0)             # @store
        addi    $t2, $t2, 1             # @count
        sw      $t2, count
        li      $v0, 10                 # @done
        syscall
