/** Shows a race before its start: the link, the people and the Start button. */

import { html, render } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import { gettext, interpolate, ngettext } from "../../i18n.js";
import { reportingTo, request } from "../../net/http.js";
import { api, pages } from "../../net/urls.js";
import { openDialog } from "../dialogs.js";
import { find, readData } from "../dom.js";
import { iconButton } from "../icons.js";
import { forgetSeries } from "../open-series.js";
import { accountMarkOf, emblemOf, nameOf } from "../people.js";
import { offerSharing } from "../sharing.js";
import { Bots } from "./bots.js";
import { Break } from "./break.js";
import { describeHandicap } from "./handicaps.js";
import { OptionsForm } from "./options.js";
import { OwnDetails } from "./own-details.js";
import { describeBar } from "./result-summary.js";
import { menuButtonFor } from "./seat-menu.js";
import { offerSuggestion } from "./suggestion.js";

/** @import { LiveRace } from "../../net/live-race.js" */
/** @import { Player, Race, Seat } from "../../net/messages.js" */

// A lobby with so many players is told what a larger crowd can do.
const CROWD = 40;

export class Lobby {
  /** Whether the player has asked to give up their seat. */
  isLeaving = false;
  #root = find("[data-lobby]");
  #alert = find("[data-error]", this.#root);
  /** @type {Player[]} The people of the race that this is the rematch of. */
  #expected = readData("expected");
  #live;
  #break;
  #options;
  #bots;
  #ownDetails;

  /** @param {LiveRace} live */
  constructor(live) {
    const { code, series } = live.race;
    this.#live = live;
    this.#options = new OptionsForm(code, this.#alert);
    this.#bots = new Bots(code, this.#alert);
    this.#ownDetails = new OwnDetails(live);
    this.#break = series && series.round > 1 ? new Break(live, this.#start, this.#attempt) : null;
    offerSuggestion(live, this.#alert);
    offerSharing(this.#root, (url) => ({ text: gettext("Race me at FreeCell"), url }));
  }

  show() {
    const { race, isHost, isSeatlessHost } = this.#live;
    this.#root.hidden = race.status !== "lobby";
    if (this.#root.hidden) return;

    const isAlone = !hasOpponents(race) && !this.#expected.length && !this.#break;
    render(this.#people(), find("[data-lobby-people]"));
    render(this.#steps(), find("[data-lobby-steps]"));
    this.#options.show(race, isHost);
    this.#break?.show();
    this.#bots.show(isHost && !isSeatlessHost, isAlone);
    // Until someone has come, the step to take is to send the link.
    find("[data-copy]", this.#root).classList.toggle("primary", isAlone);
    find("[data-suggest]").hidden = !isHost || race.seats.length < 2;
    find("[data-crowd]").hidden = !isHost || race.seats.length < CROWD;
  }

  #people() {
    const { race, seat, hasOtherPeople } = this.#live;
    const count = race.seats.length;
    const missing = this.#expected.filter(
      ({ id }) => !race.seats.some(({ player }) => player.id === id),
    );
    const text = missing.length
      ? gettext("%(count)s of %(total)s players")
      : ngettext("%(count)s player", "%(count)s players", count);
    const heading = interpolate(text, { count, total: count + missing.length });
    const casual = gettext(
      "A handicap makes the race casual: it is not rated, and enters no leaderboard.",
    );
    const reactions = iconButton("smile", gettext("Reactions"), () => openDialog("reactions"));
    const ownName = gettext("Your name here is");
    return html`
      ${seat?.renamed ? html`<p class="lobby-own-name" data-named>${ownName} <b>${emblemOf(seat.player)}${nameOf(seat.player)}</b></p>` : ""}
      <div class="lobby-heading">
        <h2 id="people-title" class="small-heading">${heading}</h2>
        ${hasOtherPeople && seat ? reactions : ""}
      </div>
      <ul class="rows" data-people>${repeat(
        race.seats,
        ({ game }) => game,
        (seat) => this.#person(seat),
      )}</ul>
      ${missing.length ? html`<ul class="rows" data-awaited>${missing.map(missingPerson)}</ul>` : ""}
      ${race.handicapped ? html`<p class="help">${casual}</p>` : ""}`;
  }

  /** @param {Seat} seat */
  #person(seat) {
    const { race, you, isHost, connection } = this.#live;
    const { game, player, here, pace } = seat;
    const isYou = player.id === you;
    const isHere = isYou ? connection === "up" : Boolean(here);
    const facts = [
      race.hosted && player.id === race.host && gettext("host"),
      pace ? this.#bots.describe(pace) : isHere ? gettext("here") : gettext("away"),
      describeHandicap(seat),
    ];
    const remove = () =>
      this.#attempt(() => request("POST", api.race(race.code, "remove"), { player: player.id }));
    const buttons = [
      isYou &&
        iconButton("pen", gettext("Change your name or emblem"), () => this.#ownDetails.open()),
      // Someone who joined in a chat app and then in a browser has left a seat behind.
      isHost &&
        !isYou &&
        (!isHere || pace) &&
        iconButton("close", interpolate(gettext("Remove %(name)s"), player), remove),
      isHost && hasOpponents(race) && menuButtonFor(player),
    ];
    return html`
      <li class="person ${isHere ? "" : "away"}" data-game=${game}>
        ${emblemOf(player)}
        <span class="person-text">
          <span class="person-name">${nameOf(player)}${accountMarkOf(player)}</span>
          <small class="clipped">${facts.filter(Boolean).join(" · ")}</small>
          <span class="reaction" aria-hidden="true"></span>
        </span>
        ${seat.ready ? html`<span class="tag tag-ready">${gettext("ready")}</span>` : ""}
        ${buttons.map((each) => each || "")}
      </li>`;
  }

  #steps() {
    const { race, seat, isHost, isSeatlessHost, hasPlace } = this.#live;
    const isAllReady = race.seats.every(({ ready }) => ready !== false);
    const labels = {
      unwinnable: gettext("This deal cannot be won. Places will go by progress."),
      start: isAllReady ? gettext("Start") : gettext("Start without waiting"),
      ready: seat?.ready ? gettext("Not ready after all") : gettext("I am ready"),
      screen: gettext("Open the big screen"),
      howToPlay: gettext("How to play"),
      leave: gettext("Leave"),
      join: gettext("Join"),
    };
    return html`
      <p class="notice" ?hidden=${!race.unwinnable}>${labels.unwinnable}</p>
      <div class="lobby-start">
        <button type="button" class="button wide ${hasOpponents(race) && isAllReady ? "primary" : ""}" ?hidden=${!race.may_start || this.#break} @click=${this.#start}>${labels.start}</button>
        <button type="button" class="button wide ${seat?.ready ? "" : "primary"}" ?hidden=${seat?.ready === undefined || isHost} @click=${this.#toggleReady}>${labels.ready}</button>
        <p class="waiting" role="status" data-waiting .textContent=${whatIsAwaited(this.#live)}></p>
      </div>
      <p class="links">
        <button type="button" class="link" data-opens="how-to-play">${labels.howToPlay}</button>
        <button type="button" class="link" ?hidden=${!seat} @click=${this.#leave}>${labels.leave}</button>
        ${isSeatlessHost ? html`<a href=${pages.screen(race.code)} target="_blank">${labels.screen}</a>` : ""}
        <a href=${pages.room(race.code)} ?hidden=${hasPlace || race.barred}>${labels.join}</a>
      </p>`;
  }

  /** @param {() => Promise<unknown>} work */
  #attempt = (work) => reportingTo(this.#alert, work);

  #start = () =>
    this.#attempt(async () => {
      await this.#options.settle();
      await request("POST", api.race(this.#live.race.code, "start"));
    });

  /** @param {MouseEvent} event */
  #toggleReady = ({ detail }) => {
    if (detail > 1) return; // The second half of a double click would take the answer back.
    const { race, seat } = this.#live;
    this.#attempt(() => request("POST", api.race(race.code, "ready"), { ready: !seat?.ready }));
  };

  #leave = () =>
    this.#attempt(async () => {
      const { code, series } = this.#live.race;
      this.isLeaving = true;
      await request("POST", api.race(code, "leave"));
      if (series) forgetSeries();
      location.assign(pages.home);
    });
}

/**
 * Return whether anyone but the host has a seat.
 * @param {Race} race
 */
const hasOpponents = ({ seats, host_plays }) => seats.length > (host_plays ? 1 : 0);

/** @param {Player} player */
function missingPerson(player) {
  const fact = gettext("not here yet");
  return html`
    <li class="person away">
      ${emblemOf(player)}
      <span class="person-text"><span class="person-name">${nameOf(player)}</span> <small>${fact}</small></span>
    </li>`;
}

/** @param {LiveRace} live */
function whatIsAwaited({ race, connection, delivery, isHost, breakLeftMs }) {
  if (connection !== "up") return delivery.errorText || gettext("Reconnecting…");
  if (breakLeftMs !== null) return "";
  if (race.barred) return describeBar(undefined);
  if (isHost && !race.seats.length) return gettext("Waiting for the first player");
  if (isHost && race.seats.some(({ ready }) => ready !== undefined) && hasOpponents(race)) {
    const count = race.seats.filter(({ ready }) => ready).length;
    return interpolate(gettext("Ready: %(count)s of %(total)s"), {
      count,
      total: race.seats.length,
    });
  }
  if (isHost || !race.hosted) return "";
  if (!race.host_plays) return gettext("Waiting for the host to start");
  if (race.may_start)
    return gettext("The host has not come yet. You can wait, or start without them.");
  const host = race.seats.find((seat) => seat.player.id === race.host);
  if (!host)
    return gettext("Waiting for the host. If they do not come, you can start in a moment.");
  return interpolate(gettext("Waiting for %(name)s to start"), host.player);
}
