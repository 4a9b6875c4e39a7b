// Edits that were not made, as the player is told of them.

/** @import { Edit, Reply, Request, Slot } from "./sheet.js" */
/**
 * A change that was not saved, kept until the player has dealt with it.
 * @typedef {object} Trouble
 * @property {string} name
 * @property {string} phase
 * @property {string[]} mine what the player had entered
 * @property {string[]} [removed] what the player had taken out
 * @property {string} [slot] if it was changed elsewhere meanwhile
 * @property {Request["change"]} [change] with a `slot`, the edit to send again if the player insists
 * @property {Slot} [shown] and how that edit shows until it is saved
 * @property {string} [why] if it was refused
 * @property {string[]} [joined] the names of the later refusals that it also tells of
 */

/**
 * @param {Reply} reply
 * @param {Edit[]} batch
 * @returns {Trouble[]}
 */
export function troublesIn(reply, batch) {
  return batch.flatMap((edit) => {
    if (edit.name in reply.refused) return [refusedEdit(edit, reply.refused[edit.name])];
    const { name, phase, shown } = edit;
    const change = edit.change.kind === "set" ? edit.change : undefined;
    const conflicts = reply.conflicts.filter((conflict) => conflict.edit === name);
    return conflicts.map(({ slot, mine }) => ({ name: `${name} ${slot}`, phase, slot, mine, change, shown }));
  });
}

/**
 * @param {Edit} edit
 * @param {string} why
 * @returns {Trouble}
 */
export function refusedEdit({ name, phase, change, shown }, why) {
  if (change.kind === "take") return { name, phase, why, mine: [change.text] };
  if (change.kind === "answer") return { name, phase, why, mine: [change.chosen ?? "This is not an order"] };
  if (change.kind === "confirm") return { name, phase, why, mine: ["Yes, these are my orders"] };
  if (change.kind === "retype") {
    const [was, now] = [linesOf(change.was), linesOf(change.now)];
    return { name, phase, why, mine: without(now, was), removed: without(was, now) };
  }
  const now = shown?.texts ?? change.now.filter((item) => typeof item === "string");
  // A slot makes one line, so that a list in a new order shows as a change.
  return { name, phase, why, mine: linesOf(now.join(", ")), removed: linesOf(change.was.join(", ")) };
}

/**
 * Adds a trouble to a list. A slot has one conflict, and edits that were refused for one reason make one trouble.
 * @param {Trouble[]} list
 * @param {Trouble} trouble
 */
export function withTrouble(list, trouble) {
  if (list.some(({ name, joined }) => name === trouble.name || joined?.includes(trouble.name))) return list;
  if (trouble.slot) return [...list.filter(({ slot }) => slot !== trouble.slot), trouble];
  const index = list.findIndex(({ phase, why }) => phase === trouble.phase && why === trouble.why);
  return index < 0 ? [...list, trouble] : list.with(index, netChange(list[index], trouble));
}

/**
 * Lists what was lost, a line to each change.
 * @param {Trouble} trouble
 */
export function lostLines({ mine, removed = [] }) {
  return [...removed.map((line) => `Remove ${line}`), ...mine];
}

/**
 * Joins two refusals. What one entered and the other took out, such as a half-typed line, is in neither list.
 * @param {Trouble} first
 * @param {Trouble} second
 * @returns {Trouble}
 */
function netChange(first, second) {
  const [removedFirst, removedSecond] = [first.removed ?? [], second.removed ?? []];
  return {
    ...first,
    mine: [...without(first.mine, removedSecond), ...without(second.mine, removedFirst)],
    removed: [...without(removedFirst, second.mine), ...without(removedSecond, first.mine)],
    joined: [...(first.joined ?? []), second.name],
  };
}

/** @param {string} text */
function linesOf(text) {
  return text
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
}

/**
 * Removes one line for each of `others`, since a vote that is written twice counts twice.
 * @param {string[]} lines
 * @param {string[]} others
 */
function without(lines, others) {
  const left = [...lines];
  for (const other of others) if (left.includes(other)) left.splice(left.indexOf(other), 1);
  return left;
}

/**
 * Says whether anything was lost. Refused edits may have undone each other.
 * @param {Trouble} trouble
 */
export function isWorthTelling(trouble) {
  return Boolean(trouble.slot) || lostLines(trouble).length > 0;
}
