/** What a race's page adds when the race is the player's attempt at a tournament's deal. */

import { html } from "lit-html";
import { gettext, interpolate } from "../../i18n.js";
import { readData } from "../dom.js";

/** @import { Race, Seat } from "../../net/messages.js" */
/**
 * @typedef {object} PlaceInTournament
 * @property {number} position
 * @property {number} deals
 * @property {number | null} next The position of the first deal that is left.
 * @property {boolean} may_have_ghosts
 * @property {string} address
 * @property {string} play_address
 * @property {string} results_address
 */

/** @type {PlaceInTournament | null} */
export const tournament = document.getElementById("tournament") && readData("tournament");

export const describeDeal = () =>
  tournament ? interpolate(gettext("Deal %(position)s of %(deals)s"), tournament) : "";

/**
 * Return whether the tournament closes before the game's own time limit.
 * @param {Race} race
 */
export const endsWithWindow = ({ kind, time_up_ms, time_limit_s }) =>
  kind === "tournament" && time_up_ms !== null && time_up_ms < time_limit_s * 1000;

/**
 * Draw the steps after a deal: the next one while there is any, and the standings.
 * @param {PlaceInTournament} place
 * @param {Race} race
 * @param {Seat | undefined} seat
 */
export function tournamentSteps({ next, address, play_address }, race, seat) {
  const standings = gettext("Standings");
  if (!next || (endsWithWindow(race) && seat?.status === "timed_out")) {
    return html`<a class="button primary" href=${address}>${standings}</a>`;
  }
  const label = interpolate(gettext("Play deal %(position)s"), { position: next });
  return html`
    <a class="button" href=${address}>${standings}</a>
    <form method="post" action=${play_address}>
      <input type="hidden" name="csrfmiddlewaretoken">
      <button class="button primary wide" name="deal" value=${next}>${label}</button>
    </form>`;
}
