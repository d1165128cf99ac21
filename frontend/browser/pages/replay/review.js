/** Shows the solver's review of a game, in a panel beside its replay and on its table. */

import { announce } from "../../announce.js";
import { gettext, interpolate } from "../../i18n.js";
import { request } from "../../net/http.js";
import { api } from "../../net/urls.js";
import { find, write } from "../dom.js";
import { explainRefusal, withRetries } from "../help/solver.js";
import { spellMove } from "../help/wording.js";
import { BetterLine } from "./better-line.js";
import { DistanceGraph } from "./distance-graph.js";
import { listMoments, revealTable } from "./moment-list.js";
import { summariseReview } from "./review-summary.js";
import { SpaceGraph } from "./space-graph.js";

/** @import { Play } from "../../freecell/play.js" */
/** @import { Detour, QuickReview as Findings, Review as WholeReview } from "../../net/messages.js" */

/**
 * What the review may ask of the replay.
 * @typedef {object} Replay
 * @property {string} id
 * @property {boolean} isTimed
 * @property {import("./recording.js").Frame[]} played Every action, also those taken back.
 * @property {(index: number) => void} seekPlayed Goes to one of those.
 * @property {Play[]} line The deal, and the game after each move of the final line.
 * @property {import("../../table/table.js").Table} table
 * @property {(moves: number) => void} seek Goes to a position of the final line.
 * @property {(play: Play) => void} practise
 * @property {(flags: Map<Play, import("./move-list.js").Flag>) => void} flag
 */

export class Review {
  #panel = find("[data-review]");
  #opener = find("[data-open-review]");
  #caption = find("[data-caption]");
  #replay;
  /** @type {SpaceGraph | undefined} */
  #graph;
  /** @type {DistanceGraph | undefined} */
  #distances;
  #betterLine;
  /** @type {Play | null} The position on the table, or null during practice. */
  #shown = null;
  /**
   * @type {{play: Play, played: string | null, better: string} | undefined} The last winnable
   *   position, with the move that was played and a better one.
   */
  #turningPoint;
  #showsBetter = false;
  #isAsking = false;

  /** @param {Replay} replay */
  constructor(replay) {
    this.#replay = replay;
    this.#betterLine = new BetterLine(replay.table);
    this.#opener.addEventListener("click", () => this.open());
    /** @type {Record<string, () => void>} */
    const commands = {
      played: () => this.#goToTurningPoint(false),
      better: () => this.#goToTurningPoint(true),
      try: () => this.#practiseBetterMove(),
    };
    for (const [name, run] of Object.entries(commands)) {
      for (const button of document.querySelectorAll(`[data-turn=${name}]`)) {
        button.addEventListener("click", run);
      }
    }
  }

  async open() {
    if (this.#isAsking || this.#distances) return;
    const status = find("[data-review-status]");
    this.#isAsking = true;
    write(status, gettext("The solver is going through the game…"));
    try {
      // The verdict comes at once, and the distances take a few seconds more.
      if (!this.#graph) this.#present(await this.#ask("verdict"));
      write(status, "");
      this.#opener.hidden = true;
      write(find("[data-distances] [data-when]"), gettext("measuring…"));
      this.#presentDistances(await this.#ask("review"));
    } catch (error) {
      write(find("[data-distances] [data-when]"), "");
      this.#opener.hidden = false;
      write(status, explainRefusal(error));
      status.scrollIntoView({ block: "nearest" });
    }
    this.#isAsking = false;
  }

  /** @param {Play | null} play Null during the replay. */
  followPractice(play) {
    this.#betterLine.follow(play);
  }

  /** @param {Play | null} play Null during practice. */
  follow(play) {
    if (play !== this.#shown) this.#showsBetter = false;
    this.#shown = play;
    // A move that was later undone is shown at the point where it left the final line.
    let onLine = play;
    while (onLine && this.#replay.line[onLine.moves] !== onLine) onLine = onLine.previous;
    if (onLine) for (const graph of [this.#graph, this.#distances]) graph?.point(onLine.moves);
    this.#showCaption();
  }

  /**
   * @param {"verdict" | "review"} part
   * @returns {Promise<WholeReview>} Or for the verdict, only its first part.
   */
  #ask(part) {
    return withRetries(() => request("GET", api.game(this.#replay.id, part)));
  }

  /** @param {WholeReview} review */
  #presentDistances(review) {
    if (review.to_go[0] === null)
      return void find("[data-distances]").toggleAttribute("hidden", true);
    this.#distances = new DistanceGraph(review, this.#replay.seek);
    this.#distances.point(0);
    this.#listMoments(review.detours);
    this.follow(this.#shown);
  }

  /** @param {Detour[]} detours */
  #listMoments(detours) {
    listMoments(this.#replay, detours, ({ start, better_line }) => {
      const { seek, practise, line } = this.#replay;
      seek(start);
      practise(line[start]);
      this.#betterLine.load(line[start], better_line);
      revealTable();
    });
  }

  /** @param {Findings} findings */
  #present(findings) {
    const { line, seek } = this.#replay;
    const { tone, title, text } = summariseReview(findings, line[line.length - 1].isWon);
    const heading = find("h2", this.#panel);
    this.#panel.dataset.tone = tone;
    write(heading, title);
    write(find("[data-review-text]"), text);
    write(find("[data-review-moves]"), findings.moves);
    write(find("[data-review-par]"), findings.par ?? "–");
    this.#graph = new SpaceGraph(findings, seek);
    this.#flagMoves(findings);
    this.#offerTurningPoint(findings);
    this.#listMoments([]);
    this.#panel.hidden = false;
    history.replaceState(null, "", "#review");
    heading.focus({ preventScroll: true });
    this.follow(this.#shown);
    // A player who has already gone to a position, or is practising, stays there.
    if (this.#turningPoint && this.#shown === line[0]) this.#goToTurningPoint(false);
    else this.#panel.scrollIntoView({ block: "nearest" });
  }

  /** @param {Findings} findings */
  #flagMoves({ losing_move, last_winnable, first_lost }) {
    const { line, flag } = this.#replay;
    const suspects = line.slice((last_winnable ?? 0) + 1, (first_lost ?? line.length) + 1);
    flag(new Map(suspects.map((play) => [play, losing_move ? "losing" : "unknown"])));
  }

  /** @param {Findings} findings */
  #offerTurningPoint({ last_winnable, losing_move, winning_line: [better] }) {
    if (last_winnable === null || !better) return;
    const { line } = this.#replay;
    const play = line[last_winnable];
    const played = losing_move ? line[losing_move].lastMove : null;
    this.#turningPoint = { play, played, better };
    find("[data-turning]").hidden = false;
    find("[data-turn=played]", this.#panel).hidden = !played;
    if (played) write(find("[data-turn=played] b", this.#panel), spellMove(play, played));
    write(find("[data-turn=better] b", this.#panel), spellMove(play, better));
  }

  /** @param {boolean} showsBetter */
  #goToTurningPoint(showsBetter) {
    if (!this.#turningPoint) return;
    const wasInCaption = this.#caption.contains(document.activeElement);
    this.#replay.seek(this.#turningPoint.play.moves);
    this.#showsBetter = showsBetter;
    this.#showCaption();
    this.#caption.parentElement?.scrollIntoView({ block: "nearest" });
    if (wasInCaption) find("[data-turn=try]", this.#caption).focus();
    announce(find("p", this.#caption).textContent ?? "");
  }

  #showCaption() {
    const turn = this.#shown === this.#turningPoint?.play ? this.#turningPoint : null;
    this.#caption.hidden = !turn;
    const played = !this.#showsBetter && turn?.played;
    find("[data-turn=played]", this.#panel).setAttribute("aria-pressed", String(Boolean(played)));
    const better = find("[data-turn=better]", this.#panel);
    better.setAttribute("aria-pressed", String(Boolean(turn && !played)));
    if (!turn) return;
    const move = played || turn.better;
    const text = played
      ? gettext("Move %(number)s, %(move)s, lost the game.")
      : gettext("%(move)s keeps the game winnable.");
    const values = { number: turn.play.moves + 1, move: spellMove(turn.play, move) };
    write(find("p", this.#caption), interpolate(text, values));
    find("[data-turn=better]", this.#caption).hidden = !played;
    find("[data-turn=try]", this.#caption).hidden = Boolean(played);
    this.#caption.dataset.tone = played ? "bad" : "good";
    this.#replay.table.point(move, played ? "mistake" : "advice");
  }

  #practiseBetterMove() {
    if (!this.#turningPoint) return;
    const { seek, practise, table } = this.#replay;
    seek(this.#turningPoint.play.moves);
    practise(this.#turningPoint.play);
    table.point(this.#turningPoint.better, "advice");
  }
}
