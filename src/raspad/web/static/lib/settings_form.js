// The fields for a game's settings. The API counts in minutes, and the form in hours.
import { h } from "./dom.js";
import { select, withValue } from "./widgets.js";

/** @import { Schemas } from "../types.js" */
/** @typedef {Schemas["Schedule"]} Schedule */
/** @typedef {Schemas["BotLevel"]} Level */
/** @typedef {Schemas["Weekday"]} Weekday */
/** @typedef {Extract<keyof Schemas["Settings"], `${string}_minutes`>} Period */
/** @typedef {"early_judging" | "quick_retreats" | "press" | "press_in_retreats" | "press_in_builds" | "suggestions"} Switch */
/** @typedef {Schemas["Settings"] & {[TYPED]?: Partial<Record<Period, string>>}} Settings */
/** @typedef {{settings: Settings, change: (changes: Settings) => void}} Editing */

/** Under this key the settings carry their numbers as typed, such as `1.`. JSON leaves it out. */
const TYPED = Symbol("as typed");
const HOUR = 60;
/** @type {Weekday[]} */
const WEEK = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];
/** @type {Record<string, string>} */
const LABELS = {
  movement_minutes: "Movement, hours",
  retreat_minutes: "Retreats, hours",
  winter_minutes: "Winter, hours",
  grace_minutes: "Grace, hours",
  shortest_minutes: "Shortest phase, hours",
  "schedule.time": "Time of day",
  "schedule.zone": "Time zone",
  "schedule.days": "Days",
  quick_retreats: "Retreats do not wait for the next set time",
  early_judging: "Judge as soon as everyone is ready",
  missed: "If no orders come",
  press: "Players may send press",
  press_in_retreats: "During retreats too",
  press_in_builds: "During builds too",
  bot_level: "The bots’ level",
  suggestions: "Players may ask a bot to suggest orders",
};
/** @type {[Level, string][]} */
const LEVELS = [
  ["easy", "Easy: rules of thumb"],
  ["normal", "Normal: they look ahead"],
  ["hard", "Hard: they think for longer"],
];
/** @type {Level} */
export const USUAL_LEVEL = "normal";

/**
 * @param {Level} level
 * @param {(level: Level) => void} onChange
 */
export function levelField(level, onChange) {
  const pick = (/** @type {string} */ value) => onChange(/** @type {Level} */ (value));
  return h("label", {}, LABELS.bot_level, select(LABELS.bot_level, LEVELS, level, pick));
}

/** @returns {Settings} */
export function defaultSettings() {
  return {
    movement_minutes: 48 * HOUR,
    retreat_minutes: 24 * HOUR,
    winter_minutes: 24 * HOUR,
    grace_minutes: HOUR,
    schedule: null,
    shortest_minutes: 12 * HOUR,
    quick_retreats: false,
    early_judging: true,
    missed: "disorder",
    press: true,
    press_in_retreats: true,
    press_in_builds: true,
    bot_level: USUAL_LEVEL,
    suggestions: false,
  };
}

/**
 * @param {Settings} settings
 * @param {(settings: Settings) => void} onChange it is given the whole settings, ready to send
 */
export function settingsFields(settings, onChange) {
  /** @type {Editing} */
  const editing = { settings, change: (changes) => onChange({ ...settings, ...changes }) };
  const pickMissed = (/** @type {string} */ value) => editing.change({ missed: value === "bot" ? "bot" : "disorder" });
  /** @type {[string, string][]} */
  const policies = [
    ["disorder", "Civil disorder"],
    ["bot", "A bot orders"],
  ];
  return h(
    "div.settings",
    {},
    group(
      "Deadlines",
      timingChoice(editing),
      settings.schedule ? scheduleFields(editing, settings.schedule) : periodFields(editing),
      tick(editing, "early_judging"),
    ),
    group(
      "Late players",
      h(
        "div.fields",
        {},
        hoursField(editing, "grace_minutes"),
        h("label", {}, LABELS.missed, select(LABELS.missed, policies, settings.missed ?? "", pickMissed)),
      ),
    ),
    group(
      "Bots",
      levelField(settings.bot_level ?? USUAL_LEVEL, (bot_level) => editing.change({ bot_level })),
      tick(editing, "suggestions"),
    ),
    group(
      "Press",
      tick(editing, "press"),
      settings.press && [tick(editing, "press_in_retreats"), tick(editing, "press_in_builds")],
      settings.press && !settings.press_in_builds && h("p.hint", {}, "A Winter with a Favor Map stays open to press."),
    ),
  );
}

/**
 * A refusal of the settings, with each field named, and each limit counted, as the form does.
 * @param {string} message
 */
export function inFormWords(message) {
  return message.replace(/(?:settings\.)?([\w.]+): (?:Value error, )?((?:(?!; [\w.]+: ).)*)/g, (whole, key, fault) => {
    if (!Object.hasOwn(LABELS, key)) return whole;
    if (key === "schedule.days") return `${LABELS[key]}: choose at least one`;
    return `${LABELS[key]}: ${key.endsWith("_minutes") ? inHours(fault) : fault}`;
  });
}

/** @param {string} fault */
function inHours(fault) {
  const [, side, minutes] = fault.match(/(greater|less) than or equal to (\d+)/) ?? [];
  if (!side) return "give a number";
  return `give at ${side === "greater" ? "least" : "most"} ${Number(minutes) / HOUR}`;
}

/**
 * A comma will do for the point. It is NaN if the text is no number.
 * @param {string} hours
 */
export function minutesIn(hours) {
  return hours.trim() ? Number(hours.replace(",", ".")) * HOUR : Number.NaN;
}

/**
 * @param {string} title
 * @param {import("./dom.js").Content[]} children
 */
function group(title, ...children) {
  return h("fieldset", {}, h("legend", {}, title), children);
}

/** @param {Editing} editing */
function timingChoice({ settings, change }) {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  /** @type {(words: string, checked: boolean, schedule: Schedule | null) => import("./dom.js").View} */
  const option = (words, checked, schedule) =>
    h("label", {}, h("input", { type: "radio", name: "timing", checked, onchange: () => change({ schedule }) }), words);
  return h(
    "div.chips",
    {},
    option("After so many hours", !settings.schedule, null),
    option("At a set time", Boolean(settings.schedule), { zone, time: "19:00", days: WEEK }),
  );
}

/** @param {Editing} editing */
function periodFields(editing) {
  /** @type {Period[]} */
  const periods = ["movement_minutes", "retreat_minutes", "winter_minutes"];
  const fields = periods.map((name) => hoursField(editing, name));
  return h("div", { key: "periods" }, h("div.fields.three", {}, fields), h("p.hint", {}, "0 hours means no deadline."));
}

/**
 * @param {Editing} editing
 * @param {Schedule} schedule
 */
function scheduleFields(editing, schedule) {
  const change = (/** @type {Partial<Schedule>} */ changes) =>
    editing.change({ schedule: { ...schedule, ...changes } });
  const days = schedule.days ?? WEEK;
  const dayChip = (/** @type {Weekday} */ day) => {
    const checked = days.includes(day);
    const onchange = () => change({ days: checked ? days.filter((each) => each !== day) : [...days, day] });
    return h("label", {}, h("input", { type: "checkbox", checked, onchange }), day);
  };
  const time = { type: "time", name: "time", value: schedule.time, oninput: withValue((time) => change({ time })) };
  const zones = [...new Set([...Intl.supportedValuesOf("timeZone"), "UTC", schedule.zone])].sort();
  const zoneChoice = select(
    LABELS["schedule.zone"],
    zones.map((zone) => [zone, zone.replaceAll("_", " ")]),
    schedule.zone,
    (zone) => change({ zone }),
  );
  return h(
    "div",
    { key: "schedule" },
    h("div.chips", { role: "group", "aria-label": LABELS["schedule.days"] }, WEEK.map(dayChip)),
    h(
      "div.fields",
      {},
      h("label", {}, LABELS["schedule.time"], h("input", time)),
      h("label", {}, LABELS["schedule.zone"], zoneChoice),
      hoursField(editing, "shortest_minutes"),
    ),
    tick(editing, "quick_retreats"),
    editing.settings.quick_retreats && h("div.fields", {}, hoursField(editing, "retreat_minutes")),
  );
}

/**
 * @param {Editing} editing
 * @param {Period} name
 */
function hoursField({ settings, change }, name) {
  const minutes = settings[name] ?? Number.NaN;
  const typed = settings[TYPED]?.[name];
  const tidy = Number.isFinite(minutes) ? String(Number((minutes / HOUR).toFixed(4))) : "";
  const value = typed !== undefined && Object.is(minutesIn(typed), minutes) ? typed : tidy;
  const oninput = withValue((text) =>
    change({ [name]: minutesIn(text), [TYPED]: { ...settings[TYPED], [name]: text } }),
  );
  return h("label", {}, LABELS[name], h("input", { name, inputmode: "decimal", autocomplete: "off", value, oninput }));
}

/**
 * @param {Editing} editing
 * @param {Switch} name
 */
function tick({ settings, change }, name) {
  const onchange = () => change({ [name]: !settings[name] });
  return h("label.tick", {}, h("input", { type: "checkbox", name, checked: settings[name], onchange }), LABELS[name]);
}
