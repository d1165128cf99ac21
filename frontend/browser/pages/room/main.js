/** Runs a race's page, from its lobby to its results. */

import "../site.js";
import { announce } from "../../announce.js";
import { LiveRace } from "../../net/live-race.js";
import { pages } from "../../net/urls.js";
import { sound } from "../../table/sounds.js";
import { closeDialogs } from "../dialogs.js";
import { find, readData } from "../dom.js";
import { rememberSeries } from "../open-series.js";
import { rememberRace } from "../race-banner.js";
import { showSignedOut } from "../signed-out.js";
import { eventsBetween } from "./announcements.js";
import { Hosting } from "./hosting.js";
import { Lobby } from "./lobby.js";
import { isLookingBack } from "./next-round.js";
import { Reactions } from "./reactions.js";
import { Stage } from "./stage.js";
import { tournament } from "./tournament.js";

const live = new LiveRace(readData("snapshot"), render);
// A tournament's deal is the answer to a form, which a reload must not send again.
if (tournament && location.pathname !== pages.room(live.race.code)) {
  history.replaceState(null, "", pages.room(live.race.code));
}
const lobby = live.race.status === "lobby" ? new Lobby(live) : null;
const hosting = new Hosting(live);
const reactions = new Reactions(live);
/** @type {Stage | undefined} Made when it is first shown, since the table measures the space that it has. */
let stage;
const isCurrent = !isLookingBack(live.race);
let announcedRace = live.race;
let hadPlace = live.hasPlace;
let wasWaiting = live.seat?.status === "waiting";

function render() {
  // The invitation says why, and whether they can come back.
  if (hadPlace && !live.hasPlace && !lobby?.isLeaving) {
    live.close();
    // A host without a seat who hands over has lost none, and goes on watching.
    const hadSeat = announcedRace.host_plays || announcedRace.host !== live.you;
    return location.replace(pages.room(live.race.code, hadSeat ? "unseated" : "watch"));
  }
  if (isCurrent) rememberSeries(live.race, live.hasPlace ? live.you : null);
  rememberRace(live.race, live.you);
  lobby?.show();
  showSignedOut(live.delivery);
  if (live.race.status !== "lobby") {
    stage ??= new Stage(live);
    stage.show();
    // Nothing may stand between a player and the cards when they turn.
    if (announcedRace.status === "lobby" || (wasWaiting && live.seat?.status === "playing")) {
      closeDialogs();
      stage.focus();
    }
  }
  hosting.show();
  reactions.show();
  const events =
    announcedRace === live.race ? [] : eventsBetween(announcedRace, live.race, live.you);
  if (events.length) announce(events.join(" "));
  if (rivalWins(live.race) > rivalWins(announcedRace)) sound("rival");
  const { variant, autoplay } = live.race;
  find("#how-to-play").dataset.rules = autoplay ? `${variant} autoplay` : variant;
  announcedRace = live.race;
  hadPlace = live.hasPlace;
  wasWaiting = live.seat?.status === "waiting";
}

/** @param {import("../../net/messages.js").Race} race */
function rivalWins({ seats }) {
  return seats.filter(({ player, status }) => status === "won" && player.id !== live.you).length;
}

render();
