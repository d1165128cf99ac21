/**
 * Chooses the game that a solo page opens with. The browser may know of one that the server does
 * not.
 */

import { hasEnded } from "../../net/live-race.js";
import {
  ifStorageWorks,
  readClock,
  tableCopies,
  unsentLogs,
  writeTableCopy,
} from "../../net/logbook.js";
import { currentPlayer } from "../../net/player.js";
import { isStoredPage } from "../../net/reach.js";
import { stateOf } from "../../net/solo-logs.js";
import { dealForAddress } from "./dealing.js";

/** @import { Log } from "../../net/logbook.js" */
/** @import { Deal, Opening, SoloGame } from "./solo-game.js" */

const UNPLAYED = "fricelle:unplayed";

/**
 * Remember a deal on which no move has been made. Players study a deal before they move, so a
 * reload or a look at another page must not deal a new one.
 * @param {Deal | null} deal
 */
export function rememberUnplayed(deal) {
  ifStorageWorks(() => sessionStorage.setItem(UNPLAYED, JSON.stringify(deal)));
}

/**
 * Keep a copy of an open game that the server has, so that a reload without signal can go on.
 * @param {SoloGame} solo
 */
export function copyForOffline({ live, game }) {
  if (!live?.seat) return;
  // The server waits for a week, but a game that has been paused can go on after that.
  const goesOn = !hasEnded(live.seat) || (live.seat.status === "timed_out" && game.ownClock);
  if (!goesOn || game.actions.at(-1) === "resign") {
    return writeTableCopy(live.seat.game, null);
  }
  const race = { ...live.race, elapsed_ms: Math.round(live.elapsedMs) };
  const snapshot = { race, you: live.you, layout: game.play.apply("restart").board, history: [] };
  writeTableCopy(live.seat.game, { snapshot, actions: game.actions, isOver: game.isOver });
}

/**
 * Return what the server would have opened the page with, as far as this browser knows.
 * @returns {Opening}
 */
export function openingWithoutServer() {
  const fresh = dealForAddress();
  return openingFrom(tableCopies(), fresh) ?? { fresh };
}

/**
 * Return the player's copy that the address names, or else the newest that is fit for the page.
 * @param {ReturnType<typeof tableCopies>} copies
 * @param {Deal} fresh
 * @returns {Opening | undefined}
 */
function openingFrom(copies, fresh) {
  const own = copies.filter(({ snapshot }) => snapshot.you === currentPlayer());
  const named = own.find(({ id }) => id === namedGame());
  const copy = named ?? own.find((each) => !each.isOver && suits(each.snapshot.race, fresh));
  if (!copy) return;
  const { snapshot, actions, at } = copy;
  const elapsed_ms = (snapshot.race.elapsed_ms ?? 0) + Math.max(0, Date.now() - at);
  const race = { ...snapshot.race, elapsed_ms };
  return { snapshot: { ...snapshot, race }, actions, is_named: copy === named };
}

/**
 * Return the game to open. In order of preference, that is the game named in the address, the
 * unplayed deal, the server's open game, an unsent game, a paused one that the server has closed,
 * and the server's new deal.
 * @param {Opening} served
 * @returns {Opening}
 */
export function chooseOpening(served) {
  // The server would have opened any game that is open, so those copies have ended elsewhere.
  if (!isStoredPage && "fresh" in served && location.pathname === "/") {
    for (const { id } of tableCopies()) if (!readClock(id)) writeTableCopy(id, null);
  }
  const waiting = logsWithoutRace();
  const log = waiting.find(({ id }) => id === namedGame());
  if (log?.solo) return { fresh: log.solo, log };
  if (isNamed(served)) return served;
  const fresh = ifStorageWorks(() => JSON.parse(sessionStorage.getItem(UNPLAYED) ?? "null"));
  if (fresh && location.pathname === "/") return { fresh };
  if ("snapshot" in served) return served;
  const open = waiting.find(
    (log) => log.solo && suits(log.solo, served.fresh) && stateOf(log) === "open",
  );
  if (open?.solo) return { fresh: open.solo, log: open };
  const paused = tableCopies().filter(({ id }) => readClock(id));
  return openingFrom(paused, served.fresh) ?? served;
}

/**
 * Reload once if neither the server nor the browser knows the game in the address. The page before
 * this one keeps sending during a reload, so it may have started the game after this was rendered.
 * @param {Opening} served
 * @returns Whether a reload is under way.
 */
export function reloadIfOutdated(served) {
  const game = namedGame();
  const isKnown = !game || isNamed(served) || logsWithoutRace().some(({ id }) => id === game);
  if (isKnown || isStoredPage || history.state?.reloadedFor === game) return false;
  history.replaceState({ reloadedFor: game }, "");
  location.reload();
  return true;
}

/** Return the past day whose deal this is, if the player came from that day's page. */
export const practisedDay = () => location.search.match(/[?&]day=(\d{4}-\d\d-\d\d)/)?.[1];

const namedGame = () => new URLSearchParams(location.search).get("game");
const logsWithoutRace = () =>
  unsentLogs().filter(
    ({ beganAt, player = "" }) => beganAt !== undefined && ["", currentPlayer()].includes(player),
  );

/** @param {Opening} served */
const isNamed = (served) => "snapshot" in served && Boolean(served.is_named);

/**
 * Return whether a game is fit for this page. Home takes any, and a deal's page those on its deal.
 * @param {{deal: number | null, variant: string}} game
 * @param {Deal} served
 */
const suits = ({ deal, variant }, served) =>
  location.pathname === "/" || (deal === served.deal && variant === served.variant);

/**
 * Name the game in the address, so that Back, a reload and signing in all return to it.
 * @param {string | null} id
 */
export function showInAddress(id) {
  const address = new URL(location.href);
  if (address.searchParams.get("game") === id) return;
  if (id) address.searchParams.set("game", id);
  else address.searchParams.delete("game");
  history.replaceState(null, "", address);
}
