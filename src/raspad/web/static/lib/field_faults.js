// Words a refusal with the labels of a form. The server names a field by its key, which the reader has never seen.
import { asRefusal, Refusal } from "./api.js";

/** @import { FieldFault } from "./api.js" */

/**
 * Lists what is wrong, a line for each fault. If the form knows none of the fields, these are the server's own lines.
 * @param {Refusal} refusal
 * @param {(fault: FieldFault) => string | null} word returns null for a field that is not on the form
 */
export function faultLines({ message, faults }, word) {
  if (!faults.some(word)) return message.split("\n");
  return faults.map((fault) => word(fault) ?? `${fault.field}: ${fault.reason}`);
}

/**
 * Returns the same refusal, with one field's label in place of its key.
 * @param {unknown} error
 * @param {string} key
 * @param {string} label
 */
export function withLabel(error, key, label) {
  const refusal = asRefusal(error);
  const lines = faultLines(refusal, ({ field, reason }) => (field === key ? `${label}: ${reason}` : null));
  return new Refusal(lines.join("; "), refusal.status, refusal);
}
