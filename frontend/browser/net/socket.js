/** Wraps a WebSocket, notices when it has gone quiet, and reconnects. */

import { isFromServer, noteReach } from "./reach.js";
import { api } from "./urls.js";

/** @import { RaceMessage } from "./messages.js" */

const PING_MS = 2500;
const SILENCE_MS = 9000;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 4000;
const PROBE_TIMEOUT_MS = 8000;
const FINAL_CLOSE_CODES = [4401, 4403, 4404];

/**
 * @typedef {object} SocketListener
 * @property {(message: RaceMessage) => void} onMessage
 * @property {(isFinal: boolean) => void} onDown
 */

export class Socket {
  #url;
  #listener;
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {AbortController | null} */
  #probe = null;
  #closed = new AbortController();
  #hasSnapshot = false;
  #hasHadAck = false;
  #timer = 0;
  #silentMs = 0;
  #failures = 0;
  /** Whether the site has a new password. The race is still there for whoever gives that. */
  isShutOut = false;

  /**
   * @param {string} path
   * @param {SocketListener} listener
   */
  constructor(path, listener) {
    this.#url = location.origin.replace("http", "ws") + path;
    this.#listener = listener;
    const options = { signal: this.#closed.signal };
    addEventListener("online", () => this.reconnect(), options);
    addEventListener("offline", () => this.#connectionLost(), options);
    // A phone that slept may hold a dead socket, and its clock has stood still.
    document.addEventListener(
      "visibilitychange",
      () => document.hidden || this.reconnect(),
      options,
    );
    this.#open();
  }

  get isClosed() {
    return this.#closed.signal.aborted;
  }

  /**
   * Send a message. It is dropped until the first snapshot has said what the server lacks.
   * @param {object} message
   */
  send(message) {
    if (this.#hasSnapshot) this.#socket?.send(JSON.stringify(message));
  }

  /**
   * Close the socket and open a new one. Unless the connection was up just now, a plain request
   * first checks that the server is there, because Firefox delays each new socket for every
   * handshake that has failed, by up to a minute.
   */
  async reconnect() {
    if (this.isClosed) return;
    const wasUp = this.#hasSnapshot;
    this.disconnect();
    if (wasUp) return this.#open();
    const probe = new AbortController();
    this.#probe = probe;
    this.#timer = setTimeout(() => this.#connectionLost(), PROBE_TIMEOUT_MS);
    const response = await fetch(api.alive, { signal: probe.signal }).catch(() => null);
    if (probe.signal.aborted) return;
    if (isFromServer(response)) this.#open();
    else this.#connectionLost();
  }

  close() {
    this.#closed.abort();
    this.disconnect();
  }

  #open() {
    this.disconnect();
    const socket = new WebSocket(this.#url);
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = ({ code }) =>
      this.#connectionLost(FINAL_CLOSE_CODES.includes(code) && !this.isShutOut);
    this.#socket = socket;
    this.#silentMs = 0;
    this.#timer = setInterval(() => this.#ping(), PING_MS);
  }

  /** @param {RaceMessage} message */
  #receive(message) {
    this.#silentMs = 0;
    this.isShutOut = message.type === "error" && message.code === "site_private";
    if (message.type === "ack") this.#hasHadAck = true;
    if (message.type === "snapshot") {
      this.#hasSnapshot = true;
      this.#failures = 0;
      noteReach(true);
    }
    this.#listener.onMessage(message);
  }

  // Silence is counted in pings, not by the clock, since a hidden tab's timers may run once a
  // minute.
  #ping() {
    this.#silentMs += PING_MS;
    if (this.#silentMs > SILENCE_MS) this.#connectionLost();
    // An ack shows that the connection works as well as a pong would.
    else if (!this.#hasHadAck) this.send({ type: "ping" });
    this.#hasHadAck = false;
  }

  #connectionLost(isFinal = false) {
    if (isFinal) this.close();
    else {
      this.disconnect();
      noteReach(false);
      const longest = Math.min(FIRST_RETRY_MS * 2 ** this.#failures++, LONGEST_RETRY_MS);
      // The delay is random, so that clients do not all reach a restarted server at once.
      this.#timer = setTimeout(() => this.reconnect(), longest * (0.5 + Math.random() / 2));
    }
    this.#listener.onDown(isFinal);
  }

  /** Close the socket until the next `reconnect`. */
  disconnect() {
    clearTimeout(this.#timer);
    this.#probe?.abort();
    if (this.#socket) {
      this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
    }
    this.#socket = null;
    this.#hasSnapshot = false;
  }
}
