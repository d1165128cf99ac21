/** Finds out and words what a win has meant: the streak, the best time, the rank and par. */

import { gettext, interpolate } from "../../i18n.js";
import { Refusal, request } from "../../net/http.js";
import { api } from "../../net/urls.js";
import { finishTime } from "../words.js";

/** @import { GameMeaning, Meaning, QuickReview } from "../../net/messages.js" */
/** @typedef {{label: string, value: string, detail: string, isRecord?: boolean}} Figure */

// The archive is usually a tenth of a second behind.
const WAITS_MS = [150, 300, 600, 1000, 2000, 4000, 8000];

/**
 * Return the game's meaning once it has been archived, or null if that takes too long.
 * @param {string} gameId
 */
export async function fetchMeaning(gameId) {
  for (const waitMs of WAITS_MS) {
    await new Promise((resolve) => setTimeout(resolve, waitMs));
    /** @type {GameMeaning | null} */
    const answer = await orNull(request("GET", api.game(gameId, "meaning")));
    if (answer?.meaning) return answer.meaning;
  }
  return null;
}

/**
 * Ask the solver for the par of a deal that came without one.
 * @param {string} gameId
 */
export async function fetchPar(gameId) {
  /** @type {QuickReview | null} */
  const answer = await orNull(request("GET", api.game(gameId, "verdict")));
  return answer?.par ?? null;
}

/**
 * @template T
 * @param {Promise<T>} answer
 */
const orNull = (answer) =>
  answer.catch((error) => {
    if (error instanceof Refusal) return null;
    throw error;
  });

/**
 * @param {Meaning} meaning
 * @param {{moves: number, par: number | null, timeMs: number | null}} win
 * @returns {Figure[]}
 */
export function figuresOf(meaning, { moves, par, timeMs }) {
  const figures = [
    streakOf(meaning),
    bestOf(meaning, timeMs),
    rankOf(meaning, timeMs),
    par === null ? null : againstPar(moves, par),
  ];
  return figures.filter((figure) => figure !== null);
}

/** @param {Meaning} meaning */
function streakOf({ streaks: { current, longest }, unseen_streak }) {
  const details = [
    interpolate(gettext("best %(longest)s"), { longest }),
    unseen_streak && interpolate(gettext("%(wins)s unseen"), { wins: unseen_streak }),
  ];
  return {
    label: gettext("Wins in a row"),
    value: String(current),
    detail: details.filter(Boolean).join(" · "),
    isRecord: current > 1 && current === longest,
  };
}

/**
 * @param {Meaning} meaning
 * @param {number | null} timeMs
 */
function bestOf({ is_best, earlier_best_ms, on_deal }, timeMs) {
  const label = gettext("Personal best");
  if (timeMs === null) return null;
  if (earlier_best_ms === null) {
    // Only a win that ranks can be a best.
    if (!on_deal) return null;
    return { label, value: finishTime(timeMs), detail: gettext("your first") };
  }
  const time = finishTime(earlier_best_ms);
  if (!is_best) return { label, value: time, detail: "" };
  const detail = interpolate(gettext("new, was %(time)s"), { time });
  return { label, value: finishTime(timeMs), detail, isRecord: true };
}

/**
 * @param {Meaning} meaning
 * @param {number | null} timeMs
 */
function rankOf({ on_deal }, timeMs) {
  if (!on_deal) return null;
  const earlier = { time: finishTime(on_deal.time_ms) };
  return {
    label: gettext("On this deal"),
    value: interpolate(gettext("%(rank)s of %(players)s"), on_deal),
    detail: on_deal.time_ms === timeMs ? "" : interpolate(gettext("with your %(time)s"), earlier),
    isRecord: on_deal.rank === 1 && on_deal.players > 1 && on_deal.time_ms === timeMs,
  };
}

/**
 * @param {number} moves
 * @param {number} par
 */
function againstPar(moves, par) {
  const sign = ["−", "±", "+"][Math.sign(moves - par) + 1];
  return {
    label: gettext("Against par"),
    value: `${sign}${Math.abs(moves - par)}`,
    detail: interpolate(gettext("par %(par)s"), { par }),
    isRecord: moves <= par,
  };
}
