/** Shows a race from its countdown on: whose cards are on the table, and all around it. */

import { gettext, interpolate } from "../../i18n.js";
import { hasEnded, isTimeCalled, rulesOf, timeUpMs } from "../../net/live-race.js";
import { pages } from "../../net/urls.js";
import { Table } from "../../table/table.js";
import { find, write } from "../dom.js";
import { Note } from "../note.js";
import { Status } from "../status.js";
import { clockTime, variantReminder } from "../words.js";
import { Countdown } from "./countdown.js";
import { describeGap, Ghosts } from "./ghosts.js";
import { Lanes } from "./lanes.js";
import { NextRound } from "./next-round.js";
import { RaceNews } from "./race-news.js";
import { Rematch } from "./rematch.js";
import { describeBar } from "./result-summary.js";
import { Results } from "./results.js";
import { standingsOf, withOwnPosition } from "./standings.js";
import { describeRound } from "./tallies.js";
import { describeDeal, endsWithWindow, tournament } from "./tournament.js";
import { WaitingForOthers } from "./waiting-for-others.js";

/** @import { LiveRace } from "../../net/live-race.js" */
/** @import { Seat } from "../../net/messages.js" */

const MOST_IN_ONE_COLUMN = 8;

export class Stage {
  #root = find("[data-stage]");
  #status = new Status();
  #note = new Note();
  #countdown = new Countdown();
  #lanes = new Lanes((game) => this.#watch(game));
  #news = new RaceNews();
  #results;
  #rematch;
  #nextRound;
  #waitingForOthers;
  #ghosts;
  #table;
  #live;
  /** @type {string | null} The game on the table, if it is someone else's. */
  #watched = null;
  /** What had happened when the player closed the results. More news opens them again. */
  #dismissedAt = "";
  #isCelebrating = false;
  #timer = 0;

  /** @param {LiveRace} live */
  constructor(live) {
    this.#live = live;
    this.#root.hidden = false;
    this.#ghosts = new Ghosts(live, () => this.show());
    this.#rematch = new Rematch(live.race.code, () => this.show());
    this.#nextRound = new NextRound(live);
    this.#waitingForOthers = new WaitingForOthers(live);
    if (live.race.series) this.#status.addRound(describeRound(live.race));
    if (tournament) this.#status.addRound(describeDeal());
    this.#results = new Results(live, this.#rematch, {
      onClose: () => this.#closeResults(null),
      onWatch: (game) => {
        const playing = standingsOf(live.race.seats).find(({ status }) => status === "playing");
        this.#closeResults(game ?? playing?.game ?? null);
      },
      onChange: () => this.show(),
    });
    this.#table = new Table(find("[data-table]"), {
      onAction: (action) => {
        live.act(action);
        this.#isCelebrating = Boolean(live.game?.play.isWon);
      },
      controls: find("[data-table-controls]"),
      keyboard: "page",
    });
    find("[data-resign]").addEventListener("click", () => {
      if (!live.game?.isOver) live.act("resign");
    });
    find("[data-show-everyone]").addEventListener("click", () => this.#watch(null));
    find("[data-show-results]").addEventListener("click", () => {
      this.#dismissedAt = "";
      this.#isCelebrating = false;
      this.show();
    });
  }

  get #hasResults() {
    return hasEnded(this.#live.seat) || this.#live.race.status === "finished";
  }

  show() {
    const live = this.#live;
    const { race, seat, game } = live;
    const ghosts = this.#ghosts.seats();
    const seats = withOwnPosition(race.seats, seat, game?.play);
    const standings = standingsOf([...seats, ...ghosts], race.places_by_progress);
    // A host who does not play begins with everyone's lanes, and chooses whom to watch.
    const hasOverview = live.isSeatlessHost && race.status === "racing";
    if (!seat && !hasOverview) this.#watched ??= standings.find(({ board }) => board)?.game ?? null;
    const watched = race.seats.find((each) => each.game === this.#watched && each.board);
    const showsResults = this.#hasResults && this.#dismissedAt !== race.status;

    this.#root.classList.toggle("gallery", !seat && !watched && race.status === "racing");
    this.#root.classList.toggle("crowded", race.seats.length > MOST_IN_ONE_COLUMN);
    this.#root.classList.toggle("spectating", !seat);
    this.#root.classList.toggle("with-results", showsResults);
    this.#root.classList.toggle("with-final-results", showsResults && race.status === "finished");
    this.#root.classList.toggle("ended", !seat || showsResults || Boolean(game?.isOver));
    if (watched?.board) this.#table.watch(watched.board, rulesOf(race, watched));
    else if (game) {
      const { play, isOver, restartedLine } = game;
      this.#table.show(play, { locked: isOver || showsResults, restartedLine });
    } else this.#table.conceal(seat?.cells);

    if (race.series) this.#nextRound.follow();
    else if (race.next) this.#rematch.follow();
    const order = [seat, ...race.seats, ...ghosts].flatMap((each) => each?.game ?? []);
    this.#lanes.show({ standings, order, yours: seat?.game, watched: this.#watched });
    const own = standings.find((each) => each.game === seat?.game);
    // Without a connection the rivals only seem to stand still, so passing them is no news.
    this.#news.follow(live.connection === "up" ? own : undefined, standings);
    this.#countdown.show(live);
    const wait = this.#waitingForOthers.offer();
    this.#note.show(live, showsResults ? "" : this.#noteText(watched));
    this.#status.showGame(race.variant, race.deal, watched?.moves ?? game?.play.moves);
    this.#status.showTags(race.variant);
    this.#status.showClock(() => this.#readClock(watched ?? seat));
    if (showsResults) {
      this.#results.show({
        standings,
        wait,
        ghostCurves: this.#ghosts.curves(),
        goesOn: this.#nextRound.goesOn,
        afterCelebration: this.#isCelebrating,
      });
    } else this.#results.hide();
    this.#showTools();
    find("[data-show-everyone]").hidden = !(hasOverview && watched);
    this.#showGap(ghosts);
    if (this.#hasResults && !race.series) showResultsInAddress();
    clearTimeout(this.#timer);
    // What a player who is done may do about the others changes without any news.
    const isWaiting = race.status === "racing" && hasEnded(seat);
    if (isWaiting) this.#timer = setTimeout(() => this.show(), 1000);
  }

  /** Focus the table as a whole. A focused pile would show a ring, even to someone who taps. */
  focus() {
    find("[data-table]").focus({ preventScroll: true });
  }

  /** @param {Seat[]} ghosts */
  #showGap(ghosts) {
    const { game } = this.#live;
    const gap = find("[data-gap]");
    // It shares its place with the note, which matters more.
    gap.toggleAttribute(
      "hidden",
      !game || !ghosts.length || this.#hasResults || !!find("[data-note]").textContent,
    );
    if (game && !gap.hidden) write(gap, describeGap(game.play.progress, ghosts));
  }

  #showTools() {
    const { race, seat, game } = this.#live;
    const isHeldBack = race.deal === null && !race.day;
    const mayPlayAlone = !this.#live.hasPlace && race.status === "racing" && !isHeldBack;
    const canResign = seat?.status === "playing" && !game?.isOver;
    find("[data-opens=resign]").toggleAttribute("hidden", !canResign);
    if (!canResign) /** @type {HTMLDialogElement} */ (find("#resign")).close();
    find("[data-show-results]").toggleAttribute("hidden", !this.#hasResults);
    find("[data-play-alone]").toggleAttribute("hidden", !mayPlayAlone);
    find("[data-play-alone]").setAttribute("href", pages.deal(race.variant, race.deal));
  }

  /** @param {Seat | undefined} seat */
  #readClock(seat) {
    const { race, elapsedMs } = this.#live;
    const isRunning = race.status === "racing" && seat?.status !== "won";
    return { elapsedMs: seat?.time_ms ?? elapsedMs, isRunning, limitMs: timeUpMs(race) };
  }

  /** @param {Seat | undefined} watched */
  #noteText(watched) {
    const { race, seat, game, hasPlace, isSeatlessHost } = this.#live;
    if (race.barred && seat) return describeBar(seat);
    if (hasEnded(seat) && this.#rematch.isOpen) return gettext("A rematch is open, under Results.");
    if (race.status === "racing" && isTimeCalled(race)) return gettext("Time has been called.");
    if (!seat && hasPlace && !isSeatlessHost) return gettext("You have a seat in the next round.");
    if (watched) return interpolate(gettext("Watching %(name)s"), watched.player);
    if (isSeatlessHost) {
      const canWatch = race.seats.some(({ board }) => board);
      return canWatch ? gettext("Choose a player to see their cards.") : "";
    }
    if (!seat && race.generated_names && !race.barred && !race.locked) {
      return gettext("This race has begun. You can join the next one.");
    }
    if (!seat) return gettext("This race has begun. You are watching.");
    if (seat.status === "waiting" && seat.delay_ms) {
      return gettext("You start later than the others, on the same clock.");
    }
    if (seat.status === "timed_out") {
      return game?.play.isWon
        ? gettext("Finished, in your own time. Well done.")
        : gettext("Time is up. You can finish anyway, unranked.");
    }
    if (endsWithWindow(race) && !game?.actions.length && !hasEnded(seat)) {
      const time = clockTime(timeUpMs(race));
      return interpolate(gettext("The tournament closes when the clock shows %(time)s."), { time });
    }
    if (race.unwinnable) return gettext("This deal cannot be won. Get as far as you can.");
    return game?.actions.length ? "" : variantReminder(race.variant);
  }

  /** @param {string | null} game */
  #watch(game) {
    this.#watched = game === this.#live.seat?.game ? null : game;
    this.#dismissedAt = this.#live.race.status;
    this.show();
  }

  /** @param {string | null} game To watch, instead of one's own. */
  #closeResults(game) {
    this.#watch(game);
    find("[data-show-results]").focus();
  }
}

/** Make Back and a reload return to these results. The plain address leads to the next race. */
function showResultsInAddress() {
  if (location.search !== "?results") history.replaceState(null, "", "?results");
}
