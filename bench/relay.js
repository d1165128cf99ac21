/**
 * The least that a server of races can do, as the baseline for the cost of a move:
 * `node bench/relay.js PORT REDIS_SOCKET`. It stores and publishes each move with one Lua call,
 * acknowledges it, and sends each room its merged progress. It knows no rules and no players.
 */

import { createClient } from "@redis/client";
import { WebSocketServer } from "ws";

const PROGRESS_INTERVAL_MS = 100;
const COMMIT = `
  if redis.call('LLEN', KEYS[2]) + 1 ~= tonumber(ARGV[2]) then return 0 end
  redis.call('RPUSH', KEYS[2], ARGV[3])
  redis.call('HSET', KEYS[1], ARGV[1], ARGV[2])
  redis.call('PUBLISH', KEYS[1], ARGV[1] .. ' ' .. ARGV[2])
  return 1`;

/**
 * @typedef {object} Room
 * @property {Set<import("ws").WebSocket>} sockets
 * @property {Map<string, number>} news The moves of each game that has moved since the last frame.
 * @property {number} flushedAt
 * @property {Promise<void>} subscribed
 */

const [port, path] = process.argv.slice(2);
const commands = await createClient({ socket: { path, tls: false } }).connect();
const subscriber = await commands.duplicate().connect();
const commit = await commands.scriptLoad(COMMIT);
/** @type {Map<string, Room>} */
const rooms = new Map();

/** @param {Room} room */
function flush(room) {
  const seats = [...room.news].map(([game, moves]) => ({ game, moves }));
  const frame = JSON.stringify({ type: "progress", seats });
  room.news.clear();
  room.flushedAt = performance.now();
  for (const socket of room.sockets) socket.send(frame);
}

/** @param {string} code */
function openRoom(code) {
  /** @param {string} message */
  const note = (message) => {
    const [game, moves] = message.split(" ");
    if (!room.news.size) {
      setTimeout(
        flush,
        Math.max(0, room.flushedAt + PROGRESS_INTERVAL_MS - performance.now()),
        room,
      );
    }
    room.news.set(game, Number(moves));
  };
  const subscribed = subscriber.subscribe(code, note);
  /** @type {Room} */
  const room = { sockets: new Set(), news: new Map(), flushedAt: 0, subscribed };
  rooms.set(code, room);
  return room;
}

const server = new WebSocketServer({ host: "127.0.0.1", port: Number(port) });
server.on("connection", (socket, { url = "", headers }) => {
  const [code, game] = [url, headers.authorization?.split(" ")[1] ?? ""];
  const room = rooms.get(code) ?? openRoom(code);
  room.sockets.add(socket);
  socket.on("message", async (data) => {
    const { type, seq, move } = JSON.parse(String(data));
    if (type === "ping") return socket.send('{"type":"pong"}');
    await room.subscribed;
    const keys = [code, `${code}:${game}`];
    const isStored = await commands.evalSha(commit, { keys, arguments: [game, String(seq), move] });
    socket.send(JSON.stringify({ type: isStored ? "ack" : "reject", seq }));
  });
  socket.on("close", () => {
    room.sockets.delete(socket);
    if (room.sockets.size) return;
    rooms.delete(code);
    subscriber.unsubscribe(code);
  });
});
