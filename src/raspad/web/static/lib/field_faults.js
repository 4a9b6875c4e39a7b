// The server names a faulty field by its key in the request, which the reader has never seen.
import { asRefusal, Refusal } from "./api.js";

/**
 * The same refusal, with the field's label in place of its key.
 * @param {unknown} error
 * @param {string} key
 * @param {string} label
 */
export function withLabel(error, key, label) {
  const { message, status } = asRefusal(error);
  return new Refusal(message.replace(new RegExp(`^${key}: (Value error, )?`), `${label}: `), status);
}
