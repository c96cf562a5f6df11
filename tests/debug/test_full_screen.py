"""The full-screen debugger on a real terminal: tmux."""
import os
import re
import shlex
import signal
import subprocess
import time

from harness import PHOBOS, ROOT, TIMEOUT_SECONDS, Case, width_of


class FullScreen(Case):
    def tmux(self, *arguments):
        return subprocess.run(["tmux", "-u", "-f", os.devnull, "-S", self.folder / "socket", *map(str, arguments)],
                              check=True, capture_output=True, encoding="utf-8").stdout

    def start(self, *arguments, environment="LC_ALL=C.UTF-8"):
        """Starts the debugger at 80x24, in a shell that then says how it left the terminal."""
        command = shlex.join(["sh", "-c", 'echo $$ > pid; exec "$@"', "sh", PHOBOS, "debug", *map(str, arguments)])
        self.tmux("new-session", "-d", "-x", 80, "-y", 24, "-c", self.folder, "sh", "-c",
                  f'trap : INT; echo shell; modes=$(stty -g); NO_COLOR= {environment} {command}; status=$?; '
                  '[ "$(stty -g)" = "$modes" ] && echo "restored, status $status"; read line')
        self.addCleanup(self.stop)
        self.expect("(phobos)")

    def stop(self):
        """Hung up on in mid-exit, a sanitized program can spin for ever, so it is killed outright."""
        group = int(self.tmux("display-message", "-p", "#{pane_pid}"))
        self.tmux("set-option", "-s", "exit-empty", "off")
        os.killpg(group, signal.SIGKILL)
        self.tmux("kill-server")

    def expect(self, *texts, without=None):
        deadline = time.monotonic() + TIMEOUT_SECONDS / 4
        while True:
            screen = self.tmux("capture-pane", "-p")
            if all(text in screen for text in texts) and not (without and without in screen):
                return screen
            self.assertLess(time.monotonic(), deadline, f"waited for {texts} and saw\n{screen}")
            time.sleep(0.02)

    def press(self, *keys):
        self.tmux("send-keys", *keys)

    def enter(self, line):
        self.press("-l", line + "\r")

    def current_line(self, screen):
        return re.search(r"^.> *\d+ +(.*?) *│", screen, re.MULTILINE)[1]

    def test_a_move_of_dots_and_boxes_and_back(self):
        self.start(ROOT / "games/dots")
        self.expect("main.asm, in main", "Registers", "Stack", "Data", "Console",
                    "F7 step", "F8 back", "F6 over", "F5 continue", "F9 breakpoint")
        self.enter("break rules_play")
        self.press("F5")
        self.expect("type the program's input", "Your move:")
        self.enter("a1t")
        first = self.current_line(self.expect("Breakpoint 1, in rules_play", "rules.asm, in", "Your move: a1t"))
        self.assertIn("$sp, $sp", first)

        self.press("F7")
        self.assertNotEqual(self.current_line(self.expect("$sp: 0x7f")), first)
        self.assertRegex(self.tmux("capture-pane", "-p", "-e"), r"\x1b\[42m\$sp")
        self.press("F8", "F8")
        self.assertEqual(self.current_line(self.expect("game.asm, in play_round")), "jal     rules_play")

        # Going back takes the console back, and going forward again does not ask for the move.
        self.enter("reverse-continue")
        self.expect("This is the start of the program.", without="Your move")
        self.press("F5")
        self.expect("Breakpoint 1, in rules_play", "Your move: a1t")
        self.enter("delete")
        self.press("F5")
        self.expect("type the program's input", without="Your move: a1t")
        self.enter("q")
        self.expect("Thanks for playing.", "exited with status 0")
        self.enter("quit")
        self.expect("shell\nrestored, status 0")

    def test_keys_choose_a_breakpoint_and_edit_commands(self):
        self.start(ROOT / "docs/average.asm")
        self.press("Down", "Down", "Down", "F9", "F5", "F5")
        self.expect("*>  9", "$t0          1")
        self.press("F9", "Right", "F2")
        self.expect(" > 10", "$t0 0x00000001", without="*")
        self.press("Left", "F3")
        self.expect("-> 00400010  sw $t2, 0($t1)")
        self.press("pri", "Tab", "*cou", "Tab", "Enter")
        self.expect("*count = 5")
        self.press("C-p", "+ 2", "C-a", "DC", "p", "Enter")
        self.expect("*count + 2 = 7")
        self.press("F1")
        self.expect("PgDn shows")
        self.press(*["NPage"] * 5)
        self.expect("leave the debugger")

    def test_it_follows_a_resize(self):
        self.start(ROOT / "docs/average.asm")
        self.tmux("resize-window", "-x", 170, "-y", 50)
        self.assertRegex(self.expect("$k1", "jr      $ra").splitlines()[0], "average.asm.*Registers.*Data")
        for columns, rows in (40, 10), (12, 4), (2, 2):
            self.tmux("resize-window", "-x", columns, "-y", rows)
            self.press("F7", "F9", "Tab", "Down")
        self.tmux("resize-window", "-x", 80, "-y", 24)
        self.assertIn("F7 step", self.expect("Paused after 4 instructions", "F2 hex").splitlines()[23])

    def test_ctrl_c_pauses_a_loop_and_a_wait_for_input(self):
        self.write("prog.asm", "li $v0, 5\nsyscall\nloop: j loop\n")
        self.start("prog.asm")
        self.press("F5")
        self.expect("Waiting for input")
        self.press("C-c")
        self.expect("Paused after 1 instruction")
        self.press("F5")
        self.expect("Waiting for input")
        self.enter("12")
        self.expect("Running after")
        self.press("C-c")
        self.expect("[interrupted]", "$v0         12")
        self.press("C-d")
        self.expect("restored, status 0")

    def test_the_programs_input_can_be_edited_abandoned_and_ended(self):
        self.write("prog.asm", "again: li $v0, 5\nsyscall\nmove $s0, $v0\nj again\n")
        self.start("prog.asm")
        self.press("F5")
        self.expect("Waiting for input")
        self.press("99", "Escape")
        self.expect("Paused after 1 instruction")
        self.press("F5")
        self.expect("Waiting for input")
        self.press("723", "Home", "C-d", "1", "Enter")
        self.expect("$s0        123", "Waiting for input")
        self.press("C-d")
        self.expect("the input has ended")

    def test_text_stays_text(self):
        self.write("prog.asm", '.data\ns: .asciiz "größe 中\x1b[2J\x07!"\n.text\n'
                               'la $a0, s # π\x1b[2J\nli $v0, 4\nsyscall\n')
        self.start("prog.asm", environment="LC_ALL=not_installed.UTF-8")
        self.press("F5")
        self.expect("\ngröße 中! ", "# π?[2J", "Ended after")

    def test_wide_characters_and_accents_keep_the_panes_in_line(self):
        self.write("prog.asm", "jal 関数 # か\u3099\n関数: addi $sp, $sp, -4\nnop\n")
        self.start("prog.asm")
        self.press("F7", "F7")
        screen = self.expect("# か\u3099", "Paused after 2")
        self.assertRegex(screen, r"(?m)0\(\$sp\) 0 +関数$")
        before_rule = [line.partition("│")[0] for line in screen.splitlines() if "│" in line]
        self.assertEqual(len(set(map(width_of, before_rule))), 1, screen)
        self.assertEqual(width_of(re.search(r"(?m)^.*0\(\$sp\).*", screen)[0]), 80)

    def test_the_data_pane_shows_a_buffer_with_cr_lf_as_text(self):
        self.write("in", "ab\r\ncd\r\n")
        self.write("prog.asm", ".data\nline: .space 16\n.text\nla $a1, line\nli $a2, 16\nli $v0, 14\nsyscall\n")
        self.start("prog.asm", "--stdin", "in")
        self.press("F5")
        self.expect(r'line      "ab\r\ncd\r\n"')

    def test_an_address_never_looks_decimal(self):
        self.write("prog.asm", "break\n.ktext 0x80000180\nmfc0 $k0, $14\n")
        self.start("prog.asm")
        self.press("F7")
        self.expect("$epc  0x400000")

    def test_warnings_are_not_hidden(self):
        self.write("prog.asm",
                   "# Bitmap display 64x64, unit size 128, base address $gp\n.data\n.byte 300\n.text\nnop\n")
        self.start("prog.asm")
        self.expect("prog.asm:3:7: warning:", "cannot connect a Bitmap Display", "Right steps")

    def test_a_signal_gives_the_terminal_back(self):
        self.start(ROOT / "docs/average.asm", environment="LC_ALL=C")
        os.kill(int((self.folder / "pid").read_text()), signal.SIGTERM)
        self.expect(f"shell\nrestored, status {128 + signal.SIGTERM}")

    def test_a_terminal_that_cannot_draw_gets_a_prompt(self):
        self.start(ROOT / "docs/average.asm", environment="TERM=dumb")
        self.expect("cannot show the full screen", "=> average.asm:6")
