/** The home page, and a numbered deal's. */

import { gettext } from "../../i18n.js";
import { dropOldLogs } from "../../net/logbook.js";
import { Table } from "../../table/table.js";
import { find, readData } from "../dom.js";
import { Note } from "../note.js";
import { Status } from "../status.js";
import { dealAddress, variantReminder } from "../words.js";
import { Chooser } from "./chooser.js";
import { Ending } from "./ending.js";
import { Solo } from "./solo.js";
import { preferUnplayed, rememberUnplayed } from "./unplayed.js";

const status = new Status();
const note = new Note();
const ending = new Ending(() => chooser.newDeal());
const table = new Table(find("[data-table]"), {
  onAction: (action) => {
    if (!solo.game.actions.length) rememberUnplayed(null);
    solo.act(action);
  },
  controls: find("[data-table-controls]"),
  keyboard: "page",
});
const chooser = new Chooser((opening, wasTyped) => {
  solo.abandon();
  solo = new Solo(opening, chooser.autoplay, render);
  const [{ number }, { play }] = [solo, solo.game];
  history.replaceState(null, "", wasTyped ? dealAddress(play.rules.variant, number) : "/");
  begin();
});
let solo = new Solo(preferUnplayed(readData("opening")), chooser.autoplay, render);

function begin() {
  const { variant } = solo.game.play.rules;
  const isUnplayed = !solo.live && location.pathname === "/";
  const deal = { deal: solo.number ?? 0, variant, unwinnable: solo.isUnwinnable };
  rememberUnplayed(isUnplayed ? deal : null);
  render();
  chooser.follow(variant);
}

function render() {
  const { play, isOver } = solo.game;
  table.show(play, { locked: isOver });
  status.showGame(play.rules.variant, solo.number, play.moves);
  status.showClock(() => ({ elapsedMs: solo.elapsedMs, isRunning: solo.isUnderWay }));
  note.show(solo.live, isOver ? "" : remark());
  ending.show(solo);
  chooser.warnOfAbandoning(solo.isUnderWay);
}

function remark() {
  if (solo.isUnwinnable) return gettext("This deal is proven impossible. You are welcome to try.");
  if (solo.live?.race.day && !solo.game.play.moves) return gettext("Practice on the daily’s deal");
  if (solo.isTimedOut) return gettext("Time is up. You can finish anyway, unranked.");
  if (solo.isPractice) return gettext("The server could not be reached, so this is practice.");
  return solo.game.actions.length ? "" : variantReminder(solo.game.play.rules.variant);
}

// Most visitors never scroll down to the rules, so their scripts wait for those who do.
const reader = new IntersectionObserver(
  async (entries) => {
    if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
    reader.disconnect();
    await import("../learn/guide.js");
  },
  { rootMargin: "0px 0px -1px" },
);
reader.observe(find("[data-guide]"));

begin();
dropOldLogs();
