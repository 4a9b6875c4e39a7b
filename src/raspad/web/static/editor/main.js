// Starts the page of `raspad variant edit`.
import { Api } from "../lib/api.js";
import { Device } from "../lib/device.js";
import { Store } from "../lib/store.js";
import { Editor } from "./editor.js";
import { listenToKeys } from "./keys.js";

const secret = location.hash.slice(1);
const editor = new Editor(new Store(new Device("editor", sessionStorage)), new Api(secret));
const { canvas, session } = editor;

listenToKeys(canvas, () => editor.escape());
addEventListener("hashchange", () => location.reload());
addEventListener("focus", () => session.refresh()); // the files may have been changed in a text editor meanwhile
addEventListener("beforeunload", (event) => {
  if (session.status === "Saving…") event.preventDefault();
});
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  const [file] = event.dataTransfer?.files ?? [];
  if (!file) return;
  event.preventDefault();
  editor.loadPicture(file);
});
session.refresh();
