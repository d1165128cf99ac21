/** Shows the panel that follows a solo game, with its result, what that meant, and what comes next. */

import { html, render } from "lit-html";
import { gettext } from "../../i18n.js";
import { pages } from "../../net/urls.js";
import { describeCaveats } from "../caveats.js";
import { find, write } from "../dom.js";
import { difficultyName, finishTime, moveCount } from "../words.js";
import { fetchMeaning, fetchPar, figuresOf } from "./meaning.js";
import { nextSteps } from "./next-steps.js";
import { practisedDay } from "./opening.js";

/** @import { Meaning } from "../../net/messages.js" */
/** @import { Figure } from "./meaning.js" */
/** @import { Step } from "./next-steps.js" */
/** @import { SoloGame } from "./solo-game.js" */

export class EndingPanel {
  #panel = find("[data-ending]");
  #stage = find(".stage");
  #title = find("[data-ending-title]");
  /** @type {HTMLAnchorElement} */
  #board = find("[data-board-link]");
  /** @type {HTMLAnchorElement} */
  #replay = find("[data-replay-link]");
  /** @type {HTMLAnchorElement} */
  #review = find("[data-review-link]");
  /** @type {HTMLAnchorElement} */
  #map = find("[data-map-link]");
  #figures = find("[data-ending-figures]");
  #onStep;
  /** @type {Step | undefined} The main one, which a key takes too. */
  mainStep;
  /** @type {{game: string, meaning: Meaning | null, par: number | null} | undefined} */
  #found;

  /** @param {(step: Step) => void} onStep */
  constructor(onStep) {
    this.#onStep = onStep;
  }

  /**
   * @param {SoloGame} solo
   * @param {boolean} isNumbered Whether its deal was chosen by number.
   */
  show(solo, isNumbered) {
    const { game, live } = solo;
    const wasHidden = this.#panel.hidden;
    this.#panel.toggleAttribute("hidden", !game.isOver);
    this.#stage.classList.toggle("ended", game.isOver);
    this.#stage.classList.toggle("given-up", game.isOver && !game.play.isWon);
    if (!game.isOver) {
      this.#found = undefined;
      return;
    }

    const { isWon, moves, rules } = game.play;
    const isSaved = live?.seat?.status === "won";
    this.#panel.classList.toggle("after-win", isWon);
    write(this.#title, isWon ? gettext("You won") : gettext("You gave up this game"));
    write(
      find("[data-ending-time]"),
      isWon && live && !solo.isUntimed ? finishTime(solo.elapsedMs) : "",
    );
    const details = [
      moveCount(moves),
      difficultyName(solo.difficulty),
      live?.seat?.assisted && gettext("assisted"),
      isWon && !isSaved && whyUnsaved(solo),
    ];
    write(find("[data-ending-detail]"), details.filter(Boolean).join(" · "));
    write(find("[data-ending-caveats]"), isWon ? caveatsOf(solo) : "");
    const day = live?.race.day ?? practisedDay();
    this.#board.href = day ? pages.daily(day) : pages.board(rules.variant, solo.number);
    const onward = day ? gettext("The daily’s results") : gettext("Best times on this deal");
    write(this.#board, onward);
    this.#replay.href = pages.replay(live?.seat?.game);
    const hasGhost = isWon && !solo.isUntimed;
    write(this.#replay, hasGhost ? gettext("Replay, or challenge a friend") : gettext("Replay"));
    this.#replay.hidden = solo.hasLostItsRace || !live;
    this.#review.href = pages.review(live?.seat?.game ?? "");
    this.#review.hidden = this.#replay.hidden || (!isWon && !solo.number);
    write(this.#review, isWon ? gettext("Review this game") : gettext("Where did I lose it?"));
    this.#map.href = pages.map(rules.variant, solo.number ?? 1);
    this.#map.hidden = !isNumbered;
    find("[data-puzzles-link]").hidden = isWon || !live;
    this.#showFigures(solo);
    const number = isNumbered ? solo.number : null;
    this.#showSteps(nextSteps({ variant: rules.variant, number, isWon, isUnseen: solo.isUnseen }));
    if (wasHidden) this.#title.focus({ preventScroll: true });
  }

  /** @param {{steps: Step[], remark: string}} offer */
  #showSteps({ steps, remark }) {
    this.mainStep = steps[0];
    const buttons = steps.map(
      (step, index) => html`
        <button type="button" class="button ${index ? "" : "primary"}"
          @click=${() => this.#onStep(step)}>${step.label}</button>`,
    );
    render([buttons, remark && html`<p class="help">${remark}</p>`], find("[data-ending-steps]"));
  }

  /** @param {SoloGame} solo */
  #showFigures({ live, game, isUntimed }) {
    const seat = live?.seat;
    // Their space is kept from the start, so that the buttons do not move when they come.
    this.#figures.hidden = !game.play.isWon || !live || (live.connection !== "up" && !this.#found);
    this.#figures.classList.toggle("untimed", isUntimed);
    if (seat?.status !== "won") return void render([], this.#figures);
    if (this.#found?.game === seat.game) return;
    this.#found = { game: seat.game, meaning: null, par: live?.race.par ?? null };
    this.#fetchFigures(this.#found, { moves: game.play.moves, timeMs: seat.time_ms });
  }

  /**
   * @param {{game: string, meaning: Meaning | null, par: number | null}} found
   * @param {{moves: number, timeMs: number | null}} win
   */
  async #fetchFigures(found, win) {
    const draw = () => {
      const figures = found.meaning ? figuresOf(found.meaning, { ...win, par: found.par }) : [];
      if (found === this.#found) render(figures.map(drawFigure), this.#figures);
    };
    draw();
    found.meaning = await fetchMeaning(found.game);
    draw();
    found.par ??= await fetchPar(found.game);
    draw();
  }
}

/** @param {Figure} figure */
const drawFigure = ({ label, value, detail, isRecord }) => html`
  <div class=${isRecord ? "record" : ""}>
    <dt>${label}</dt>
    <dd>${value} <small>${detail}</small></dd>
  </div>`;

/** @param {SoloGame} solo */
const whyUnsaved = (solo) =>
  solo.hasLostItsRace ? gettext("practice, so not ranked") : gettext("waiting to be sent");

/** @param {SoloGame} solo */
function caveatsOf({ live, game }) {
  if (game.ownClock) return gettext("It was paused, so it has no time and is on no leaderboard.");
  if (!live) return "";
  return live.race.timed
    ? describeCaveats(live.race, live.seat)
    : gettext("The server could not follow this game, so it has no time and is on no leaderboard.");
}
