/** The least that a page does for its tables. Tests reach them as `stage` and `lesson`. */

import { Play } from "/static/freecell/play.js";
import { bindSettings } from "/static/table/settings-form.js";
import { Table } from "/static/table/table.js";

function setUp(root, options) {
  const stage = {
    actions: [],
    table: new Table(root, {
      ...options,
      onAction(action) {
        stage.actions.push(action);
        stage.show(stage.play.apply(action));
      },
    }),
    show(play, options) {
      stage.play = play;
      stage.table.show(play, options);
    },
    start(rules, board, options) {
      stage.actions = [];
      stage.show(new Play(rules, board), options);
    },
  };
  return stage;
}

const [main, lesson] = document.querySelectorAll("[data-table]");
const controls = document.querySelector("[data-table-controls]");
window.stage = setUp(main, { controls, keyboard: "page" });
window.lesson = lesson && setUp(lesson);
bindSettings(document.querySelector("[data-settings]"));
