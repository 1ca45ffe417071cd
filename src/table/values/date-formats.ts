// The formats of a date, split into fields. Temporal parses only ISO 8601, and not every browser has it.
import { DAY_SECONDS, parseTime } from "./time-parser.ts";

/** `year` has two or four digits. `time` is the text after the date. */
export interface DateFields {
  readonly year: string;
  readonly month: number;
  readonly day: number;
  readonly time: string;
}

/** In English, German, French, Spanish, Italian, Portuguese and Dutch, without diacritics. */
const MONTH_NAMES = [
  "january januar janvier enero gennaio janeiro januari",
  "february februar fevrier febrero febbraio fevereiro februari",
  "march marz mrz mars marzo marco maart mrt",
  "april avril abril aprile",
  "may mai mayo maggio maio mei",
  "june juni juin junio giugno junho",
  "july juli juillet julio luglio julho",
  "august aout agosto augustus",
  "september septembre septiembre settembre setembro",
  "october oktober octobre octubre ottobre outubro",
  "november novembre noviembre novembro",
  "december dezember decembre diciembre dicembre dezembro",
];

const WEEKDAY = String.raw`(?:[a-z]{2,10}\.?,? )?`;
const MONTH_NAME = String.raw`(?<month>[a-zäçéû]{3,10})\.?`;
const YEAR = String.raw`(?<year>\d{4}|\d\d(?!:))(?!\d)`;
const DAY = String.raw`(?<day>\d\d?)(?:st|nd|rd|th|\.)?`;

const PLAIN_TIME = String.raw`(?:[01]\d|2[0-3]):[0-5]\d(?::[0-5]\d(?:\.\d+)?)?Z?`;
const ISO_DATE = new RegExp(String.raw`^\d{4}-\d\d-\d\d(?:[T ]${PLAIN_TIME})?$`);
const PLAIN_TIME_SUFFIX = new RegExp(`^[T ]${PLAIN_TIME}$`);
const YEAR_FIRST = /^(\d{4})([-/.])(\d\d?)\2(\d\d?)(?!\d)/;
const PACKED = /^((?:1[89]|20)\d\d)(\d\d)(?:(\d\d)(?:[T_ ]?(\d\d)(\d\d)?(\d\d(?:\.\d+)?)?(?![\d:]))?|$)/;
const QUARTER = /^(\d{4})[- ]?Q([1-4])$/i;
const OTHER_FORMATS = [
  String.raw`(?<year>\d{4})[-/M](?<month>\d\d)$`,
  String.raw`(?<month>\d\d?)/(?<year>(?:19|20)\d\d)$`,
  String.raw`(?<year>\d{4})年(?<month>\d\d?)月(?:(?<day>\d\d?)日)?`,
  String.raw`(?<year>\d{4})[- /]?${MONTH_NAME}(?:[- /]?(?<day>\d\d?)(?![\d:]))?`,
  `${WEEKDAY}${DAY}[- /]?${MONTH_NAME},?[- /]?${YEAR}`,
  String.raw`${WEEKDAY}${MONTH_NAME} +${DAY}(?<time> \d\d:\d\d:\d\d(?: UTC| GMT)?) (?<year>\d{4})$`,
  `${WEEKDAY}${MONTH_NAME}[- /]${DAY},?[- /]${YEAR}`,
  String.raw`${MONTH_NAME}(?:,? |[-/]|(?=\d{4}))(?<year>\d{4}|(?<=-)\d\d)$`,
].map((source) => new RegExp(`^${source}`, "i"));

const TIME =
  /^(?:[T_:]|,? +)(\d\d?:[\d:.,]+(?:\s?[ap]\.?m\.?)?) ?(?:Z|UTC|GMT)?(?:([-+])(\d\d):?([0-5]\d)?)?$/i;
const MAX_OFFSET_HOURS = 14;

/** The commonest format, read without substrings at four times the speed. NaN for any other. */
export function parseIsoDate(text: string): number {
  if (!ISO_DATE.test(text)) return NaN;
  const year = 100 * readPair(text, 0) + readPair(text, 2);
  const seconds = text.length > 10 ? readPlainTime(text, 11) : 0;
  return computeEpochDays(year, readPair(text, 5), readPair(text, 8), seconds);
}

/** `text` matches `PLAIN_TIME` from `start` to its end. */
function readPlainTime(text: string, start: number): number {
  const length = text.length - start;
  const minutes = 60 * readPair(text, start) + readPair(text, start + 3);
  const fraction = length > 9 ? Number.parseFloat(text.slice(start + 8)) : 0;
  return 60 * minutes + (length > 6 ? readPair(text, start + 6) : 0) + fraction;
}

function readPair(text: string, index: number): number {
  return 10 * text.charCodeAt(index) + text.charCodeAt(index + 1) - 11 * 48;
}

/** The fields of a date whose format fixes their order. */
export function splitDate(text: string): DateFields | undefined {
  const iso = YEAR_FIRST.exec(text);
  if (iso) return { year: iso[1], month: +iso[3], day: +iso[4], time: text.slice(iso[0].length) };
  const packed = PACKED.exec(text);
  if (packed) {
    const [matched, year, month, day = 1, hour, minute = "00", second = "00"] = packed;
    const time = hour === undefined ? "" : `T${hour}:${minute}:${second}`;
    return { year, month: +month, day: +day, time: time + text.slice(matched.length) };
  }
  const quarter = QUARTER.exec(text);
  if (quarter) return { year: quarter[1], month: 3 * +quarter[2] - 2, day: 1, time: "" };
  for (const format of OTHER_FORMATS) {
    const match = format.exec(text);
    if (!match?.groups) continue;
    const { year, month, day = 1, time = text.slice(match[0].length) } = match.groups;
    return { year, month: Number(month) || parseMonthName(month), day: +day, time };
  }
  return undefined;
}

/** 0 unless `name` is the start of the name of exactly one month. */
function parseMonthName(name: string): number {
  const prefix = ` ${name
    .toLowerCase()
    .normalize("NFD")
    .replace(/[\u0300-\u036f]/g, "")}`;
  const isMatch = (names: string): boolean => ` ${names}`.includes(prefix);
  const index = MONTH_NAMES.findIndex(isMatch);
  return index === MONTH_NAMES.findLastIndex(isMatch) ? index + 1 : 0;
}

/** Seconds from midnight UTC, for the text that follows a date. NaN if the time or its offset is invalid. */
export function parseTimeOfDay(text: string): number {
  if (text === "") return 0;
  if (PLAIN_TIME_SUFFIX.test(text)) return readPlainTime(text, 1);
  const match = TIME.exec(text);
  if (!match) return NaN;
  const [, time, sign, offsetHours = 0, offsetMinutes = 0] = match;
  const seconds = parseTime(time);
  if (seconds > DAY_SECONDS || +offsetHours > MAX_OFFSET_HOURS) return NaN;
  return seconds - (sign === "-" ? -60 : 60) * (60 * +offsetHours + +offsetMinutes);
}

/** Days since 1970-01-01, or NaN if there is no such date. */
export function computeEpochDays(year: number, month: number, day: number, seconds: number): number {
  return (computeMidnight(year, month, day) + seconds) / DAY_SECONDS;
}

/** Seconds since 1970-01-01, or NaN if there is no such date. */
export function computeMidnight(year: number, month: number, day: number): number {
  if (year < 100 || month < 1 || month > 12 || day < 1) return NaN;
  const midnight = Date.UTC(year, month - 1, day);
  return day > 28 && midnight >= Date.UTC(year, month, 1) ? NaN : midnight / 1000;
}
