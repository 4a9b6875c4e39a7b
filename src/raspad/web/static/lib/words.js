// Numbers and times, in words.

const UNITS = [
  { seconds: 86_400, letter: "d" },
  { seconds: 3600, letter: "h" },
  { seconds: 60, letter: "m" },
  { seconds: 1, letter: "s" },
];

/** @param {string} words */
export function sentence(words) {
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/**
 * @param {number} number
 * @param {string} noun
 */
export function count(number, noun, plural = `${noun}s`) {
  return `${number} ${number === 1 ? noun : plural}`;
}

/** @param {string[]} items */
export function listed(items) {
  return new Intl.ListFormat("en-GB").format(items);
}

/**
 * Words a length of time by its two largest units, such as `2d 3h`.
 * @param {number} seconds
 */
export function span(seconds) {
  const parts = [];
  let rest = Math.floor(seconds);
  for (const unit of UNITS) {
    const whole = Math.floor(rest / unit.seconds);
    rest -= whole * unit.seconds;
    if (whole || parts.length) parts.push(`${whole}${unit.letter}`);
  }
  return parts.slice(0, 2).join(" ") || "0s";
}

/**
 * Words a date and time in the reader's own zone.
 * @param {number} seconds since 1970
 */
export function moment(seconds) {
  return new Date(seconds * 1000).toLocaleString([], {
    weekday: "short",
    day: "numeric",
    month: "short",
    hour: "2-digit",
    minute: "2-digit",
  });
}

/** @param {number} seconds since 1970 */
export function weekdayAndTime(seconds) {
  return new Date(seconds * 1000).toLocaleString([], { weekday: "short", hour: "numeric", minute: "2-digit" });
}

/** Names the reader's own time zone. */
export function ownZone() {
  return Intl.DateTimeFormat().resolvedOptions().timeZone;
}

/**
 * Formats a time for a `datetime-local` field.
 * @param {number} seconds since 1970
 */
export function localTime(seconds) {
  const minutesBehind = new Date(seconds * 1000).getTimezoneOffset();
  return new Date((seconds - minutesBehind * 60) * 1000).toISOString().slice(0, 16);
}

/**
 * Reads a `datetime-local` field as seconds since 1970. Returns NaN if it is not filled in.
 * @param {string} text
 */
export function timeIn(text) {
  return new Date(text).getTime() / 1000;
}
