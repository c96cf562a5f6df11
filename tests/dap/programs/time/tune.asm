# Plays a note, then one whose every value is out of range, and then waits for a third.
.macro play (%service, %pitch, %ms, %instrument, %volume)
        li $a0, %pitch
        li $a1, %ms
        li $a2, %instrument
        li $a3, %volume
        li $v0, %service
        syscall
.end_macro
main:   play (31, 72, 250, 40, 127)
        play (31, 128, -1, -5, 200)
        play (33, 0, 1, 127, 0)
