/** One race as a stranger sees it, whoever is signed in to this browser. */

import { Socket } from "../../net/socket.js";

/** @import { Message, Race } from "../../net/messages.js" */

/**
 * @typedef {object} Listener
 * @property {() => void} onChange
 * @property {(name: string, reaction: string) => void} onReaction
 */

/** Keeps one race up to date as a spectator sees it, whoever is signed in to this browser. */
export class Feed {
  /** @type {Race | null} Null until the first snapshot. */
  race = null;
  /** @type {"up" | "down" | "gone"} */
  line = "up";
  #heardAt = 0;
  #socket;
  #listener;

  /**
   * @param {string} code
   * @param {Listener} listener
   */
  constructor(code, listener) {
    this.code = code;
    this.#listener = listener;
    this.#socket = new Socket(`/ws/v1/races/${code}?watch`, {
      onMessage: (message) => this.#hear(message),
      onDown: (isFinal) => {
        this.line = isFinal ? "gone" : "down";
        listener.onChange();
      },
    });
  }

  /** The time since the race's snapshot arrived, which must be added to the durations in it. */
  get ageMs() {
    return performance.now() - this.#heardAt;
  }

  /** @param {Race} race */
  adopt(race) {
    this.race = race;
    this.#heardAt = performance.now();
  }

  close() {
    this.#socket.close();
  }

  /** @param {Message} message */
  #hear(message) {
    if (message.type === "snapshot") {
      this.line = "up";
      this.adopt(message.race);
      this.#listener.onChange();
    } else if (message.type === "progress" && this.race) {
      const seats = new Map([...this.race.seats, ...message.seats].map((s) => [s.game, s]));
      this.race = { ...this.race, seats: [...seats.values()] };
      this.#listener.onChange();
    } else if (message.type === "reactions") {
      for (const { player, reaction } of message.reactions) {
        const seat = this.race?.seats.find((each) => each.player.id === player);
        if (seat) this.#listener.onReaction(seat.player.name, reaction);
      }
    }
  }
}
