/** Draws a race's result as a podium and as a table, with each player's gap to the winner. */

import { html } from "lit-html";
import { classMap } from "lit-html/directives/class-map.js";
import { repeat } from "lit-html/directives/repeat.js";
import { gettext, interpolate } from "../../i18n.js";
import { hasEnded } from "../../net/live-race.js";
import { pages } from "../../net/urls.js";
import { accountMarkOf, emblemOf, nameOf } from "../people.js";
import { finishTime, gapTime, percent } from "../words.js";
import { describeHandicap } from "./handicaps.js";
import { flagOf, hasGotAnywhere } from "./standings.js";

/** @import { EarlierBest, Player, Race, RatingChange } from "../../net/messages.js" */
/** @import { Standing } from "./standings.js" */
/**
 * @typedef {object} ResultRow
 * @property {string} game
 * @property {Player} player
 * @property {number | null} place Null while it can still change.
 * @property {string} score
 * @property {string} detail The gap to the winner, or the cards home that break a tie.
 * @property {string} gap
 * @property {number | undefined} moves
 * @property {string} state
 * @property {string} handicap
 * @property {string} rating
 * @property {boolean} isBest Whether the time is a new personal best.
 * @property {boolean} isYours
 * @property {boolean} hasEnded
 * @property {boolean} hasWon
 * @property {boolean} hasGotAnywhere
 * @property {boolean} hasReplay
 * @property {{gain: number, total: number}} [points] In a series, once the round has finished.
 */

const STEPS = 3;
const NAMES_ON_A_STEP = 2;

/**
 * @param {Race} race
 * @param {Standing[]} standings
 * @param {string | null} you
 * @param {{bests?: EarlierBest[], ratings?: RatingChange[]}} [afterwards]
 * @returns {ResultRow[]}
 */
export function resultRowsOf({ series, status }, standings, you, { bests, ratings } = {}) {
  const [winner] = standings;
  return standings.map((seat) => {
    const { game, player, time_ms, home = 0, placedBy } = seat;
    const isGhost = !player.id;
    const gap =
      time_ms !== null && winner.time_ms !== null && seat.rank > 1
        ? gapTime(time_ms, winner.time_ms, seat.decimals)
        : "";
    const isTieBroken = time_ms === null && placedBy === "both";
    const earlierMs = bests?.find((each) => each.game === game)?.earlier_ms;
    const change = ratings?.find((each) => each.game === game);
    // During a round the tallies are the last one's, and would seem to contradict its results.
    const tally = status === "finished" && series?.standings.find((t) => t.player.id === player.id);
    return {
      game,
      player,
      place: seat.place !== null || (isGhost && hasEnded(seat)) ? seat.rank : null,
      score: scoreOf(seat),
      gap,
      detail: isTieBroken ? interpolate(gettext("%(home)s home"), { home }) : gap,
      moves: seat.moves,
      state: stateOf(seat),
      handicap: describeHandicap(seat),
      rating: change ? describeChange(change) : "",
      isBest: Boolean(time_ms && earlierMs && time_ms < earlierMs),
      isYours: player.id === you,
      hasEnded: hasEnded(seat),
      hasWon: time_ms !== null,
      hasGotAnywhere: hasGotAnywhere(seat),
      // A ghost whose player is still at the table has nothing to show yet, nor has a sealed one.
      hasReplay: Boolean(seat.board) || (hasEnded(seat) && seat.moves !== undefined),
      points: tally ? { gain: tally.rounds.at(-1) ?? 0, total: tally.points } : undefined,
    };
  });
}

/** @param {Standing} seat */
function scoreOf({ time_ms, decimals, placedBy, progress, home = 0 }) {
  if (time_ms !== null) return finishTime(time_ms, decimals);
  return placedBy === "home" ? interpolate(gettext("%(home)s of 52"), { home }) : percent(progress);
}

/** @param {Standing} seat */
const stateOf = (seat) =>
  ({
    waiting: gettext("waits"),
    playing: seat.gone_at_ms === undefined ? gettext("playing") : gettext("gone"),
    won: flagOf(seat),
    resigned: seat.pace ? gettext("stopped") : gettext("resigned"),
    timed_out: gettext("out of time"),
  })[seat.status];

/** @param {RatingChange} change */
const describeChange = ({ rating, change, provisional }) =>
  `${rating}${provisional ? "?" : ""} (${change < 0 ? "−" : "+"}${Math.abs(change)})`;

/**
 * Draw the podium of those who have a place so far, once someone has won. The table says the same
 * to a screen reader.
 * @param {ResultRow[]} rows
 */
export function podiumOf(rows) {
  const placed = rows.filter(
    ({ place, hasGotAnywhere }) => place && place <= STEPS && hasGotAnywhere,
  );
  if (rows.length < 2 || !placed.some(({ hasWon }) => hasWon)) return "";
  const places = [...new Set(placed.map(({ place }) => place))];
  const steps = places.map((place) => stepOf(placed.filter((row) => row.place === place)));
  return html`<ol class="podium" aria-hidden="true">${steps}</ol>`;
}

/** @param {ResultRow[]} level Those who share a place. */
function stepOf(level) {
  const [{ place, score, gap }] = level;
  const named = level.slice(0, NAMES_ON_A_STEP).map(({ player }) => player);
  const count = level.length - named.length;
  const more = interpolate(gettext("%(count)s more"), { count });
  return html`
    <li data-rank=${place}>
      <span class="podium-step"><b>${place}</b> ${gap || score}</span>
      <span class="podium-names">
        <span class="podium-emblems">${named.map(emblemOf)}</span>
        ${named.map(nameOf)}
        ${count ? html`<small>${more}</small>` : ""}
      </span>
    </li>`;
}

/**
 * @param {ResultRow[]} rows
 * @param {(game: string) => void} [onWatch] Called in place of opening a running game's replay.
 */
export function resultTableOf(rows, onWatch) {
  const hasPoints = rows.some(({ points }) => points);
  const headings = [gettext("Place"), gettext("Player"), gettext("Result"), gettext("Gap")];
  const last = hasPoints ? gettext("Points") : gettext("Moves");
  return html`
    <table class="result-table ${hasPoints ? "with-points" : ""}">
      <thead>
        <tr>
          <th scope="col"><span class="visually-hidden">${headings[0]}</span></th>
          <th scope="col">${headings[1]}</th>
          <th scope="col" class="number">${headings[2]}</th>
          <th scope="col" class="number result-detail"><span class="visually-hidden">${headings[3]}</span></th>
          <th scope="col" class="number result-last">${last}</th>
        </tr>
      </thead>
      <tbody>${repeat(
        rows,
        ({ game }) => game,
        (row) => rowOf(row, onWatch),
      )}</tbody>
    </table>`;
}

/**
 * @param {ResultRow} row
 * @param {(game: string) => void} [onWatch]
 */
function rowOf(row, onWatch) {
  const { game, player, points } = row;
  /** @param {Event} event */
  const watchIfRunning = (event) => {
    if (row.hasEnded || !onWatch) return;
    event.preventDefault();
    onWatch(game);
  };
  const name = row.hasReplay
    ? html`<a href=${pages.replay(game)} @click=${watchIfRunning}>${nameOf(player)}</a>`
    : nameOf(player);
  const isStateTagged = Boolean(row.state) && (row.hasWon || Boolean(row.detail));
  const best = row.isBest && gettext("personal best");
  return html`
    <tr class=${classMap({ you: row.isYours, unsettled: !row.hasEnded })} data-game=${game}>
      <td class="result-place">${row.place}</td>
      <th scope="row">
        <span class="result-player">
          ${emblemOf(player)}
          <span class="result-name">
            <span>${name}${accountMarkOf(player)}</span>
            ${isStateTagged ? html`<span class="tag">${row.state}</span>` : ""}
            ${row.handicap && html`<span class="tag">${row.handicap}</span>`}
            ${best ? html`<span class="tag result-best">${best}</span>` : ""}
            ${row.rating && html`<span class="rating" data-rating>${row.rating}</span>`}
          </span>
          <span class="reaction" aria-hidden="true"></span>
        </span>
      </th>
      <td class="number" data-score>${row.score}</td>
      <td class="number result-detail">${isStateTagged ? row.detail : row.detail || row.state}</td>
      <td class="number result-last">${points ? pointsOf(points) : row.moves}</td>
    </tr>`;
}

/** @param {{gain: number, total: number}} points */
export const pointsOf = ({ gain, total }) =>
  html`<span class="rating">${gain ? `+${gain}` : ""}</span> <strong data-points>${total}</strong>`;
