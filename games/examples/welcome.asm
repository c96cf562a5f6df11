# Welcome to phobos! This program asks for a number and counts down from it.
# Press Run and type a number below, or press Step to follow it line by line.

        .data                           # what the program keeps in memory
prompt: .asciiz "Count down from: "
finish: .asciiz "Lift-off!\n"

        .text                           # its instructions
        .globl  main
main:   la      $a0, prompt             # $a0 = the address of the text
        li      $v0, 4                  # service 4 prints text
        syscall

        li      $v0, 5                  # service 5 reads a number into $v0
        syscall
        move    $t0, $v0                # keep the count in $t0

loop:   blez    $t0, done               # if the count is 0 or less, we are done
        move    $a0, $t0
        li      $v0, 1                  # service 1 prints the number in $a0
        syscall
        li      $a0, '\n'               # the character that ends a line
        li      $v0, 11                 # service 11 prints a character
        syscall
        addi    $t0, $t0, -1            # take one from the count
        j       loop                    # and go round again

done:   la      $a0, finish
        li      $v0, 4
        syscall
        li      $v0, 10                 # service 10 ends the program
        syscall
