/** Works out what the results panel says about a race, and which steps it offers. It is pure. */

import { gettext, interpolate } from "../../i18n.js";
import { hasEnded, isTimeCalled } from "../../net/live-race.js";
import { pages } from "../../net/urls.js";
import { difficultyName, finishTime } from "../words.js";

/** @import { EarlierBest, Race, RatingChange, Seat } from "../../net/messages.js" */
/** @import { Standing } from "./standings.js" */

// Fewer results than these are read at a glance, and a link to their file would be clutter.
const FEWEST_FOR_A_FILE = 3;
/** @typedef {{text: string, address: string}} Link */

/**
 * @param {Standing | undefined} own
 * @param {Standing[]} standings
 */
export function headlineOf(own, standings) {
  if (!own) {
    const winners = standings.filter(({ rank, status }) => rank === 1 && status === "won");
    const text = gettext("%(name)s wins");
    return winners.length === 1 ? interpolate(text, winners[0].player) : gettext("Results");
  }
  if (own.status === "timed_out") return gettext("Time is up");
  if (own.status === "resigned") return gettext("You resigned");
  if (own.rank === 1) return gettext("You won");
  const count = standings.length;
  return interpolate(gettext("Place %(place)s of %(count)s"), { place: own.rank, count });
}

/**
 * Say what the player's result meant: their place if the headline lacks it, or their personal best.
 * @param {Standing | undefined} own
 * @param {Standing[]} standings
 * @param {EarlierBest[]} [bests]
 */
export function meaningOf(own, standings, bests) {
  if (!own) return "";
  if (own.time_ms === null) {
    const count = standings.length;
    const rivals = standings.filter(({ game }) => game !== own.game);
    // Bots stop when the player does, so being ahead of them then is no feat.
    if (rivals.length && rivals.every(isStoppedBot)) return gettext("Nobody finished the deal.");
    const text = gettext("Place %(place)s of %(count)s");
    return own.place && count > 1 ? interpolate(text, { place: own.rank, count }) : "";
  }
  const earlierMs = bests?.find(({ game }) => game === own.game)?.earlier_ms;
  const values = { time: finishTime(own.time_ms, own.decimals), best: finishTime(earlierMs ?? 0) };
  if (earlierMs === undefined) return values.time;
  if (earlierMs === null)
    return interpolate(gettext("%(time)s is your first personal best."), values);
  const text =
    own.time_ms < earlierMs
      ? gettext("%(time)s is a personal best! It was %(best)s.")
      : gettext("%(time)s. Your personal best is %(best)s.");
  return interpolate(text, values);
}

/** @param {Seat} seat */
const isStoppedBot = ({ pace, status }) => Boolean(pace) && status === "resigned";

/** @param {Seat | undefined} seat */
export const describeBar = (seat) =>
  seat && !hasEnded(seat)
    ? gettext("The host has removed you. You can finish this game.")
    : gettext("The host has removed you from this room. You can still watch.");

/**
 * Say what happens next, if that is out of the ordinary or out of the player's hands.
 * @param {Race} race
 * @param {Seat | undefined} seat
 * @param {boolean} goesOn Whether this page will move on to the next round by itself.
 */
export function outlookOf(race, seat, goesOn) {
  const { series, status } = race;
  if (race.barred) return describeBar(seat);
  if (status === "racing" && isTimeCalled(race)) return gettext("Time has been called.");
  if (race.kind === "tournament" && race.deal === null) {
    return gettext("The replays and the review open when the tournament closes.");
  }
  if (!series)
    return isTimeCalled(race) ? gettext("The race was ended before its time limit.") : "";
  if (status !== "finished") return gettext("The series goes on when everyone is done.");
  return goesOn && !series.is_over ? gettext("On to the next round in a moment.") : "";
}

/**
 * Return the small print beneath the table.
 * @param {Race} race
 * @param {RatingChange[]} ratings
 */
export function smallPrintOf(
  { kind, par, deal_difficulty, places_by_progress, handicapped, seats },
  ratings,
) {
  if (kind === "tournament") {
    return gettext("The ghosts are a few of those who played this deal before you.");
  }
  const difficulty = difficultyName(deal_difficulty);
  return [
    par !== null && interpolate(gettext("%(difficulty)s, par %(par)s."), { difficulty, par }),
    places_by_progress
      ? gettext(
          "Winners are placed by time, the others by progress and then by cards home. Equal results share a place.",
        )
      : gettext(
          "Winners are placed by time, the others by cards home. Equal results share a place.",
        ),
    handicapped &&
      gettext("A handicap makes the race casual: it is not rated, and enters no leaderboard."),
    ratings.some(({ provisional }) => provisional) && gettext("A rating with ? is provisional."),
    seats.some(({ pace, status }) => pace && status !== "won") &&
      gettext("A bot stops when everyone else is done."),
  ]
    .filter(Boolean)
    .join(" ");
}

/**
 * @param {Race} race
 * @param {boolean} hasPlace Whether the reader has played in it, or hosted it.
 */
export const canRematch = ({ kind, series, barred }, hasPlace) =>
  hasPlace && kind === "friends" && !series && !barred;

/**
 * Return whether the player can send their win as a ghost. Some deals may still be sealed.
 * @param {Race} race
 * @param {Seat | undefined} seat
 */
export const canChallenge = ({ day, kind }, seat) =>
  typeof seat?.time_ms === "number" && !seat.voided && !day && kind !== "tournament";

/**
 * Return how the player can answer a challenge: with their own time if it was the better one.
 * @param {Standing} own
 * @returns {"send back" | "try again"}
 */
export const replyOf = ({ time_ms, rank }) =>
  time_ms !== null && rank === 1 ? "send back" : "try again";

/**
 * Return the main step for someone who is offered no rematch, if there is one.
 * @param {Race} race
 * @param {string | null} onward The address that follows this round of a series.
 * @returns {Link | null}
 */
export function mainLinkOf({ kind, series, variant, deal, next, barred }, onward) {
  if (kind === "friends" && !series && !barred && next) {
    return { text: gettext("Go to the next race"), address: pages.room(next) };
  }
  if (kind === "tournament" && deal === null) return null;
  if (!series) return { text: gettext("Play this deal alone"), address: pages.deal(variant, deal) };
  const text = series.is_over ? gettext("See the podium") : gettext("Next round");
  return onward ? { text, address: onward } : null;
}

/**
 * @param {Race} race
 * @param {Seat | undefined} seat
 * @param {Standing[]} standings
 * @param {string | undefined} origin The page that lists the result of a race against ghosts.
 * @returns {Link[]}
 */
export function otherLinksOf(race, seat, standings, origin) {
  const { code, kind, series, variant, deal } = race;
  const isSealed = kind === "tournament" && deal === null;
  const hasReplay =
    kind !== "tournament" &&
    standings.length > 1 &&
    race.seats.every(({ board }) => board) &&
    standings.every((each) => each.board || hasEnded(each));
  /** @type {[string, string | false | null | undefined][]} */
  const links = [
    [gettext("Everyone’s results"), origin],
    [
      gettext("Review your game"),
      seat && Boolean(seat.moves) && !isSealed && pages.review(seat.game),
    ],
    [gettext("Replay the race"), hasReplay && pages.raceReplay(code)],
    [gettext("Series standings"), series && pages.series(series.code)],
    [
      gettext("Best times on this deal"),
      !series && kind !== "tournament" && !race.unlisted && pages.board(variant, deal),
    ],
    [
      gettext("Download as CSV"),
      race.status === "finished" &&
        race.seats.length >= FEWEST_FOR_A_FILE &&
        pages.resultsFile(code),
    ],
  ];
  return links.flatMap(([text, address]) => (address ? [{ text, address }] : []));
}
