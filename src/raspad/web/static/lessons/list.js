// Marks the list of lessons with this device's progress, and leads to the first step that is left.
import { noteIfFinished, stepsLeft } from "./progress.js";

/** @param {HTMLAnchorElement} entry */
function mark(entry) {
  const steps = Number(entry.dataset.steps);
  const left = stepsLeft(entry.dataset.lesson ?? "", steps);
  if (left.length === steps) return;
  const progress = /** @type {HTMLElement} */ (entry.querySelector(".progress"));
  progress.textContent = left.length ? `${steps - left.length} of ${steps} steps done` : "✓ Done";
  const address = new URL(entry.href);
  address.searchParams.set("step", String(left[0] ?? 1));
  entry.href = address.href;
}

// The browser's Back button may show this page again without loading it.
addEventListener("pageshow", () => {
  const entries = [...document.querySelectorAll("a")].filter((entry) => entry.dataset.lesson);
  for (const entry of entries) mark(entry);
  noteIfFinished(entries.map(({ dataset }) => ({ id: dataset.lesson ?? "", steps: Number(dataset.steps) })));
});
