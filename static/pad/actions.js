// What each tap on the pad does. A button names one of these: see lib/dom.js.

import { Editor } from "./editor.js";
import { undoing } from "./moves.js";
import { choices } from "./settle.js";

// These are tapped one after another. Any other action brings a new screen.
export const STEADY = ["count", "tap", "miss", "countExtra", "chooseExtra", "capture", "undo"];

export const needsServer = () =>
  gettext("That needs the server, which isn’t answering. You can go on scoring.");

export function actionsOf({ store, sync, moves, overtaken, view, tabs, loadAlone }) {
  return {
    count: (value, force) => moves.answer("count", value, force),
    tap: (seat) => moves.answer("tap", seat),
    confirm: (force) => moves.answer("confirm", force),
    resume: () => moves.sendKeptTricks(),
    miss: (seat) => moves.miss(seat),
    async undo() {
      const unknown = moves.undo();
      if (!unknown) return;
      const reply = !store.local.queue.length && (await sync.sendNow(undoing(unknown)));
      if (!reply) view.notice = needsServer();
      else view.notice = reply.refusal?.detail;
      // The turn has moved, but not behind the scorer's back.
      overtaken.see(null);
    },
    edit(number, what, seat) {
      if (view.editor?.original.number === number) {
        view.editor.choose(what, seat);
        tabs.open("table", view.editor);
      } else if (view.editor?.changed) tabs.finishCorrectionFirst();
      else tabs.open("table", new Editor(moves.game, number, what, seat));
    },
    set: (value) => view.editor.set(value),
    balance: (seat) => view.editor.balance(seat),
    save(force) {
      const { editor } = view;
      tabs.open("table", null);
      moves.queue(editor.gesture(force));
    },
    cancel: () => tabs.open("table", null),
    pickTrump(colours) {
      tabs.open("table", view.editor);
      view.trumpColours = colours;
    },
    trump(value) {
      const { hands, current } = moves.game;
      const hand = view.editor ? hands[view.editor.original.number - 1] : current;
      tabs.open("table");
      if (value !== hand.trump) moves.trump(hand, value, moves.game.rules.trumpNames[value][1]);
    },
    mode(mode) {
      tabs.open("table");
      store.change((local) => Object.assign(local, { mode }));
    },
    changeTable(entries, label) {
      tabs.open("table", null);
      moves.enter(entries, label);
    },
    say(notice) {
      view.notice = notice;
    },
    adjust(...given) {
      tabs.open("table");
      moves.adjust(...given);
    },
    async keepAsOwn() {
      if (await loadAlone()) view.notice = view.alone.keepAsOwn(store);
    },
    settle: (how, flags) => store.change((local) => choices[how](store.base, local, flags)),
    ...view.house?.actions(moves, view),
  };
}
