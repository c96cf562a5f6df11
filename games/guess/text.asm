# The messages that more than one mode prints.

.include "system.inc"

        .text
        .globl  text_win, text_lose, text_ask_lower, text_ask_upper

# text_win: congratulates the player.
text_win:
        say("WOW! You guessed the correct number.\n")
        jr      $ra

# text_lose: tells the player that the game is lost.
text_lose:
        say("You lose!\n")
        jr      $ra

# text_ask_lower: asks for the bottom of a range.
text_ask_lower:
        say("Enter the lower limit:\n")
        jr      $ra

# text_ask_upper: asks for the top of a range.
text_ask_upper:
        say("Enter the upper limit:\n")
        jr      $ra
