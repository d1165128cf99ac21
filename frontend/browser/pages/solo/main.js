/** Runs the solo game on the home page and on a numbered deal's page. */

import "../site.js";
import { gettext } from "../../i18n.js";
import { isStoredPage } from "../../net/reach.js";
import { pages } from "../../net/urls.js";
import { Table } from "../../table/table.js";
import { openDialog } from "../dialogs.js";
import { find, readData, write } from "../dom.js";
import { Help } from "../help/help.js";
import { Note } from "../note.js";
import { onShortcut } from "../shortcuts.js";
import { Status } from "../status.js";
import { difficultyName, variantReminder } from "../words.js";
import { EndingPanel } from "./ending-panel.js";
import { NewGameDialog } from "./new-game-dialog.js";
import {
  chooseOpening,
  copyForOffline,
  openingWithoutServer,
  reloadIfOutdated,
  rememberUnplayed,
  showInAddress,
} from "./opening.js";
import { Pause } from "./pause.js";
import { isNumbered, lastGame, rememberLastGame } from "./recent-games.js";
import { SoloGame } from "./solo-game.js";

const status = new Status();
const note = new Note();
const pause = new Pause();
const ending = new EndingPanel(takeStep);
const table = new Table(find("[data-table]"), {
  onAction: (action) => solo.act(action),
  controls: find("[data-table-controls]"),
  keyboard: "page",
});
const help = new Help(table);
const giveUp = find("[data-opens=resign]");
/** @type {HTMLDialogElement} */
const giveUpDialog = find("#resign");
/** @type {HTMLAnchorElement[]} The link on the table, and the one in the dialog. */
const lastGameLinks = [find("[data-last-game]"), find("[data-last-review]")];
const newGameDialog = new NewGameDialog((opening, wasTyped) => {
  const left = solo;
  left.abandon();
  noteEnding(left);
  copyForOffline(left);
  solo = new SoloGame(opening, newGameDialog.autoplay, render);
  const [{ number }, { play }] = [solo, solo.game];
  history.replaceState(null, "", wasTyped ? pages.deal(play.rules.variant, number) : "/");
  begin();
});
const served = readData("opening") ?? openingWithoutServer();
let solo = new SoloGame(chooseOpening(served), newGameDialog.autoplay, render);
let isUnplayed = false;
let wasNumbered = false;
/** What the game was like when it was last copied. A copy costs too much to make at each render. */
let copied = "";

function begin() {
  const { variant, autoplay } = solo.game.play.rules;
  isUnplayed = Boolean(solo.fresh);
  wasNumbered = isNumbered(variant, solo.number);
  rememberUnplayed(location.pathname === "/" ? solo.fresh : null);
  find("[data-hint]").hidden = !solo.allowsHelp;
  find("[data-guide]").dataset.rules = autoplay ? `${variant} autoplay` : variant;
  offerLastGame();
  render();
  newGameDialog.follow(variant);
  newGameDialog.prefer(solo.isUnseen);
}

function render() {
  const { play, isOver, restartedLine, id, actions } = solo.game;
  if (isUnplayed && solo.isUnderWay) {
    isUnplayed = false;
    rememberUnplayed(null);
  }
  if (actions.length) lastGameLinks[0].toggleAttribute("hidden", true);
  if (solo.isPaused) table.conceal();
  else table.show(play, { locked: isOver, restartedLine });
  help.follow(solo.allowsHelp && !isOver && !solo.isPaused ? subjectOf(solo) : null);
  status.showGame(play.rules.variant, solo.number, play.moves, solo.difficulty);
  const isAssisted = solo.live?.seat?.assisted;
  status.showTags(play.rules.variant, { isAssisted, isUntimed: solo.isUntimed });
  const isRunning = solo.isUnderWay && !solo.isPaused;
  if (isOver && solo.isUntimed) status.showNoClock();
  else status.showClock(() => ({ elapsedMs: solo.elapsedMs, isRunning }));
  showInAddress(id);
  note.show(solo, isOver ? "" : noteText());
  if (isOver) giveUpDialog.close();
  noteEnding(solo);
  pause.show(solo);
  ending.show(solo, wasNumbered);
  newGameDialog.warnOfAbandoning(solo.isUnderWay);
  giveUp.toggleAttribute("disabled", !solo.isUnderWay);
  const state = [id, actions.length, solo.isUntimed, solo.live?.seat?.status].join();
  if (state !== copied) copyForOffline(solo);
  copied = state;
}

/** @param {SoloGame} attempt */
function noteEnding({ game, live, number }) {
  if (!game.isOver || !game.play.moves) return;
  const id = number && live?.seat?.game;
  rememberLastGame(id ? { id, isWon: game.play.isWon } : null);
}

function offerLastGame() {
  const last = lastGame();
  for (const link of lastGameLinks) {
    link.hidden = !last || isStoredPage;
    link.href = pages.review(last?.id ?? "");
    const text = last?.isWon
      ? gettext("Last game: review")
      : gettext("Last game: where did I lose it?");
    write(link, text);
  }
}

/** @param {import("./next-steps.js").Step} step */
function takeStep({ deal }) {
  if (deal === "random") newGameDialog.newDeal();
  else if (deal === "unseen") newGameDialog.startUnseenDeal();
  else newGameDialog.playNumber(deal, solo.game.play.rules.variant);
}

/** Go on to the next game. One that is under way is given up only by way of the dialog. */
function newGame() {
  if (solo.isUnderWay) openDialog("new-game");
  else if (solo.game.isOver && ending.mainStep) takeStep(ending.mainStep);
  else newGameDialog.newDeal();
}

/** @param {SoloGame} attempt */
function subjectOf(attempt) {
  const affectsRanking = !attempt.live?.seat?.assisted;
  return { attempt, play: attempt.game.play, affectsRanking, identify: () => attempt.identify() };
}

/** Return the note to show over the table, or "" if there is none. */
function noteText() {
  if (solo.isUnwinnable) return gettext("This deal is proven impossible. You are welcome to try.");
  if (solo.live?.race.day && !solo.game.play.moves) return gettext("Practice on the daily’s deal");
  if (solo.isTimedOut) return gettext("Time is up. You can finish anyway, unranked.");
  if (solo.game.actions.length) return "";
  const { askedDifficulty, difficulty } = solo;
  if (askedDifficulty && askedDifficulty !== difficulty) {
    return gettext("No deal of that difficulty was ready, so this one is random.");
  }
  const reminder = variantReminder(solo.game.play.rules.variant);
  return [difficultyName(askedDifficulty), reminder].filter(Boolean).join(" · ");
}

onShortcut("n", newGame);
onShortcut("s", () => pause.toggle());
find("[data-resign]").addEventListener("click", () => {
  if (solo.isUnderWay) solo.act("resign");
});

// Most visitors never scroll down to the rules, so their lessons are set up only for those who do.
const guideObserver = new IntersectionObserver(
  async (entries) => {
    if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
    guideObserver.disconnect();
    await import("../learn/guide.js");
  },
  { rootMargin: "0px 0px -1px" },
);
guideObserver.observe(find("[data-guide]"));

if (!reloadIfOutdated(served)) begin();
