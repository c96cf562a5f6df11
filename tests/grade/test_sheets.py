"""Reading the sites' sheets in any language, and what goes back in the sheet to upload."""
import csv
import io
import json

from grading import RIGHT, SIX, WRONG, Grading

DUE = SIX + "due: 2025-03-01 21:00\ntime_zone: Europe/Oslo\nlate: [90%, 50%]\n"
MOODLE = {f"{name}_assignsubmission_file/a.asm": RIGHT for name in ("Ana One_21", "Bo Two_22")}
CANVAS = {"one_11_90_a.asm": RIGHT, "two_12_91_a.asm": WRONG}

# Headings; then the word for a participant, a status, an extension, "yes", and 2 March 2025 at 21:30.
LANGUAGES = {
    "en": ("Identifier,Full name,Email address,Status,Grade,Maximum Grade,Grade can be changed,"
           "Last modified (submission),Online text,Last modified (grade),Feedback comments",
           "Participant ", "Submitted for grading", "Extension granted until: ", "Yes",
           "Sunday, 2 March 2025, 9:30 PM"),
    "fr": ("Identifiant,Nom complet,Adresse de courriel,Statut,Note,Note maximale,La note peut être modifiée,"
           "Dernière modification (travail remis),Texte en ligne,Dernière modification (note),Commentaires",
           "Participant", "Remis pour évaluation", "Prolongation accordée jusqu'au\u00a0: ", "Oui",
           "dimanche 2 mars 2025, 21:30"),
    "es": ("Identificador,Nombre completo,Dirección de correo,Estado,Calificación,Calificación máxima,"
           "La calificación puede ser cambiada,Última modificación (entrega),Texto en línea,"
           "Última modificación (calificación),Comentarios",
           "Participante", "Enviado para calificar", "Plazo ampliado hasta: ", "Sí",
           "domingo, 2 de marzo de 2025, 21:30"),
    "ja": ("ID,氏名,メールアドレス,ステータス,評点,最大評点,評定は変更可能です。,最終更新日時 (提出),オンラインテキスト,"
           "最終更新日時 (評定),フィードバックコメント",
           "参加者", "評定のために提出済み", "次の日時まで延長が許可されました: ", "Yes", "2025年 03月 2日(日曜日) 21:30"),
}


def worksheet(language):
    """Ana has an extension. Bo has none, and has typed one into the text area. Cy handed in nothing."""
    headings, word, status, extension, yes, date = LANGUAGES[language]
    granted = f"{status} - {extension}{date}"
    return [headings.split(","),
            [f"{word}21", "Ana One", "ana@example.edu", granted, "", "20,00", yes, date, "", "-", ""],
            [f"{word}22", "Bo Two", "bo@example.edu", status, "", "20,00", yes, date, granted, "-", ""],
            [f"{word}23", "Cy Three", "cy@example.edu", "x", "", "20,00", yes, "-", "", "-", ""]]


class Sheets(Grading):
    def fill(self, rows, files, *options, assignment=SIX, status=0):
        if not isinstance(rows, (str, bytes)):
            text = io.StringIO()
            csv.writer(text).writerows(rows)
            rows = text.getvalue()
        self.write("s.csv", rows)
        return self.grade(assignment, files, "--sheet", "s.csv", *options, status=status)

    def column(self, site, heading):
        rows = self.table(f"out/{site}.csv")
        return [row[rows[0].index(heading)] for row in rows[1:]]


class Worksheets(Sheets):
    def test_languages(self):
        for language in LANGUAGES:
            with self.subTest(language):
                rows = worksheet(language)
                graded = self.fill(rows, MOODLE, assignment=DUE)
                self.assertEqual(self.column("moodle", rows[0][4]), ["20", "10", "0"])
                self.assertEqual((graded["23"]["name"], graded["23"]["email"]), ("Cy Three", "cy@example.edu"))
                self.assertEqual(list(self.listed("extension").values()), [["21"]])
                self.assertIn(f"used for submission times: '{rows[0][7]}'", self.listed("sheet-columns"))

    def test_columns_in_another_order(self):
        for language in ("en", "fr", "es"):
            for order in ([10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0], [0, 4, 9, 1, 10, 5, 6, 8, 3, 7, 2]):
                with self.subTest(language=language, order=order):
                    rows = worksheet(language)
                    self.fill([[row[i] for i in order] for row in rows], MOODLE, assignment=DUE)
                    self.assertEqual(self.column("moodle", rows[0][4]), ["20", "10", "0"])

    def test_an_order_that_hides_the_grades(self):
        rows = [row[::-1] for row in worksheet("ja")]
        self.fill(rows, MOODLE, status=66)
        self.assertIn("choose with --column", self.done.stderr)
        self.fill(rows, MOODLE, "--column", "評点")
        self.assertEqual(self.column("moodle", "評点"), ["20", "20", "0"])

    def test_grades_that_are_all_the_same_are_not_the_maximum(self):
        rows = worksheet("fr")
        for row in rows[1:]:
            row[4] = "5,00"
        self.fill(rows, MOODLE)
        self.assertEqual(self.column("moodle", "Note"), ["20", "20", "5,00"])
        self.fill([row[:5] + row[6:] for row in rows], MOODLE, "--column", "Note", status=66)
        self.assertIn("no clear maximum", self.done.stderr)

    def test_other_numbers_in_a_class_of_one(self):
        files = {"Ana One_21_assignsubmission_file/a.asm": RIGHT}
        self.fill("ID,Name,Ort,Matrikel,Status,Bewertung,Bestwertung\nTeilnehmer21,Ana One,,4711,x,,80.00\n", files)
        self.assertEqual(self.column("moodle", "Bewertung"), ["80"])
        self.fill("ID,Name,Bestwertung,Bewertung\nTeilnehmer21,Ana One,80.00,12.00\n", files, "--column", "Bew")
        self.assertEqual(self.column("moodle", "Bewertung"), ["80"])

    def test_overridden_due_dates(self):
        rows = worksheet("es")
        dates = [["Desde", "Fecha de entrega", "Fecha límite"], ["", "sábado, 1 de marzo de 2025, 21:00", ""],
                 ["", "domingo, 2 de marzo de 2025, 12:00", "lunes, 31 de marzo de 2025, 12:00"], ["", "", ""]]
        self.fill([row[:4] + more + row[4:] for row, more in zip(rows, dates)], MOODLE, assignment=DUE)
        self.assertEqual(self.column("moodle", "Calificación"), ["20", "18", "0"])

    def test_a_date_that_cannot_be_read(self):
        rows = worksheet("fr")
        rows[1][3] = "Remis - Prolongation: 2 Hlakubele 2025, 21:30"
        self.fill(rows, MOODLE, assignment=DUE, status=66)
        self.assertRegex(self.done.stderr, "s.csv:2: '2 Hlakubele 2025, 21:30' has a month that .*\n.*--times")
        self.write("t.csv", "id,submitted\n22,2025-03-01 12:00\n")
        self.fill(rows, MOODLE, "--times", "t.csv", assignment=DUE)
        self.assertEqual(list(self.listed("unreadable-time").values()), [["21"]])
        self.assertEqual(self.column("moodle", "Note"), ["20", "20", "0"])

    def test_groups_in_another_language(self):
        groups = ["Groupe", "Équipe 22", "Groupe par défaut", "Équipe 22"]
        rows = [row[:4] + [group] + row[4:] for row, group in zip(worksheet("fr"), groups)]
        files = {"Équipe 22_22_assignsubmission_file/a.asm": WRONG,
                 "Groupe par défaut_assignsubmission_file_a.asm": RIGHT}
        graded = self.fill(rows, files)
        self.assertEqual(self.column("moodle", "Note"), ["0", "20", "0"])
        self.assertEqual([each["name"] for each in graded.values()], ["Ana One", "Bo Two", "Cy Three"])
        self.grade(SIX, files)
        self.assertTrue(self.listed("no-sheet"))
        self.assertNotIn("moodle.csv", self.tree("out"))

    def test_a_group_is_not_the_participant_with_its_number(self):
        files = {"Red team_21_assignsubmission_file/a.asm": RIGHT}
        for language in ("en", "es"):
            self.fill(worksheet(language), files, status=66)
            self.assertIn("has the name or the group of a submission such as 'Red team'", self.done.stderr)
        self.grade(SIX, files)
        self.assertTrue(self.listed("may-be-groups"))

    def test_one_changed_name_makes_no_group(self):
        rows = worksheet("en")
        rows[1][1] = "Married Since"
        self.fill(rows, MOODLE)
        self.assertEqual(self.column("moodle", "Grade"), ["20", "20", "0"])

    def test_blind_marking(self):
        files = {"Participante_21_assignsubmission_file/a.asm": RIGHT}
        for rows in (worksheet("es"), [row[:1] + row[3:] for row in worksheet("es")]):
            self.fill(rows, files, assignment=DUE)
            self.assertEqual(self.column("moodle", "Calificación"), ["20", "0", "0"])

    def test_a_locked_grade(self):
        rows = worksheet("en")
        rows[2][6] = "No"
        self.fill(rows, MOODLE)
        self.assertEqual(self.listed("grade-locked"), {"": ["22"]})

    def test_shards_give_the_same_files(self):
        groups = ["Grupo", "Rojo", "Azul", "Rojo"]
        rows = [row[:4] + [group] + row[4:] for row, group in zip(worksheet("es"), groups)]
        rows[2][5] = "3,00"
        self.fill(rows, {f"{name}_assignsubmission_file/a.asm": RIGHT for name in ("Rojo_1", "Azul_2", "Verde_3")},
                  assignment=DUE)
        for shard in "12":
            self.phobos("grade", "a.yaml", "class1", "--sheet", "s.csv", "--shard", f"{shard}/2", "-o", shard)
        self.phobos("grade", "merge", "1", "2", "--sheet", "s.csv", "-o", "merged")
        self.assertEqual(self.tree("merged"), self.tree("out"))


class OtherSites(Sheets):
    def test_canvas_with_split_names(self):
        self.fill("ID,FirstName,LastName,Section,Notes,Six (8),Lab (9),Current Score,Override Score (Final Term)\n"
                  ",,,,,Manual Posting,,,\n"
                  ',,    Points Possible,,,"1,000.00",5.00,(read only),\n11,Ana,One,S,old,,4,80,90\n', CANVAS)
        self.assertEqual(self.table("out/canvas.csv"), [
            ["LastName", "FirstName", "ID", "Section", "Six (8)", "Current Score"],
            ["", "", "", "", "Manual Posting", ""], ["    Points Possible", "", "", "", "1,000.00", "(read only)"],
            ["One", "Ana", "11", "S", "1000", "80"]])

    def test_blackboard_in_another_language(self):
        rows = [["Achternaam", "Voornaam", "Gebruikersnaam", "Student-ID", "Six [Totaal punten: 7,5 Score] |42"],
                ["One", "Ana", "ana", "7", "Cijfer vereist"], ["Two", "Bo", "bo", "8", "Wordt uitgevoerd(5,00)"],
                ["Three", "Cy", "cy", "9", "Cijfer vereist"], ["Four", "Di", "di", "10", ""]]
        for order in (slice(None), slice(None, None, -1)):
            self.fill([row[order] for row in rows], {"Six_ana_poging_2025-03-01-10-00-00_a.asm": RIGHT},
                      "--site", "blackboard")
            self.assertEqual(self.column("blackboard", rows[0][4]), ["7,5", rows[2][4], rows[3][4], "0"])
            self.assertEqual(sorted(self.listed("cell-kept").values()), [["bo"], ["cy"]])
            self.assertEqual(self.listed("grade-changed"), {"from Cijfer vereist to 7,5": ["ana"]})

    def test_blackboard_gets_quoted_cells_between_commas(self):
        self.fill("Username;Six [Total Pts: 10] |7\nana;\n", {"ana.asm": RIGHT})
        self.assertEqual(self.read("out/blackboard.csv"), '"Username","Six [Total Pts: 10] |7"\n"ana","10"\n')

    def test_brightspace_in_another_language(self):
        heading = "Six Puntencijfer <Numeriek MaxPunten:40 Gewicht:5>"
        self.fill(f"Gebruikersnaam,Achternaam,Voornaam,{heading},Einde-regel\n#s1,Łoś,Éva,,#\n#s2,Two,Bo,,#\n",
                  {"31-5 - E\u0301VA ŁOŚ - 1 mrt 2025 0905/a.asm": RIGHT})
        self.assertEqual(self.column("brightspace", heading), ["40", "0"])

    def test_a_plain_sheet_in_another_language(self):
        self.fill("Kurs 3\n\nNr;Matrikelnummer;Fach\n1;4711;x\n2;4712;x\n", {"4712.asm": RIGHT})
        self.assertEqual(self.read("out/sheet.csv"), "Nr;Matrikelnummer;Fach;Six\n1;4711;x;0\n2;4712;x;10\n")
        self.assertEqual(self.listed("new-column"), {"'Six' in sheet.csv": []})
        self.fill("4711,x\n4712,y\n", {"4711.asm": RIGHT, "4712.asm": RIGHT}, status=66)
        self.assertIn("needs a heading", self.done.stderr)

    def test_a_plain_sheet_is_no_worksheet(self):
        self.fill("login,weight,from,to\nuser1,1.0,-,-\nuser2,1.0,-,-\n", {"user1.asm": RIGHT})
        self.assertEqual(self.column("sheet", "Six"), ["10", "0"])
        self.fill("team,id\nTeam 22,21\nTeam 21,23\n", MOODLE)
        self.assertEqual(self.column("sheet", "Six"), ["10", ""])

    def test_a_sheet_that_is_not_utf8(self):
        self.fill("id,name\na,Zoë\n".encode("cp1252"), {"a.asm": RIGHT})
        self.assertEqual(self.column("sheet", "name"), ["Zoë"])
        self.assertIn("read as Windows-1252", self.done.stdout)


class Filling(Sheets):
    def test_an_unknown_maximum(self):
        for site, sheet in [("canvas", "Student,ID,Section,Six (8)\nOne,11,S,\n"),
                            ("canvas", "Student,ID,Section,Six (8)\nPoints Possible,,,0.00\nOne,11,S,\n"),
                            ("moodle", 'Identifier,Grade,Scale\nParticipant 11,,"Fail\nPass"\n'),
                            ("blackboard", "Username,Six |7\n11,\n"),
                            ("blackboard", 'Username,"Six [Total Pts: 1,000] |7"\n11,\n'),
                            ("brightspace", "Username,Six Points Grade,End-of-Line Indicator\n#11,,#\n"),
                            ("sheet", "id,Six\n11,\n")]:
            with self.subTest(sheet):
                self.fill(sheet, {"11.asm": RIGHT}, status=66)
                self.assertRegex(self.done.stderr, "no clear maximum.*--out-of")
                self.fill(sheet, {"11.asm": RIGHT}, "--out-of", "2.5")
                self.assertIn("2.5", self.table(f"out/{site}.csv")[-1])
                self.assertTrue(self.listed("scaled"))
        self.fill(sheet, {"11.asm": RIGHT}, "--out-of", "0", status=64)

    def test_every_changed_grade_is_listed(self):
        old = {str(100 + i): f"{i}.50" for i in range(30)} | {"200": "B+", "201": "50.00", "202": "", "203": "EX"}
        self.fill("Student,ID,Section,Six (8)\nPoints Possible,,,50\n" +
                  "".join(f"S,{student},A,{grade}\n" for student, grade in old.items()),
                  {f"s_{student}_9{student}_a.asm": RIGHT for student in old})
        self.assertEqual(self.listed("grade-changed"),
                         {f"from {grade} to 50": [student] for student, grade in old.items() if student <= "200"})
        self.assertEqual(self.listed("cell-kept"), {"excused": ["203"]})

    def test_other_cells_go_back_as_they_came(self):
        cells = ["=1+1", "+ tidy", "@home", "  spaced  ", "two\r\nlines", 'say "hi"', "a;b", "\u202eright", "007"]
        self.fill([["id", "note"]] + [[f"s{i}", cell] for i, cell in enumerate(cells)], {"s0.asm": RIGHT})
        with open(self.folder / "out/sheet.csv", encoding="utf-8", newline="") as sheet:
            self.assertEqual([row[1] for row in csv.reader(sheet)][1:], cells)

    def test_what_students_write_is_no_formula(self):
        self.fill(worksheet("en"), {"Ana One_21_assignsubmission_file/=cmd().pdf": "x"})
        self.assertRegex(self.column("moodle", "Feedback comments")[0], r"^<pre>.*=cmd\(\)")
        self.assertEqual(self.table("out/grades.csv")[1][7][:7], "'=cmd()")

    def test_quotes(self):
        self.fill('id, name\na, "One, Ana" \nb,Bo "B" Two\n', {"a.asm": RIGHT})
        self.assertEqual(self.column("sheet", " name"), ["One, Ana", 'Bo "B" Two'])
        for rows, message in [('a,"x\ny"\nb,"Bo" Two\nc,"C"\n', "s.csv:4: a cell goes on after its closing quote"),
                              ('a,x\r\n\r\nb,"Bo\n', "s.csv:4: a quote is never closed"),
                              ("a" + "," * 30000, "more than 20000 columns")]:
            self.fill("id,name\n" + rows, {"a.asm": RIGHT}, status=66)
            self.assertIn(message, self.done.stderr)

    def test_a_merge_says_which_options_need_a_sheet(self):
        self.grade(SIX, {"a.asm": RIGHT})
        done = self.phobos("grade", "merge", "out", "--column", "Six", "--out-of", "5", "-o", "merged")
        self.assertIn("--column has no effect without --sheet", done.stderr)
        self.assertIn("--out-of has no effect without --sheet", done.stderr)
        self.assertEqual(self.read("merged/grades.csv"), self.read("out/grades.csv"))

    def test_a_merge_lists_the_columns_of_a_sheet_that_is_new_to_it(self):
        self.grade(SIX, {"a.asm": RIGHT})
        self.write("s.csv", "id,room\na,4\n")
        self.phobos("grade", "merge", "out", "--sheet", "s.csv", "-o", "merged")
        review = json.loads(self.read("merged/results.json"))["review"]
        self.assertIn("ignored: 'room'", [each["detail"] for each in review])


class Times(Grading):
    def test_each_column_is_listed(self):
        self.write("t.csv", "Kennung,submitted,Date,Extension,Verlängert bis,\na,2025-03-01 10:00,,,2025-03-09,\n")
        self.grade(DUE, {"a.asm": RIGHT}, "--times", "t.csv")
        self.assertEqual(list(self.listed("times-columns")), [
            "ignored: 'Date', 'Verlängert bis', column 6", "used for extensions: 'Extension'",
            "used for submission times: 'submitted'", "used for who each row is: 'Kennung'"])

    def test_dates_in_other_languages(self):
        dates = {
            "03-01T21:05": ["Samstag, 1. März 2025, 21:05", "1. Mär. 2025 um 21:05 Uhr", "01.03.2025 21:05",
                            "zaterdag, 1 maart 2025, 21:05", "samedi 1er mars 2025 à 21h05", "1 MAR 2025 9:05 pm",
                            "lauantai, 1. maaliskuuta 2025, 21.05", "lørdag 1. mars 2025 kl. 21:05",
                            "суббота, 1 марта 2025 г., 21:05", "2025. március 1., szombat, 21:05",
                            "2025年03月1日 星期六 21:05", "2025년 3월 1일 토요일, 오후 9:05"],
            "10-03T00:05": ["petak, 3. listopada 2025., 00:05", "sexta-feira, 3 de outubro de 2025 às 00:05",
                            "Cuma, 3 Ekim 2025, 12:05 AM", "divendres, 3 d’octubre 2025, 00:05"],
            "11-03T09:05": ["poniedziałek, 3 listopada 2025, 09:05", "pondělí, 3. listopadu 2025, 09.05"]}
        cases = [(date, f"2025-{moment}:00Z") for moment, forms in dates.items() for date in forms]
        self.write("t.csv", "id,submitted\n" + "".join(f's{i},"{date}"\n' for i, (date, _) in enumerate(cases)))
        graded = self.grade(DUE.replace("Europe/Oslo", "UTC"), {f"s{i}.asm": RIGHT for i in range(len(cases))},
                            "--times", "t.csv")
        self.assertEqual([(date, graded[f"s{i}"]["submitted"]) for i, (date, _) in enumerate(cases)], cases)

    def test_words_that_could_change_the_time_are_refused(self):
        for date in ["3 listopada 2025 09:05", "1 jui 2025 09:05", "1 March 2025 9:05 EST", "1 Μαρτίου 2025 9:05 μμ"]:
            self.write("t.csv", f"id,submitted\na,{date}\n")
            self.grade(DUE, {"a.asm": RIGHT}, "--times", "t.csv", status=66)
            self.assertIn(f"t.csv:2: '{date}'", self.done.stderr)


class Doubts(Sheets):
    def test_headings_count_before_the_order_of_columns(self):
        dates = ["Geändert (Abgabe)", "Geändert (Bewertung)"]
        cells = {"Nummer": ["5501", "5502"], "Kommentar": ["", ""], "Bewertung": ["5,00", "5,00"],
                 "Bestwertung": ["20,00", "20,00"], dates[0]: ["-", "-"], dates[1]: ["-", "-"]}
        for order in [["Nummer", "Bestwertung", *dates, "Bewertung"], ["Bewertung", "Kommentar", "Bestwertung", *dates],
                      ["Bestwertung", "Bewertung", *dates]]:
            with self.subTest(order):
                rows = [["ID", "Name", *order]] + [[f"Teilnehmer/in2{i + 1}", name, *(cells[key][i] for key in order)]
                                                   for i, name in enumerate(["Ana One", "Bo Two"])]
                self.fill(rows, MOODLE)
                self.assertEqual({key: self.column("moodle", key) for key in order},
                                 {key: ["20", "20"] if key == "Bewertung" else cells[key] for key in order})

    def test_a_date_that_may_be_an_extension(self):
        for status, score, listed in [("Plazo hasta: 3 de marzo de 2025, 23:59", 10, []),
                                      ("Plazo hasta el 3 de marzo de 2025, 23:59", 5, [["21"]])]:
            rows = worksheet("es")
            rows[1][3] = status
            self.assertEqual(self.fill(rows, MOODLE, assignment=DUE)["21"]["score"], score)
            self.assertEqual(list(self.listed("unused-date").values()), listed)

    def test_blackboards_grades_in_words(self):
        files = {f"Six_{user}_attempt_2025-03-01-09-15-00_{name}": RIGHT
                 for user, name in [("a", "a.asm"), ("b", "a.asm"), ("c", "a.asm"), ("d", "a.pdf")]}
        self.fill([["Username", "Six [Total Pts: 10] |1"], ["a", "85.00%"], ["b", "Pass"], ["c", "Needs Grading"],
                   ["d", "Complete"]], files)
        self.assertEqual(self.listed("grade-changed"), {"from 85.00% to 10": ["a"], "from Pass to 10": ["b"]})
        self.assertEqual(self.table("out/blackboard.csv")[-1], ["d", "Complete"])

    def test_two_students_are_not_taken_for_one_without_receipts(self):
        files = {f"Six_{user}_attempt_2025-03-01-09-15-00_a.asm": RIGHT for user in ("ana_one", "bo_one")}
        self.grade(SIX, files, status=66)
        self.assertIn("receipts (.txt) are missing", self.done.stderr)
        self.assertEqual(len(self.grade(SIX, {name.replace("attempt", "x"): RIGHT for name in files})), 2)

    def test_brightspaces_maximum_among_other_numbers(self):
        files = {"1-2 - Ana One - Mar 1, 2025 905 PM/a.asm": RIGHT}
        for label, status in [("PointsMax", 0), ("Points", 66)]:
            heading = f"Six Note <Numérique Pondération:15 {label}:75>"
            self.fill([["ID org", "Nom", "Prénom", heading, "Fin"], ["#1", "One", "Ana", "", "#"]], files,
                      status=status)
            if status == 0:
                self.assertEqual(self.column("brightspace", heading), ["75"])
        self.assertIn("--out-of", self.done.stderr)

    def test_canvas_keeps_its_translated_leading_columns(self):
        self.fill("Estudiante,ID,Sección,Otro (1),Six (2)\nPoints Possible,,,5,20\nUno,11,A,3,\n", CANVAS)
        self.assertEqual(self.table("out/canvas.csv")[::2], [["Estudiante", "ID", "Sección", "Six (2)"],
                                                             ["Uno", "11", "A", "20"]])

    def test_a_sheet_that_is_not_from_this_run_is_named(self):
        self.write("out/sheet.csv", "mine")
        self.grade(SIX, CANVAS)
        self.assertIn("out/sheet.csv is not from this run", self.done.stdout)

    def test_utf16_is_read_only_with_its_byte_order_mark(self):
        rows = "id,submitted\r\n11,2025-03-02 09:15\r\n"
        for text in (rows, "あいう" * 200 + "\r\n" + rows):
            for encoding in ("utf-16-le", "utf-16-be"):
                self.write("t.csv", ("\ufeff" + text).encode(encoding))
                self.assertEqual(self.scores(DUE, CANVAS, "--times", "t.csv")["11"], 9)
                self.write("t.csv", text.encode(encoding))
                for option in ("--times", "--sheet"):
                    self.grade(DUE, CANVAS, option, "t.csv", status=66)
                    self.assertIn("t.csv seems to be UTF-16 without a byte-order mark", self.done.stderr)
        self.write("t.xlsx", b"PK\3\4\n\0\0\0xl/workbook.xml")
        self.grade(DUE, CANVAS, "--times", "t.xlsx", status=66)
        self.assertIn("t.xlsx is not text; save the sheet as CSV", self.done.stderr)
