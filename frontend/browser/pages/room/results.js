/** Shows the results panel, once the player's own game or the whole race has ended. */

import { html, render } from "lit-html";
import { unsafeHTML } from "lit-html/directives/unsafe-html.js";
import { gettext } from "../../i18n.js";
import { reportingTo, request } from "../../net/http.js";
import { hasEnded } from "../../net/live-race.js";
import { api, pages } from "../../net/urls.js";
import { describeCaveats } from "../caveats.js";
import { find } from "../dom.js";
import { iconButton } from "../icons.js";
import { offerSharing } from "../sharing.js";
import { Afterwards } from "./afterwards.js";
import { curvesChart, linesOf } from "./curves-chart.js";
import { nextRoundAddress } from "./next-round.js";
import * as summary from "./result-summary.js";
import { podiumOf, resultRowsOf, resultTableOf } from "./result-table.js";
import { describeRound } from "./tallies.js";
import { describeDeal, tournament, tournamentSteps } from "./tournament.js";

/** @import { LiveRace } from "../../net/live-race.js" */
/** @import { Curve } from "../../net/messages.js" */
/** @import { Rematch } from "./rematch.js" */
/** @import { Standing } from "./standings.js" */
/** @import { Offer } from "./waiting-for-others.js" */

/**
 * @typedef {object} Listener
 * @property {() => void} onClose
 * @property {(game?: string) => void} onWatch Without a game, whoever leads.
 * @property {() => void} onChange
 */

/**
 * What the panel shows, beyond the race itself.
 * @typedef {object} Outcome
 * @property {Standing[]} standings With any ghosts.
 * @property {Curve[]} ghostCurves
 * @property {Offer | null} wait What can be done about those who are still playing.
 * @property {boolean} goesOn Whether the page will move on to the next round by itself.
 * @property {boolean} afterCelebration
 */

export class Results {
  #panel = find("[data-results]");
  #live;
  #rematch;
  #listener;
  #afterwards;

  /**
   * @param {LiveRace} live
   * @param {Rematch} rematch
   * @param {Listener} listener
   */
  constructor(live, rematch, listener) {
    this.#live = live;
    this.#rematch = rematch;
    this.#listener = listener;
    this.#afterwards = new Afterwards(listener.onChange);
    this.#panel.addEventListener("keydown", ({ key }) => key === "Escape" && listener.onClose());
    offerSharing(find("#share-result"), (url) => ({ url }));
  }

  hide() {
    this.#panel.toggleAttribute("hidden", true);
  }

  /** @param {Outcome} outcome */
  show(outcome) {
    const { race, you } = this.#live;
    this.#afterwards.follow(race);
    const rows = resultRowsOf(race, outcome.standings, you, this.#afterwards);
    const panel = html`
      <div class="results-scroll">
        ${this.#head(outcome)}
        <div class="results-podium">${podiumOf(rows)}</div>
        <div class="results-list">
          ${this.#notices(outcome)}
          ${resultTableOf(rows, this.#listener.onWatch)}
          ${this.#latecomers()}
        </div>
        <div class="results-more">${this.#links(outcome)}</div>
        <div class="results-chart">${this.#chart(outcome)}</div>
        <div class="results-print">
          <p class="help">${tournament && rows.length === 1 ? "" : summary.smallPrintOf(race, this.#afterwards.ratings)}</p>
        </div>
      </div>
      ${this.#steps(outcome)}`;
    render(panel, this.#panel);
    this.#panel.classList.toggle("final", race.status === "finished");
    this.#panel.classList.toggle("of-series", Boolean(race.series));

    if (!this.#panel.hidden) return;
    this.#panel.classList.toggle("after-win", outcome.afterCelebration);
    this.#panel.hidden = false;
    find("h2", this.#panel).focus({ preventScroll: true });
  }

  /** @param {Outcome} outcome */
  #head({ standings }) {
    const { race, seat } = this.#live;
    const own = standings.find(({ game }) => game === seat?.game);
    const meaning = summary.meaningOf(own, tournament ? [] : standings, this.#afterwards.bests);
    // A place among a few ghosts is not a place in the tournament.
    const isTournamentWin = race.kind === "tournament" && seat?.status === "won";
    const close = gettext("Close");
    return html`
      <div class="results-head">
        <h2 id="results-title" tabindex="-1">${isTournamentWin ? gettext("Deal won") : summary.headlineOf(own, standings)}</h2>
        <p data-meaning>${[describeRound(race), describeDeal(), meaning].filter(Boolean).join(" · ")}</p>
        ${iconButton("close", close, this.#listener.onClose)}
      </div>`;
  }

  /** @param {Outcome} outcome */
  #notices({ wait }) {
    const { race, seat } = this.#live;
    const isSecondTry = "secondTry" in this.#panel.dataset;
    const notices = [
      describeCaveats(race, seat),
      isSecondTry &&
        gettext("This was practice. Only your first try is listed with the others’ results."),
      wait?.text,
    ];
    return notices.filter(Boolean).map((text) => html`<p class="notice">${text}</p>`);
  }

  #latecomers() {
    const { lateRows } = this.#afterwards;
    const caption = gettext("Raced the ghosts");
    return (
      lateRows &&
      html`<table class="standings" data-late><caption class="small-heading">${caption}</caption><tbody>${unsafeHTML(lateRows)}</tbody></table>`
    );
  }

  /** @param {Outcome} outcome */
  #chart({ standings, ghostCurves }) {
    const { curves } = this.#afterwards;
    const all = curves.length ? [...curves, ...ghostCurves] : [];
    return curvesChart(linesOf(all, standings, this.#live.seat?.game));
  }

  /** @param {Outcome} outcome */
  #links({ standings }) {
    const { race, seat, game, isHost, hasOtherPeople } = this.#live;
    const { onClose, onWatch } = this.#listener;
    const origin = tournament?.results_address ?? this.#panel.dataset.origin;
    // A host who does not play has the file among the main steps.
    const links = summary
      .otherLinksOf(race, seat, standings, origin)
      .filter(
        ({ address }) => !this.#live.isSeatlessHost || address !== pages.resultsFile(race.code),
      );
    const isOver = race.status === "finished";
    /**
     * @param {string} text
     * @param {() => void} act
     */
    const button = (text, act) =>
      html`<button type="button" class="link" @click=${act}>${text}</button>`;
    /**
     * @param {string} text
     * @param {string} dialog
     */
    const opener = (text, dialog) =>
      html`<button type="button" class="link" data-opens=${dialog}>${text}</button>`;
    const buttons = [
      seat?.status === "timed_out" &&
        !game?.isOver &&
        button(gettext("Finish anyway, unranked"), onClose),
      standings.some((s) => s.board && !hasEnded(s)) &&
        button(gettext("Watch the others"), () => onWatch()),
      isHost && hasOtherPeople && !isOver && opener(gettext("Host’s controls"), "hosting"),
      isOver && race.kind === "friends" && opener(gettext("Share the result"), "share-result"),
    ];
    return html`
      <p class="links">
        ${buttons.map((each) => each || "")}
        ${links.map(({ text, address }) => html`<a href=${address}>${text}</a>`)}
      </p>`;
  }

  /**
   * Draw the main next step, which stays in sight however long the list is.
   * @param {Outcome} outcome
   */
  #steps({ standings, wait, goesOn }) {
    const { race, seat } = this.#live;
    const own = standings.find(({ game }) => game === seat?.game);
    const reply = own && "challenge" in this.#panel.dataset && summary.replyOf(own);
    const link = summary.mainLinkOf(race, nextRoundAddress(this.#live));
    const main = summary.canRematch(race, this.#live.hasPlace)
      ? html`<button type="button" class="button primary" @click=${() => this.#try(() => this.#rematch.enter())}>${this.#rematch.label}</button>`
      : link && html`<a class="button primary" href=${link.address}>${link.text}</a>`;
    return html`
      <div class="results-steps">
        <p class="error" role="alert" data-error></p>
        <p class="soft" role="status" .textContent=${summary.outlookOf(race, seat, goesOn)}></p>
        ${wait?.button ? html`<button type="button" class="button" @click=${() => this.#try(() => this.#callTime())}>${wait.button}</button>` : ""}
        ${seat && summary.canChallenge(race, seat) ? this.#challenge(seat.game, reply === "send back") : ""}
        ${this.#live.isSeatlessHost && race.status === "finished" ? html`<a class="button" href=${pages.resultsFile(race.code)}>${gettext("Download as CSV")}</a>` : ""}
        ${reply === "try again" ? this.#tryAgain() : ""}
        ${tournament ? tournamentSteps(tournament, race, seat) : reply ? "" : main}
      </div>`;
  }

  /**
   * Draw the button that makes a challenge. That needs the win to be in the archive.
   * @param {string} game
   * @param {boolean} isReply Whether it answers a challenge, which makes it the main step.
   */
  #challenge(game, isReply) {
    const label = isReply ? gettext("Send your time back") : gettext("Challenge a friend");
    return html`
      <form method="post" action=${pages.challenge(game)}>
        <input type="hidden" name="csrfmiddlewaretoken">
        <button class="button wide ${isReply ? "primary" : ""}" ?disabled=${!this.#afterwards.bests}>${label}</button>
      </form>`;
  }

  /** Draw the button that takes the same challenge once more. */
  #tryAgain() {
    const label = gettext("Try again");
    return html`
      <form method="post" action=${this.#panel.dataset.origin}>
        <input type="hidden" name="csrfmiddlewaretoken">
        <button class="button wide primary">${label}</button>
      </form>`;
  }

  async #callTime() {
    await request("POST", api.race(this.#live.race.code, "call-time")).catch((refusal) => {
      // Someone else, or a second press, has closed the race, or a player has come back.
      if (!["not_host", "game_over", "rated_runs_its_time"].includes(refusal.code)) throw refusal;
    });
  }

  /** @param {() => Promise<void>} work */
  #try(work) {
    reportingTo(find("[data-error]", this.#panel), work);
  }
}
