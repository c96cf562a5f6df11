"""NAME = value, and statements parted by semicolons, in the dialects that have them."""
from editor import EditorCase

SOURCE = "B = 4*2  # bytes\nmain: li $t0, B+1; li.s $f0, 2.5\nTWICE = B * 2\njr $ra\n"


class Constants(EditorCase):
    def setUp(self):
        super().setUp()
        self.spim = self.editing(SOURCE, settings={"dialect": "spim"})

    def hover(self, marked):
        return self.spim.ask("hover", "a.asm", marked)["contents"]["value"]

    def test_hover_shows_the_definition_and_its_comment(self):
        self.assertEqual(self.spim.problems(), {})
        self.assertIn("B = 4*2", self.hover("^B+1"))
        self.assertIn("bytes", self.hover("^B+1"))

    def test_hover_knows_the_second_statement_of_a_line(self):
        shown = self.hover("^li.s")
        self.assertIn("li.s fd, real", shown)
        self.assertIn("mtc1", shown)

    def test_rename_reaches_into_expressions(self):
        edit = self.spim.ask("rename", "a.asm", "^B+1", newName="SIZE")
        self.assertEqual(self.spim.after(edit), {"a.asm": SOURCE.replace("B", "SIZE")})
