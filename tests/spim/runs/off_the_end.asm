# Running off the end stops the program, with status 0.
# fails: yes
# alone: yes
main:   li      $a0, 5
        li      $v0, 1
        syscall
