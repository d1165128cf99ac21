/** A race's room, from its lobby to its results. */

import { announce } from "../../announce.js";
import { LiveRace } from "../../net/live-race.js";
import { sound } from "../../table/sounds.js";
import { closeDialogs } from "../dialogs.js";
import { find, readData } from "../dom.js";
import { eventsBetween } from "./commentary.js";
import { Lobby } from "./lobby.js";
import { Stage } from "./stage.js";

const live = new LiveRace(readData("snapshot"), render);
const lobby = live.race.status === "lobby" && new Lobby(find("[data-lobby]"), live.race.code);
/** @type {Stage | undefined} Made when it is first shown, since the table measures its room. */
let stage;
let told = live.race;

function render() {
  if (lobby) lobby.show(live);
  if (live.race.status !== "lobby") {
    stage ??= new Stage(live);
    stage.show();
    // Nothing may stand between a player and the cards when they turn.
    if (told.status === "lobby") {
      closeDialogs();
      stage.focus();
    }
  }
  const events = told === live.race ? [] : eventsBetween(told, live.race, live.you);
  if (events.length) announce(events.join(" "));
  if (rivalWins(live.race) > rivalWins(told)) sound("rival");
  const { variant, autoplay } = live.race;
  find("#how-to-play").dataset.rules = autoplay ? `${variant} autoplay` : variant;
  told = live.race;
}

/** @param {import("../../net/messages.js").Race} race */
function rivalWins({ seats }) {
  return seats.filter(({ player, status }) => status === "won" && player.id !== live.you).length;
}

render();
