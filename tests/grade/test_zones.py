"""Times in named zones, compared with Python's zoneinfo."""
import os
import random
import struct
import zoneinfo
from datetime import datetime, timedelta, timezone
from pathlib import Path
from unittest import mock

from grading import RIGHT, SIX, Grading

# Both hemispheres, shifts of 30 minutes and of two hours, changes at negative times and after 24:00,
# a day that was skipped, and zones that have given up daylight saving time.
ODD_ZONES = """America/Chicago Europe/Oslo Australia/Sydney Australia/Lord_Howe Antarctica/Troll America/Nuuk
Asia/Jerusalem America/Santiago America/Havana America/St_Johns Pacific/Chatham Pacific/Apia Africa/Cairo
Asia/Kathmandu Asia/Tehran America/Sao_Paulo Europe/Moscow Etc/GMT+12""".split()

# Zone files list transitions up to 2037 at most, and give a rule for the years after.
YEARS = (2011, 2025, 2040, 2400)
WEEK, MINUTE = timedelta(weeks=1), timedelta(minutes=1)


def transitions(zone, year):
    """What the clocks showed as each change of the year came."""
    def offset(moment):
        return moment.astimezone(zone).utcoffset()

    for week in range(53):
        early = datetime(year, 1, 1, tzinfo=timezone.utc) + week * WEEK
        late = early + WEEK
        if offset(early) == offset(late):
            continue
        while late - early > MINUTE:
            middle = early + (late - early) // MINUTE // 2 * MINUTE
            early, late = (middle, late) if offset(middle) == offset(early) else (early, middle)
        yield late.replace(tzinfo=None) + offset(early)


def tables(version):
    """A header and its tables, for a zone with no transitions that is an hour ahead of UTC."""
    return b"TZif" + version + bytes(15) + struct.pack(">6IiBB4s", 0, 0, 0, 0, 1, 4, 3600, 0, 0, b"ONE")


def with_rule(rule):
    return 2 * tables(b"2") + f"\n{rule}\n".encode()


class Zones(Grading):
    def submit(self, zone, readings, due="2000-01-01 12:00", status=0):
        """The record of a student who handed in at each of these times."""
        self.write("times.csv", "id,submitted\n" + "".join(f"s{i},{each}\n" for i, each in enumerate(readings)))
        graded = self.grade(SIX + f"due: {due}\ntime_zone: {zone}\nlate: [90%]\n",
                            {f"s{i}.asm": RIGHT for i in range(len(readings))}, "--times", "times.csv",
                            as_zip=True, status=status)
        return graded and [graded[f"s{i}"] for i in range(len(readings))]

    def moments(self, *arguments):
        return [each["submitted"] for each in self.submit(*arguments)]

    def install(self, contents):
        """Makes this the file of the only zone, which is called Here."""
        self.write("zones/Here", contents)
        patch = mock.patch.dict(os.environ, TZDIR=str(self.folder / "zones"))
        patch.start()
        self.addCleanup(patch.stop)

    def test_zones_agree_with_zoneinfo(self):
        dice = random.Random(8536)
        others = sorted(name for name in zoneinfo.available_timezones() if name.startswith(("America/", "Asia/")))
        for name in ODD_ZONES + dice.sample(others, 20):
            zone = zoneinfo.ZoneInfo(name)
            readings = [datetime(year, 1, 1) + dice.randrange(365 * 24 * 60) * MINUTE for year in 2 * YEARS]
            readings += [change + minutes * MINUTE for year in YEARS for change in transitions(zone, year)
                         for minutes in (-61, -60, -1, 0, 30, 60)]
            expected = [f"{each.replace(tzinfo=zone).astimezone(timezone.utc):%Y-%m-%dT%H:%M:%SZ}"
                        for each in readings]
            with self.subTest(name):
                self.assertEqual(self.moments(name, readings), expected)

    def test_a_late_day_ends_by_the_zones_clocks(self):
        for name in ODD_ZONES[:6]:
            for change in transitions(zoneinfo.ZoneInfo(name), 2040):
                due = (change - timedelta(days=1)).replace(hour=12, minute=0)
                readings = [due + timedelta(days=2), due + timedelta(days=2) + MINUTE]
                with self.subTest(name, due=due):
                    graded = self.submit(name, readings, f"{due:%Y-%m-%d %H:%M}")
                    self.assertEqual([each["days_late"] for each in graded], [2, 3])

    def test_a_rule_whose_daylight_saving_time_is_in_winter(self):
        self.install(with_rule("IST-1GMT0,M10.5.0,M3.5.0/1"))  # Ireland's
        winter, summer, skipped, twice = "2025-01-09 12:00", "2025-07-09 12:00", "2025-03-30 01:30", "2025-10-26 01:30"
        self.assertEqual(self.moments("Here", [winter, summer, skipped, twice]),
                         ["2025-01-09T12:00:00Z", "2025-07-09T11:00:00Z", "2025-03-30T00:30:00Z",
                          "2025-10-26T00:30:00Z"])

    def test_rules_by_day_of_the_year_and_files_without_a_rule(self):
        readings = ["2024-02-28 12:00", "2024-02-29 12:00", "2024-03-01 12:00"]
        for contents, hours in ((with_rule("AAA0BBB,J60,J300"), [12, 12, 11]),
                                (with_rule("AAA0BBB,59,300"), [12, 11, 11]),
                                (with_rule("AAA0BBB,0/0,J365/25"), [11, 11, 11]), (with_rule("<-03>3"), [15, 15, 15]),
                                (with_rule(""), [11, 11, 11]), (tables(b"\0"), [11, 11, 11])):
            self.install(contents)
            self.assertEqual([int(moment[11:13]) for moment in self.moments("Here", readings)], hours, contents)

    def test_a_damaged_file_is_no_zone(self):
        whole = next(path for folder in zoneinfo.TZPATH if (path := Path(folder, "Europe/Oslo")).exists()).read_bytes()
        for size in (0, 4, 43, 44, len(whole) // 2, len(whole) - 10, len(whole) - 1):
            self.install(whole[:size])
            self.submit("Here", ["2025-03-01 12:00"], status=65)
            self.assertIn("not a time zone", self.done.stderr)
