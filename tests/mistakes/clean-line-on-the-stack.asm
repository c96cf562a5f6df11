# No finding: read_string fills a buffer on the stack.
# input: hello
main:   addi    $sp, $sp, -16
        move    $a0, $sp
        li      $a1, 16
        li      $v0, 8
        syscall
        li      $v0, 4
        syscall
        li      $v0, 10
        syscall
