# The quotient is fetched, but nothing was divided.
main:   mflo    $a0
        li      $v0, 1
        syscall                         # <- uninit-register
        li      $v0, 10
        syscall
