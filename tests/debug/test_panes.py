"""What the panes of the full screen show of frames and instructions."""
from emulator import Emulator
from harness import PHOBOS, Case

SOURCE = """\
main:   jal     inner
        nop
inner:  li      $t0, 7
"""
F3 = "\x1bOR"


class Panes(Case):
    def start(self):
        self.write("prog.asm", SOURCE)
        screen = Emulator([PHOBOS, "debug", "prog.asm"], self.folder, 100, 40, TERM="xterm-256color", LC_ALL="C.UTF-8")
        self.addCleanup(screen.close)
        screen.expect("Paused")
        return screen

    def test_the_source_follows_the_selected_frame(self):
        screen = self.start()
        screen.type("step\n")
        screen.expect(">  3 inner:")
        screen.type("up\n")
        for text in "prog.asm, in main (frame #1)", ">  1 main:", "Registers of frame #0":
            screen.expect(text)

    def test_instructions_come_with_their_words(self):
        screen = self.start()
        screen.type(F3)
        screen.expect("00400008  addiu $t0, $zero, 7              24080007")
