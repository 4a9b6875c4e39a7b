// The variants that the admin can make a game from.
/** @import { Schemas } from "../types.js" */
/** @import { Front } from "./main.js" */

/**
 * @param {Front} front
 * @returns {{value?: Record<string, Schemas["OfferedVariantReply"]>, fault?: string, faulty: string[]}}
 */
export function soundVariants({ answers, admin }) {
  const { value, fault } = answers.get(["variants"], () => admin.api.call("get", "/api/variants"), admin.api.token);
  /** @type {Record<string, Schemas["OfferedVariantReply"]>} */
  const sound = {};
  const faulty = [];
  for (const [id, variant] of Object.entries(value ?? {})) {
    if ("fault" in variant) faulty.push(`The variant ${id} has faults: ${variant.fault}`);
    else sound[id] = variant;
  }
  return { value: value && sound, fault, faulty };
}
