# The four MARS services that the kernels use, on Linux o32 system calls.
        .data
service_text: .space  16
service_break: .word service_heap
        .lcomm  service_heap, 4194304
        .text
service:
        la      $a1, service_text
        beq     $v0, 5, 2f
        beq     $v0, 1, 5f
        beq     $v0, 9, 7f
        li      $a0, 0
        li      $v0, 4001
        syscall
2:      li      $a0, 0
        li      $a2, 15
        li      $v0, 4003
        syscall
        li      $v0, 0
3:      lbu     $t0, 0($a1)
        blt     $t0, 48, 4f
        mul     $v0, $v0, 10
        addu    $v0, $v0, $t0
        addiu   $v0, $v0, -48
        addiu   $a1, $a1, 1
        b       3b
4:      jr      $k0
5:      addiu   $a1, $a1, 16
        li      $a2, 0
6:      remu    $t0, $a0, 10
        divu    $a0, $a0, 10
        addiu   $t0, $t0, 48
        addiu   $a1, $a1, -1
        addiu   $a2, $a2, 1
        sb      $t0, 0($a1)
        bnez    $a0, 6b
        li      $a0, 1
        li      $v0, 4004
        syscall
        jr      $k0
7:      lw      $v0, service_break
        addu    $a0, $a0, $v0
        sw      $a0, service_break
        jr      $k0
