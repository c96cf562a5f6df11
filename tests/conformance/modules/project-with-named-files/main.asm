# `p` takes the .asm files, then the .s files, then the other files that are named. There is one
# more of each kind, so the order in which the system lists them plays no part.
# mars: nc ae1 se2 p {}
# mars: nc ae1 se2 p {} a.s z.asm
# mars: nc ae1 se2 p {} more/extra.asm z.asm main.asm
# mars: nc ae1 se2 p {} other.mips more
        li      $a0, 1
        li      $v0, 1
        syscall
