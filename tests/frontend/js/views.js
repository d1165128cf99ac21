/** Tests what the race's pages say, without a browser. test_view_models.py runs it. */

import assert from "node:assert/strict";
import { test } from "node:test";

// This is as much of a document as the modules touch while they load.
globalThis.document = {
  documentElement: { lang: "en" },
  body: { dataset: {}, appendChild: (element) => element },
  createElement: () => ({ dataset: {}, setAttribute() {} }),
  createTreeWalker() {},
};
const load = (name) => import(`../../../frontend/browser/pages/${name}.js`);
const { longestThinks, undoLoops, winnersGains } = await load("replay/costly-moments");
const { tiersOf } = await load("room/curves-chart");
const { isStillTrue } = await load("room/race-news");
const { meaningOf, replyOf } = await load("room/result-summary");
const { podiumOf, resultRowsOf } = await load("room/result-table");
const { standingsOf, withOwnPosition } = await load("room/standings");
const { resultRows, stepsOf } = await load("screen/rows");

const seat = (name, progress, more = {}) => ({
  game: name,
  player: { id: name, name, is_bot: name === "Bot" },
  pace: name === "Bot" ? "slow" : undefined,
  status: "playing",
  progress,
  home: 0,
  time_ms: null,
  place: null,
  cells: 4,
  delay_ms: 0,
  ...more,
});
const resigned = (name, progress) => seat(name, progress, { status: "resigned", place: 1 });
const won = (name, time_ms) => seat(name, 100, { status: "won", home: 52, time_ms, place: 1 });

test("there is a podium only if someone has won", () => {
  const podium = (...seats) => podiumOf(resultRowsOf({}, standingsOf(seats), "Ann"));
  assert.equal(podium(resigned("Ann", 13), resigned("Bot", 0)), "");
  assert.notEqual(podium(resigned("Ann", 13), won("Tom", 60_000)), "");
});

test("resigning ahead of a stopped bot is not called a place", () => {
  const meaning = (rival) => {
    const standings = standingsOf([resigned("Ann", 13), resigned(rival, 0)]);
    return meaningOf(standings[0], standings);
  };
  assert.equal(meaning("Bot"), "Nobody finished the deal.");
  assert.equal(meaning("Tom"), "Place 1 of 2");
});

test("only the better time is sent back to a challenger", () => {
  const reply = (own) =>
    replyOf(standingsOf([own, won("Ghost", 60_000)]).find(({ game }) => game === "Ann"));
  assert.equal(reply(won("Ann", 59_000)), "send back");
  assert.equal(reply(won("Ann", 61_000)), "try again");
  assert.equal(reply(resigned("Ann", 50)), "try again");
});

test("the player's lane follows their table, but an unsent win passes no winner", () => {
  const seats = [seat("Ann", 11), won("Tom", 60_000)];
  assert.equal(withOwnPosition(seats, seats[0], { progress: 30, home: 2 })[0].progress, 30);
  const unsent = withOwnPosition(seats, seats[0], { progress: 100, home: 52 });
  assert.equal(standingsOf(unsent)[0].game, "Tom");
  assert.equal(withOwnPosition(seats, seats[1], { progress: 30, home: 2 }), seats);
});

test("news holds only while the standings bear it out", () => {
  const holds = (claim, ann, tom, ida = 0) =>
    isStillTrue({ rival: seat("Tom", 0), claim }, seat("Ann", ann), [
      seat("Tom", tom),
      seat("Ida", ida),
    ]);
  assert.ok(holds("passing", 10, 12) && !holds("passing", 12, 12));
  assert.ok(holds("passed", 12, 10, 20) && !holds("passed", 12, 14));
  assert.ok(holds("lead", 12, 10) && !holds("lead", 12, 10, 20));
  assert.ok(holds("finishing", 10, 90) && !holds("finishing", 10, 0));
});

test("the emblem of a close runner-up hangs beneath the winner's", () => {
  const ends = [70, 69, 80].map((at_ms) => ({ at_ms, progress: 100 }));
  assert.deepEqual(tiersOf([...ends, { at_ms: 70, progress: 40 }], 80), [1, 0, 0, 0]);
});

test("the big screen has a round's points in brief for a crowded list", () => {
  const ann = won("Ann", 60_000);
  const series = { standings: [{ player: ann.player, rounds: [34] }] };
  const [{ note, briefNote }] = resultRows({ seats: [ann], series });
  assert.deepEqual([note, briefNote], ["+34 points", "+34"]);
});

test("the big screen's podium has no step for a player who got nowhere", () => {
  const seats = [won("Ann", 60_000), resigned("Bo", 13), resigned("Cy", 0)];
  const names = stepsOf(resultRows({ seats })).map(({ players }) => players[0].name);
  assert.deepEqual(names, ["Ann", "Bo"]);
});

test("the big screen marks a voided win", () => {
  const seats = [{ ...won("Ann", 60_000), flagged: true, voided: true }];
  const [{ note, briefNote }] = resultRows({ seats });
  assert.deepEqual([note, briefNote], ["voided", "voided"]);
});

/** Frames for actions that are given as [seconds, action], on a deal whose every move is legal. */
function framesFor(...actions) {
  const frames = [{ atMs: 0, action: "", play: { moves: 0, progress: 0 } }];
  for (const [seconds, action] of actions) {
    const { play: previous } = frames.at(-1);
    const moved = { previous, moves: previous.moves + 1, progress: 10 * (previous.moves + 1) };
    const play = { undo: previous.previous, resign: previous }[action] ?? moved;
    frames.push({ atMs: 1000 * seconds, action, play });
  }
  return frames;
}
const movesAt = (...seconds) => seconds.map((each) => [each, "1a"]);

test("the longest thinks are named, but not the wait before giving up", () => {
  const frames = framesFor(...movesAt(6, 7, 40, 50), [500, "resign"]);
  const found = longestThinks(frames).map(({ index, lastedMs }) => [index, lastedMs]);
  assert.deepEqual(found, [
    [2, 33_000],
    [3, 10_000],
  ]);
});

test("an undo loop counts every move that was tried before the game went on", () => {
  const back = (second) => [second, "undo"];
  const tries = [...movesAt(2, 3), back(4), back(5), ...movesAt(6), back(9)];
  const frames = framesFor(...movesAt(1), ...tries, ...movesAt(10, 11), back(12));
  assert.deepEqual(undoLoops(frames), [{ index: 1, moves: 3, lastedMs: 8000 }]);
});

test("the winner's gain is in the stretch that took the player longest beside them", () => {
  const winner = framesFor(...movesAt(1, 2, 3, 4, 5, 6, 7, 8, 9, 10));
  const gains = (frames) => winnersGains(frames, winner).map(({ from, gainMs }) => [from, gainMs]);
  assert.deepEqual(gains(framesFor(...movesAt(1, 2, 3, 14, 20, 21, 22, 23, 24, 25))), [
    [30, 15_000],
  ]);
  assert.deepEqual(gains(framesFor(...movesAt(1, 2), [60, "resign"])), [[10, 57_000]]);
  assert.deepEqual(gains(winner), []);
});
