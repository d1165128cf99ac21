/** Runs the solo game on the home page and on a numbered deal's page. */

import "../site.js";
import { gettext } from "../../i18n.js";
import { pages } from "../../net/urls.js";
import { Table } from "../../table/table.js";
import { openDialog } from "../dialogs.js";
import { find, readData } from "../dom.js";
import { Help } from "../help/help.js";
import { Note } from "../note.js";
import { onShortcut } from "../shortcuts.js";
import { Status } from "../status.js";
import { difficultyName, variantReminder } from "../words.js";
import { namesNoDeal } from "./dealing.js";
import { EndingPanel } from "./ending-panel.js";
import { NewGameDialog } from "./new-game-dialog.js";
import {
  chooseOpening,
  copyForOffline,
  openingWithoutServer,
  practisedDay,
  reloadIfOutdated,
  rememberUnplayed,
  showInAddress,
} from "./opening.js";
import { Pause } from "./pause.js";
import {
  isNumbered,
  noteNumberedWin,
  rememberLastGame,
  rememberNextInOrder,
} from "./recent-games.js";
import { RecentLinks } from "./recent-links.js";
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
const recentLinks = new RecentLinks(({ number, variant }) =>
  newGameDialog.playNumber(number, variant),
);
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
  wasNumbered = !practisedDay() && isNumbered(variant, solo.number);
  // The map's button leads here, and the map knows best where the player has come to.
  if (location.hash === "#in-order" && solo.number)
    rememberNextInOrder({ variant, number: solo.number });
  rememberUnplayed(location.pathname === "/" ? solo.fresh : null);
  find("[data-hint]").hidden = !solo.allowsHelp;
  find("[data-guide]").dataset.rules = autoplay ? `${variant} autoplay` : variant;
  recentLinks.offerReview();
  recentLinks.offerNext(solo);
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
  if (actions.length || solo.isUnseen) recentLinks.clearTable();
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
  if (isOver) recentLinks.offerNext(solo);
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
  if (wasNumbered && number && game.play.isWon) {
    noteNumberedWin({ variant: game.play.rules.variant, number });
  }
  const id = number && live?.seat?.game;
  rememberLastGame(id ? { id, isWon: game.play.isWon } : null);
}

/** @param {import("./next-steps.js").Step} step */
function takeStep({ deal }) {
  if (deal === "random") return newGameDialog.newDeal();
  if (deal === "unseen") return newGameDialog.startUnseenDeal();
  const { variant } = solo.game.play.rules;
  if (deal !== solo.number) rememberNextInOrder({ variant, number: deal });
  newGameDialog.playNumber(deal, variant);
}

/** Go on to the next game. One that is under way or was chosen is left only by way of the dialog. */
function newGame() {
  if (solo.game.isOver && ending.mainStep) takeStep(ending.mainStep);
  else if (solo.isUnderWay || wasNumbered) openDialog("new-game");
  else newGameDialog.newDeal();
}

/** @param {SoloGame} attempt */
function subjectOf(attempt) {
  const affectsRanking = !attempt.live?.seat?.assisted && !attempt.isUntimed;
  return { attempt, play: attempt.game.play, affectsRanking, identify: () => attempt.identify() };
}

/** Return the note to show over the table, or "" if there is none. */
function noteText() {
  if (solo.isUnwinnable) return gettext("This deal is proven impossible. You are welcome to try.");
  const day = solo.live?.race.day ?? practisedDay();
  if (day && !solo.game.play.moves) return gettext("Practice on the daily’s deal");
  if (solo.isTimedOut) return gettext("Time is up. You can finish anyway, unranked.");
  if (solo.game.actions.length) return "";
  if (namesNoDeal()) return gettext("No deal has that number, so this one is random.");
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
