// The front page: with the admin link, starts and lists games.
import { $, api, badge, button, copyButton, fill, guarded, h, hasLink, linkRow, readSettings } from "./common.js";

const form = $("#create"), fields = form.elements;
let variants;

function chooseVariant() {
  const variant = variants[fields.variant.value];
  for (const part of form.querySelectorAll("[data-needs]")) {
    const has = variant[part.dataset.needs];
    part.hidden = !has || has.length === 0;
  }
  const counts = [variant.players.length, ...variant.setups.toReversed()];
  fill(fields.players, counts.map(count => h("option", {}, String(count))));
  fill($("#bots"), variant.players.map(p => h("label", {}, h("input", { type: "checkbox", name: "bot", value: p.id }), " ", badge(p))));
  fields.victory.placeholder = variant.victory;
  $("#note").textContent = variant.note;
}

function houseRules() {
  const rules = {}, shown = name => !fields[name].closest("[hidden]");
  for (const name of ["victory", "last_year", "players"]) if (shown(name) && fields[name].value) rules[name] = Number(fields[name].value);
  for (const name of ["overspend", "lean", "convoy_paths"]) if (shown(name) && fields[name].selectedIndex) rules[name] = fields[name].value;
  for (const name of ["strict_disorder", "rule21"]) if (shown(name) && fields[name].checked) rules[name] = true;
  if (!fields.players.selectedIndex) delete rules.players;
  return rules;
}

async function showLinks(game) {
  const { players } = await fetch(`/api/games/${game.id}/variant`).then(response => response.json());
  const name = seat => seat.powers.map(id => players.find(p => p.id === id).name).join(", ");
  const links = [["GM", game.gm.link], ...game.seats.filter(s => !s.bot).map(s => [name(s), s.link]), ["Spectators", game.public]];
  fill($("#made"), h("h2", {}, game.name),
    h("p", {}, "Send each player their own link. These are shown only now; the GM can replace one that is lost."),
    links.map(([label, path]) => linkRow(label, path)),
    copyButton("Copy them all", links.map(([label, path]) => `${label}: ${location.origin}${path}`).join("\n")));
  $("#made").hidden = false;
  $("#made").focus();
  await listGames();
}

async function listGames() {
  const games = await api("GET", "/api/games");
  fill($("#games"), games.length ? games.map(game => {
    const seat = localStorage.getItem(`seat ${game.id}`);
    const row = h("div.row", {}, h("a.grow", { href: `/games/${game.id}` }, game.name), seat && h("a", { href: seat }, "Resume playing"), button("New GM link", async () => {
      if (confirm("The old GM link will stop working. Go on?")) row.replaceWith(linkRow(game.name, (await api("POST", `/api/games/${game.id}/gm-link`)).link));
    }));
    return row;
  }) : h("p.hint", {}, "None yet."));
}

function offerSolo(variant) {
  const { players } = variants[variant];
  fill($("#solo"), h("span", {}, "Play as"), players.map(power => button(badge(power), async () => {
    const game = await api("POST", "/api/games", {
      name: `${power.name} against the bots`, variant, bots: players.map(p => p.id).filter(id => id !== power.id),
      settings: { movement_minutes: 0, retreat_minutes: 0, winter_minutes: 0, press: false },
    });
    const { link } = game.seats.find(seat => !seat.bot);
    localStorage.setItem(`seat ${game.id}`, link);  // nobody is sent this link, so this browser remembers it
    location.href = link;
  })));
  $("#solo button").focus();
}

if (hasLink) guarded(async () => {
  variants = await api("GET", "/api/variants");
  fill(fields.variant, Object.entries(variants).map(([id, v]) => h("option", { value: id, disabled: Boolean(v.fault) }, v.name ?? `${id} (has faults)`)));
  chooseVariant();
  fields.variant.onchange = chooseVariant;
  for (const solo of document.querySelectorAll("[data-solo]")) solo.onclick = () => offerSolo(solo.dataset.solo);
  form.onsubmit = guarded(async () => showLinks(await api("POST", "/api/games", {
    name: fields.name.value, variant: fields.variant.value, rules: houseRules(), settings: readSettings(form),
    favor: variants[fields.variant.value].favor ? fields.setup.value.trim() || fields.favor.value : "default",
    corrections: fields.corrections.value, bots: new FormData(form).getAll("bot"),
  })));
  $("#import").onchange = guarded(async ({ target: { files: [file] } }) => {
    if (file) await showLinks(await api("POST", `/api/imports?name=${encodeURIComponent(file.name.replace(/\.json$/, "").slice(0, 80))}`, file));
  });
  await listGames();
  $("#locked").hidden = true;
  $("#admin").hidden = false;
})();
