/** Lists the moments that cost a game most, each as a way to its position. */

import { html, render } from "lit-html";
import { gettext, interpolate, ngettext } from "../../i18n.js";
import { pages } from "../../net/urls.js";
import { find, readData } from "../dom.js";
import { spellMove } from "../help/wording.js";
import { clockTime, percent } from "../words.js";
import { longestThinks, undoLoops, winnersGains } from "./costly-moments.js";
import { framesOf } from "./recording.js";

/** @import { Detour } from "../../net/messages.js" */
/** @import { Replay } from "./review.js" */
/**
 * @typedef {object} Moment
 * @property {string} where
 * @property {string} cost
 * @property {() => void} show
 * @property {import("lit-html").TemplateResult} [step] A button or link beside it.
 */

/**
 * @param {Replay} replay
 * @param {Detour[]} detours
 * @param {(detour: Detour) => void} onBetterLine
 */
export function listMoments(replay, detours, onBetterLine) {
  /** @type {(import("./recording.js").Recorded & {id: string, title: string}) | null} */
  const winner = readData("winner");
  const gained = interpolate(gettext("Where %(title)s gained"), winner ?? {});
  const groups = [
    group(
      gettext("Moves wasted"),
      detours.map((each) => wasted(replay, each, onBetterLine)),
    ),
    group(gettext("Where the time went"), [...thinks(replay), ...loops(replay)]),
    winner && group(gained, gains(replay, winner)),
  ];
  render(groups, find("[data-moments]"));
}

/**
 * @param {string} title
 * @param {Moment[]} moments
 */
function group(title, moments) {
  const items = moments.map(
    ({ where, cost, show, step }) => html`
      <li>
        <button type="button" class="choice" @click=${show}><span>${where}</span> <b>${cost}</b></button>
        ${step}
      </li>`,
  );
  return items.length ? html`<h3>${title}</h3><ul>${items}</ul>` : null;
}

/**
 * @param {Replay} replay
 * @param {Detour} detour
 * @param {(detour: Detour) => void} onBetterLine
 * @returns {Moment}
 */
function wasted({ line, seek, table }, detour, onBetterLine) {
  const { start, end, wasted, better_line } = detour;
  const where = end > start + 1 ? gettext("Moves %(first)s–%(end)s") : gettext("Move %(first)s");
  const cost = ngettext(
    "%(wasted)s move lost. Better: %(move)s",
    "%(wasted)s moves lost. Better: %(move)s",
    wasted,
  );
  return {
    where: interpolate(where, { first: start + 1, end }),
    cost: interpolate(cost, { wasted, move: spellMove(line[start], better_line[0]) }),
    show: () => {
      seek(start);
      table.point(better_line[0], "advice");
      revealTable();
    },
    step: html`
      <button type="button" class="button" @click=${() => onBetterLine(detour)}>
        ${gettext("Play the better line")}
      </button>`,
  };
}

/** @param {Replay} replay */
function thinks(replay) {
  return (replay.isTimed ? longestThinks(replay.played) : []).map(({ index, lastedMs }) =>
    atFrame(
      replay,
      index,
      interpolate(gettext("%(time)s of thought"), { time: clockTime(lastedMs) }),
    ),
  );
}

/** @param {Replay} replay */
function loops(replay) {
  return undoLoops(replay.played).map(({ index, moves, lastedMs }) => {
    const text = ngettext("%(moves)s move taken back", "%(moves)s moves taken back", moves);
    const cost = [
      interpolate(text, { moves }),
      replay.isTimed && lastedMs >= 1000 && clockTime(lastedMs),
    ];
    return atFrame(replay, index, cost.filter(Boolean).join(", "));
  });
}

/**
 * @param {Replay} replay
 * @param {import("./recording.js").Recorded & {id: string}} winner
 */
function gains(replay, winner) {
  return winnersGains(replay.played, framesOf(winner)).map(({ from, to, gainMs, index }) => {
    const values = { time: clockTime(gainMs), from: percent(from), to: percent(to) };
    const cost = interpolate(gettext("%(time)s lost on the way from %(from)s to %(to)s"), values);
    const address = pages.sideBySide([replay.id, winner.id], replay.played[index].atMs);
    const step = html`<a class="button" href=${address}>${gettext("Side by side")}</a>`;
    return { ...atFrame(replay, index, cost), step };
  });
}

/**
 * @param {Replay} replay
 * @param {number} index
 * @param {string} cost
 * @returns {Moment}
 */
function atFrame({ played, seekPlayed }, index, cost) {
  const { moves } = played[index].play;
  const where = moves ? gettext("After move %(moves)s") : gettext("At the deal");
  const show = () => {
    seekPlayed(index);
    revealTable();
  };
  return { where: interpolate(where, { moves }), cost, show };
}

/** On a phone the table lies above the review, and may be out of sight. */
export const revealTable = () => find(".replay-table").scrollIntoView({ block: "nearest" });
