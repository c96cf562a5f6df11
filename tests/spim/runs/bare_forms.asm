# The bare machine refuses the mnemonics of pseudo-instructions, but not further forms of the others.
# options: -bare -noexception
# alone: yes
        .globl  __start
__start:
        add     $t0, $zero, 40
        addi    $t0, 2
        mtc1    $t0, $2
        c.un.d  $f0, $f0
        ssnop
        sw      $t0, ($sp)
        mfc1    $a0, $2
        add     $v0, $zero, 1
        syscall
        add     $v0, $zero, 10
        syscall
