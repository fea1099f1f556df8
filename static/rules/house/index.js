// The twins of scorekeeper/rules/house/, whose rule.py explains each step. A step that changes a
// value takes that value first. The plan says which rules are in force, and in what order.

import * as Bidding from "./bidding.js";
import * as Blind from "./blind.js";
import * as Board from "./board.js";
import * as Bonuses from "./bonuses.js";
import * as Doubling from "./doubling.js";
import * as Endless from "./endless.js";
import * as Extras from "./extras.js";
import * as Forehead from "./forehead.js";
import * as Hook from "./hook.js";
import * as LostTricks from "./lost_tricks.js";
import * as LowestWins from "./lowest_wins.js";
import * as Saboteur from "./saboteur.js";
import * as Streak from "./streak.js";
import * as Target from "./target.js";
import * as TieBreak from "./tie_break.js";
import * as TrumpMultipliers from "./trump_multipliers.js";
import * as ZeroLimit from "./zero_limit.js";

export const TWINS = {
  Bidding,
  Blind,
  Board,
  Bonuses,
  Doubling,
  Endless,
  Extras,
  Forehead,
  Hook,
  LostTricks,
  LowestWins,
  Saboteur,
  Streak,
  Target,
  TieBreak,
  TrumpMultipliers,
  ZeroLimit,
};
