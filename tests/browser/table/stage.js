/** The least that a page does for its table. Tests reach it as `stage`. */

import { Play } from "/static/freecell/play.js";
import { Table } from "/static/table/table.js";

const stage = {
  actions: [],
  table: new Table(document.querySelector("[data-table]"), {
    controls: document.querySelector("[data-table-controls]"),
    onAction(action) {
      stage.actions.push(action);
      stage.show(stage.play.apply(action));
    },
  }),
  show(play, options) {
    stage.play = play;
    stage.table.show(play, options);
  },
  start(rules, board) {
    stage.actions = [];
    stage.show(new Play(rules, board));
  },
};

window.stage = stage;
