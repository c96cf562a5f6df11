"""No command writes over one of its own inputs."""
import os

from harness import Case

READER = '.include "defs.inc"\n.data\nn: .asciiz "data.png"\n.text\nla $a0, n\nli $a1, 0\nli $v0, OPEN\nsyscall\n'
FILES = {"prog.asm": READER, "defs.inc": ".eqv OPEN 13\n", "data.png": "read by the program", "typed.png": "5\n"}


class Inputs(Case):
    def test_each_output_against_each_input(self):
        for name, contents in FILES.items():
            self.write(name, contents)
        os.symlink("prog.asm", self.folder / "link.png")
        os.link(self.folder / "defs.inc", self.folder / "twin.png")
        for command in [["run", "prog.asm", "--trace-file"], ["run", "prog.asm", "--counts", "--report"],
                        ["run", "prog.asm", "--screenshot"], ["mars", "nc", "prog.asm", "dump", ".text", "HexText"]]:
            for target in ["link.png", "twin.png", "./data.png", "typed.png"]:
                with self.subTest(command=command, target=target), open(self.folder / "typed.png") as typed:
                    self.refuse(command + [target], typed)
            self.phobos(*command, "new.png")
            self.assertGreater(os.path.getsize(self.folder / "new.png"), 0)
        self.assertEqual(set(os.listdir(self.folder)), {*FILES, "link.png", "twin.png", "new.png"})

    def refuse(self, command, typed):
        done = self.phobos(*command, stdin=None, status=64, preexec_fn=lambda: os.dup2(typed.fileno(), 0),
                           close_fds=False)
        self.assertIn(f"will not overwrite {command[-1]}", done.stderr)
        self.assertEqual({name: (self.folder / name).read_text() for name in FILES}, FILES)

    def test_a_dump_spares_a_program_that_does_not_assemble(self):
        self.write("prog.asm", ".data\n.word 1\n.text\noops\n")
        self.phobos("mars", "a", "prog.asm", "dump", ".data", "HexText", "prog.asm", status=64)
        self.assertIn("oops", (self.folder / "prog.asm").read_text())
