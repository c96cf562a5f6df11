.include "c.s"
.data
text: .asciiz "a string of some length"
table: .word 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, again
.text
main:   li $v0, 5               # a comment of some length
        syscall
        addi $sp, $sp, -8
        sw $v0, 4($sp)
again:  lw $a0, table($v0)
        jal twice
        jal other
        show($v0)
        lw $t0, 4($sp)
        mtc1 $t0, $f2
        c.lt.s $f2, $f4
        bc1t again
        div $t0, $t0, $v0
        ble $t0, 9, again
        li $v0, 10
        syscall
twice:  add $v0, $a0, $a0
        jr $ra
~~
.globl other
other:  beqz $a0, out
        srl $a0, $a0, 1
        jal other
out:    jr $ra
~~
main:   li $v0, 5               # a comment of some length
        syscall
again:  lw $a0, nowhere($v0)
        sllx $v0, $a0, 1
        ble $v0, 9, again
~~
.macro show(%value)
        move $a0, %value
        li $v0, 1
        syscall
.end_macro
