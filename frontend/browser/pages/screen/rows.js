/** Works out what the big screen says of each player, in the lobby, the race and the results. */

import { gettext, interpolate, ngettext } from "../../i18n.js";
import { describeHandicap } from "../room/handicaps.js";
import { flagOf, hasGotAnywhere, isAboutToFinish, standingsOf } from "../room/standings.js";
import { clockTime, gapTime, percent, score } from "../words.js";

/** @import { Player, Race, Seat } from "../../net/messages.js" */

/**
 * @typedef {object} Row
 * @property {Player} player
 * @property {number | ""} rank
 * @property {string} value
 * @property {string} note
 * @property {string} [briefValue] What stands for the value where the list has several columns.
 * @property {string} [briefNote] What stands for the note there.
 * @property {string} [gap] How far behind the winner they finished.
 * @property {boolean} [isOut]
 * @property {boolean} [gotNowhere] Such a player has a rank, but no step on the podium.
 */

/**
 * @typedef {"racing" | "closing" | "won" | "out"} LaneState
 * @typedef {Row & {game: string, progress: number, state: LaneState}} Lane
 */

const PODIUM_STEPS = 3;
const NAMES_ON_A_STEP = 4;

/**
 * Return the lobby's rows: the series' standings so far, and then whoever has joined since.
 * @param {Race} race
 * @returns {Row[]}
 */
export function lobbyRows(race) {
  const seats = new Map(race.seats.map((seat) => [seat.player.id, seat]));
  const ranked = seriesRows(race).map((row) => {
    const seat = seats.get(row.player.id);
    seats.delete(row.player.id);
    return { ...row, ...(seat ? lobbyNotesOf(seat) : { note: "" }), isOut: !seat?.here };
  });
  const newcomers = [...seats.values()].map((seat) => ({ ...rowOf(seat), isOut: !seat.here }));
  return [...ranked, ...newcomers];
}

/**
 * @param {Race} race
 * @param {string[]} order The games, in the order of their lanes.
 * @param {number} elapsedMs
 * @returns {Lane[]}
 */
export function lanesOf({ seats, status }, order, elapsedMs) {
  const standings = standingsOf(seats);
  standings.sort((a, b) => order.indexOf(a.game) - order.indexOf(b.game));
  return standings.map((seat) => ({
    player: seat.player,
    game: seat.game,
    progress: seat.progress,
    rank: seat.progress ? seat.rank : "",
    value: seat.time_ms === null ? percent(seat.progress) : score(seat),
    note: (status === "racing" && describeAbsence(seat, elapsedMs)) || describeHandicap(seat),
    state: status === "racing" ? laneStateOf(seat) : "racing",
  }));
}

/**
 * @param {Race} race
 * @returns {Row[]}
 */
export function resultRows({ seats, series, places_by_progress }) {
  return standingsOf(seats, places_by_progress).map((seat, _, [winner]) => {
    const tally = series?.standings.find(({ player }) => player.id === seat.player.id);
    const points = tally?.rounds.at(-1);
    const note = [flagOf(seat), points && `+${pointCount(points)}`, describeHandicap(seat)];
    const [timeMs, bestMs] = [seat.time_ms ?? 0, winner.time_ms ?? 0];
    return {
      player: seat.player,
      rank: seat.rank,
      value: score(seat),
      note: note.filter(Boolean).join(" · "),
      briefValue: seat.placedBy === "both" ? score({ ...seat, placedBy: "progress" }) : undefined,
      briefNote: flagOf(seat) || (points ? `+${points}` : undefined),
      gap: timeMs > bestMs ? gapTime(timeMs, bestMs, seat.decimals) : "",
      gotNowhere: !hasGotAnywhere(seat),
    };
  });
}

/**
 * @param {Race} race
 * @returns {Row[]}
 */
export function seriesRows({ series, first_to }) {
  return (series?.standings ?? []).map(({ rank, player, points, wins }) => ({
    player,
    rank,
    note: first_to ? pointCount(points) : winCount(wins),
    value: first_to ? winCount(wins) : pointCount(points),
  }));
}

/**
 * Return the podium's steps. Players who tie share one, and those that it cannot hold are counted.
 * @param {Row[]} rows
 */
export function stepsOf(rows) {
  const leaders = rows.slice(0, PODIUM_STEPS).filter(({ gotNowhere }) => !gotNowhere);
  const ranks = new Set(leaders.map(({ rank }) => rank));
  return [...ranks].map((rank) => {
    const level = rows.filter((row) => row.rank === rank);
    const players = level.slice(0, NAMES_ON_A_STEP).map(({ player }) => player);
    const value = level[0].gap || level[0].value;
    return { rank, players, value, others: level.length - players.length };
  });
}

/**
 * @param {Seat} seat
 * @returns {Row}
 */
const rowOf = (seat) => ({
  player: seat.player,
  rank: "",
  value: "",
  ...lobbyNotesOf(seat),
});

/** @param {Seat} seat */
function lobbyNotesOf(seat) {
  /** @param {string} ready */
  const noteWith = (ready) =>
    [seat.ready && ready, describeHandicap(seat)].filter(Boolean).join(" · ");
  return { note: noteWith(`✓ ${gettext("ready")}`), briefNote: noteWith("✓") };
}

/**
 * @param {Seat} seat
 * @returns {LaneState}
 */
function laneStateOf(seat) {
  if (seat.status === "won") return "won";
  if (seat.status !== "playing") return "out";
  return isAboutToFinish(seat) ? "closing" : "racing";
}

/**
 * @param {Seat} seat
 * @param {number} elapsedMs
 */
function describeAbsence(seat, elapsedMs) {
  if (seat.status === "resigned") return gettext("resigned");
  if ("gone_at_ms" in seat) return gettext("gone");
  if (seat.status !== "waiting") return "";
  const time = clockTime(seat.delay_ms - elapsedMs + 999);
  return interpolate(gettext("starts in %(time)s"), { time });
}

/** @param {number} points */
const pointCount = (points) =>
  interpolate(ngettext("%(points)s point", "%(points)s points", points), { points });

/** @param {number} wins */
const winCount = (wins) => interpolate(ngettext("%(wins)s win", "%(wins)s wins", wins), { wins });
