# The secret of the solution. Unit width in pixels: 8, unit height in pixels: 8
# Display width in pixels: 128, display height in pixels: 64, base address for display: 0x10008000
        .data
secret_name:    .space 32
secret_text:    .space 32
        .text
main:   la $a0, secret_name
        li $a1, 6
        li $v0, 8
        syscall
        li $a1, 0
        li $v0, 13
        syscall
        move $a0, $v0
        la $a1, secret_text
        li $a2, 31
        li $v0, 14
        syscall
        move $a2, $v0
        li $a0, 1
        li $v0, 15
        syscall
        move $a0, $a2
        li $v0, 17
        syscall
triple: sll $v0, $a0, 1
        addu $v0, $v0, $a0
        jr $ra
paint:  li $t0, 0
dab:    sll $t1, $t0, 2
        addu $t1, $t1, $gp
        sw $t0, 0($t1)
        addiu $t0, $t0, 1
        blt $t0, $a0, dab
        jr $ra
