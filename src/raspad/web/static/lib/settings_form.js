// Draws the settings form that the server describes. The API counts in minutes, and the form in hours.
import { Api } from "./api.js";
import { h } from "./dom.js";
import { select, withValue } from "./widgets.js";
import { ownZone } from "./words.js";

/** @import { Schemas } from "../types.js" */
/** @import { Answers } from "./answers.js" */
/** @import { FieldFault } from "./api.js" */
/** @typedef {Schemas["SettingsForm"]} Form */
/** @typedef {Schemas["SettingField"]} Field */
/** @typedef {Schemas["Schedule"]} Schedule */
/** @typedef {Schemas["Weekday"]} Weekday */
/** @typedef {Schemas["Settings"] & {[TYPED]?: Record<string, string>}} Settings */
/** @typedef {{settings: Settings, change: (changes: Settings) => void}} Editing */

/** Under this key the settings carry their numbers as typed, such as `1.`. JSON leaves it out. */
const TYPED = Symbol("as typed");
const HOUR = 60;
/** @type {Weekday[]} */
const WEEK = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];
/** @type {Record<string, string>} */
const SCHEDULE_LABELS = { "schedule.time": "Time of day", "schedule.zone": "Time zone", "schedule.days": "Days" };
const CONTROLS = {
  tick,
  hours: numberField,
  number: numberField,
  choice: choiceField,
  zone: zoneField,
  schedule: scheduleFields,
};

/**
 * Asks the server for the form's fields and the settings' defaults.
 * @param {Answers} answers
 */
export function settingsForm(answers) {
  return answers.get(["settings form"], () => new Api().call("get", "/api/settings"));
}

/**
 * Draws every setting that applies, under its group's heading.
 * @param {Form} form
 * @param {Settings} given any that are left out have their defaults
 * @param {(settings: Settings) => void} onChange it is given the whole settings, ready to send
 */
export function settingsFields(form, given, onChange) {
  const editing = editingOf(form, given, onChange);
  const shown = form.fields.filter((field) => applies(field, editing.settings));
  const groups = [...new Set(shown.map((field) => field.group))].map((group) => {
    const rows = inRows(shown.filter((field) => field.group === group)).map((fields) => row(fields, editing));
    return h("fieldset", { key: group }, h("legend", {}, group), rows);
  });
  return h("div.settings", {}, groups);
}

/**
 * Draws one setting by itself.
 * @param {Form} form
 * @param {keyof Schemas["Settings"]} name
 * @param {Settings} given
 * @param {(settings: Settings) => void} onChange
 */
export function settingField(form, name, given, onChange) {
  const field = form.fields.find((each) => each.name === name);
  return field && CONTROLS[field.control](field, editingOf(form, given, onChange));
}

/**
 * Words a fault with the form's label, and its limit in the form's units. Returns null if it is not in a setting.
 * @param {Form} form
 * @param {FieldFault} fault
 */
export function settingFault(form, { field: key, reason, code, limit }) {
  const name = key.replace(/^settings\./, ""); // a new game and a forecast hold the settings under this key
  if (name === "schedule.days" && code === "too_short") return `${SCHEDULE_LABELS[name]}: choose at least one`;
  if (Object.hasOwn(SCHEDULE_LABELS, name)) return `${SCHEDULE_LABELS[name]}: ${reason}`;
  const field = form.fields.find((each) => each.name === name);
  if (!field) return null;
  if (CONTROLS[field.control] !== numberField) return `${field.label}: ${reason}`;
  if (limit === null) return `${field.label}: give a ${field.control === "hours" ? "number" : "whole number"}`;
  return `${field.label}: give at ${code === "too_small" ? "least" : "most"} ${limit / unitOf(field)}`;
}

/**
 * Reads hours as minutes. Returns NaN if the text is not a number.
 * @param {string} hours
 */
export function minutesIn(hours) {
  return numberIn(hours) * HOUR;
}

/** @param {string} text a comma will do for the point */
function numberIn(text) {
  return text.trim() ? Number(text.replace(",", ".")) : Number.NaN;
}

/** @param {Field} field */
function unitOf(field) {
  return field.control === "hours" ? HOUR : 1;
}

/**
 * @param {Form} form
 * @param {Settings} given
 * @param {(settings: Settings) => void} onChange
 * @returns {Editing}
 */
function editingOf(form, given, onChange) {
  const settings = { ...form.defaults, ...given };
  return { settings, change: (changes) => onChange({ ...settings, ...changes }) };
}

/**
 * @param {Settings} settings
 * @param {string} name
 */
function settingOf(settings, name) {
  return settings[/** @type {keyof Schemas["Settings"]} */ (name)];
}

/**
 * @param {Field} field
 * @param {Settings} settings
 */
function applies(field, settings) {
  return field.when.some((each) =>
    Object.entries(each).every(([name, on]) => Boolean(settingOf(settings, name)) === on),
  );
}

/** @param {Field} field */
function isNarrow(field) {
  return ["hours", "number", "choice"].includes(field.control);
}

/**
 * Splits fields into rows. Narrow fields that come together share one.
 * @param {Field[]} fields
 */
function inRows(fields) {
  /** @type {Field[][]} */
  const rows = [];
  for (const field of fields) {
    const last = rows.at(-1);
    if (last && isNarrow(last[0]) && isNarrow(field)) last.push(field);
    else rows.push([field]);
  }
  return rows;
}

/**
 * @param {Field[]} fields
 * @param {Editing} editing
 */
function row(fields, editing) {
  const controls = fields.map((field) => CONTROLS[field.control](field, editing));
  const isTicked = (/** @type {Field} */ field) => settingOf(editing.settings, field.name) === true;
  const hints = fields.filter((field) => field.hint && !isTicked(field)).map((field) => h("p.hint", {}, field.hint));
  const isLoneChoice = fields.length === 1 && fields[0].control === "choice"; // it gets the whole width
  const content =
    isNarrow(fields[0]) && !isLoneChoice
      ? h("div.fields", { class: fields.length === 3 && "three" }, controls)
      : controls;
  return h("div", { key: fields[0].name }, content, hints);
}

/**
 * @param {Field} field
 * @param {Editing} editing
 */
function tick({ name, label }, { settings, change }) {
  const checked = Boolean(settingOf(settings, name));
  const onchange = () => change({ [name]: !checked });
  return h("label.tick", {}, h("input", { type: "checkbox", name, checked, onchange }), label);
}

/**
 * @param {Field} field
 * @param {Editing} editing
 */
function choiceField({ name, label, choices }, { settings, change }) {
  const pick = (/** @type {string} */ value) => change({ [name]: value });
  return h("label", {}, label, select(label, Object.entries(choices), String(settingOf(settings, name)), pick));
}

/**
 * @param {Field} field
 * @param {Editing} editing
 */
function numberField(field, { settings, change }) {
  const { name, label } = field;
  const read = (/** @type {string} */ text) => numberIn(text) * unitOf(field);
  const number = Number(settingOf(settings, name) ?? Number.NaN);
  const typed = settings[TYPED]?.[name];
  const tidy = Number.isFinite(number) ? String(Number((number / unitOf(field)).toFixed(4))) : "";
  const value = typed !== undefined && Object.is(read(typed), number) ? typed : tidy;
  const oninput = withValue((text) => change({ [name]: read(text), [TYPED]: { ...settings[TYPED], [name]: text } }));
  return h("label", {}, label, h("input", { name, inputmode: "decimal", autocomplete: "off", value, oninput }));
}

/**
 * @param {Field} field
 * @param {Editing} editing
 */
function zoneField({ name, label }, { settings, change }) {
  return zoneChoice(label, String(settingOf(settings, name)), (zone) => change({ [name]: zone }));
}

/**
 * @param {string} label
 * @param {string} chosen
 * @param {(zone: string) => void} pick
 */
function zoneChoice(label, chosen, pick) {
  const zones = [...new Set([...Intl.supportedValuesOf("timeZone"), "UTC", chosen])].sort();
  /** @type {[string, string][]} */
  const options = zones.map((zone) => [zone, zone.replaceAll("_", " ")]);
  return h("label", {}, label, select(label, options, chosen, pick));
}

/**
 * Draws the choice between periods and a schedule, and the schedule if there is one.
 * @param {Field} field
 * @param {Editing} editing
 */
function scheduleFields({ label }, { settings, change }) {
  const { schedule } = settings;
  const zone = settings.zone === "UTC" ? ownZone() : (settings.zone ?? ownZone()); // UTC is what nobody chose
  /** @type {(words: string, checked: boolean, changes: Settings) => import("./dom.js").View} */
  const option = (words, checked, changes) =>
    h("label", {}, h("input", { type: "radio", name: "timing", checked, onchange: () => change(changes) }), words);
  return [
    h(
      "div.chips",
      {},
      option("After so many hours", !schedule, { schedule: null, zone: schedule?.zone }),
      option(label, Boolean(schedule), { schedule: { zone, time: "19:00", days: WEEK } }),
    ),
    schedule && slotFields(schedule, (changes) => change({ schedule: { ...schedule, ...changes } })),
  ];
}

/**
 * @param {Schedule} schedule
 * @param {(changes: Partial<Schedule>) => void} change
 */
function slotFields(schedule, change) {
  const days = schedule.days ?? WEEK;
  const dayChip = (/** @type {Weekday} */ day) => {
    const checked = days.includes(day);
    const onchange = () => change({ days: checked ? days.filter((each) => each !== day) : [...days, day] });
    return h("label", {}, h("input", { type: "checkbox", checked, onchange }), day);
  };
  const time = { type: "time", name: "time", value: schedule.time, oninput: withValue((time) => change({ time })) };
  return [
    h("div.chips", { role: "group", "aria-label": SCHEDULE_LABELS["schedule.days"] }, WEEK.map(dayChip)),
    h(
      "div.fields",
      {},
      h("label", {}, SCHEDULE_LABELS["schedule.time"], h("input", time)),
      zoneChoice(SCHEDULE_LABELS["schedule.zone"], schedule.zone, (zone) => change({ zone })),
    ),
  ];
}
