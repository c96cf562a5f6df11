/** Named time zones, from the copy of the tz database that Node has for Intl. */

/** Intl also knows Java's abbreviations, such as IST, which are no names of the database. */
const shortNames = ["CET", "EET", "EST", "GMT", "HST", "MET", "MST", "PRC", "ROC", "ROK", "UCT", "UTC", "WET"];

/** The zones whose daylight saving time is UTC in winter, with the moments from which it has been. */
const winterIsDaylight: Record<string, number> = {
  "Europe/Dublin": Date.UTC(1971, 9, 31) / 1000,
  "Africa/Casablanca": Date.UTC(2018, 9, 29) / 1000,
  "Africa/El_Aaiun": Date.UTC(2018, 9, 29) / 1000,
};

/** The latest that a Date can be, in seconds. */
const mostSeconds = 8.64e12;

export class Zones {
  private readonly formats = new Map<string, Intl.DateTimeFormat>();

  /** Intl takes more than the native program does, and an assignment should work with both. */
  has(name: string): boolean {
    if (!/^[A-Z]/.test(name) || name.startsWith("SystemV/")) return false;
    if (name.length === 3 && !shortNames.includes(name)) return false;
    try {
      const proper = this.format(name).resolvedOptions().timeZone;
      return proper === name || proper.toLowerCase() !== name.toLowerCase();
    } catch {
      return false;
    }
  }

  /** As zone_time_at in sim/platform/zone.h. */
  timeAt(name: string, moment: number): { offset: number; isDaylight: boolean } {
    const format = this.format(name);
    const shown = format.format(Math.max(-mostSeconds, Math.min(moment, mostSeconds)) * 1000);
    const [, sign, hours = 0, minutes = 0, seconds = 0] = /GMT([+-])(\d+):(\d+)(?::(\d+))?$/.exec(shown) ?? [];
    const size = Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds);
    const since = winterIsDaylight[format.resolvedOptions().timeZone] ?? Infinity;
    return { offset: sign === "-" ? -size : size, isDaylight: size === 0 && moment >= since };
  }

  private format(timeZone: string): Intl.DateTimeFormat {
    let format = this.formats.get(timeZone);
    format ??= new Intl.DateTimeFormat("en-US", { timeZone, timeZoneName: "longOffset" });
    this.formats.set(timeZone, format);
    return format;
  }
}
