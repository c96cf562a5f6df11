# Music: plays the start of Beethoven's Ode to Joy. Turn your sound on.
#
# Try this: change INSTRUMENT to 24 (guitar), 40 (violin) or 73 (flute).

.eqv INSTRUMENT         0               # a piano; General MIDI has 0 to 127
.eqv VOLUME             100             # from 0 to 127
.eqv EIGHTH_MS          200             # how long an eighth note lasts

.eqv C                  60              # middle C; each semitone adds 1
.eqv D                  62
.eqv E                  64
.eqv F                  65
.eqv G                  67

        .data
title:  .asciiz "Ode to Joy\n"

# Each note is a pitch and its length in eighths. A pitch of 0 ends the tune.
notes:  .byte   E, 2, E, 2, F, 2, G, 2, G, 2, F, 2, E, 2, D, 2
        .byte   C, 2, C, 2, D, 2, E, 2, E, 3, D, 1, D, 4
        .byte   E, 2, E, 2, F, 2, G, 2, G, 2, F, 2, E, 2, D, 2
        .byte   C, 2, C, 2, D, 2, E, 2, D, 3, C, 1, C, 4
        .byte   0

        .text
        .globl  main
main:   la      $a0, title
        li      $v0, 4                  # print_string
        syscall
        la      $t0, notes

play:   lbu     $a0, 0($t0)             # the pitch
        beqz    $a0, done
        lbu     $t1, 1($t0)
        mul     $a1, $t1, EIGHTH_MS     # the milliseconds
        li      $a2, INSTRUMENT
        li      $a3, VOLUME
        li      $v0, 33                 # play the note, and wait for its end
        syscall
        addi    $t0, $t0, 2
        j       play

done:   li      $v0, 10                 # exit
        syscall
