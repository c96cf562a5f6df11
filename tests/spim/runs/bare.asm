# The bare machine has delay slots, and its data lies lower.
# options: -bare -noexception
# alone: yes
        .data
        .word   55
        .text
        .globl  __start
__start:
        lui     $t0, 0x1000
        lw      $a0, 0($t0)
        j       print
        ori     $v0, $zero, 1
print:  syscall
        ori     $v0, $zero, 10
        syscall
