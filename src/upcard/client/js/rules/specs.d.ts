// The server writes specs.js from the compiled rules. upcard/rules/tables.py explains each field.

export type Value = boolean | number | string;
export type Link = "alternate" | "suit" | "any";
export type Role = "column" | "place" | "cell" | "reserve" | "stock" | "waste" | "home";

export type Build = {
  rule: "Build";
  link: Link;
  gap: "any" | "king" | "none";
  supermoves: boolean;
  whole_columns: boolean;
};
export type Accepts =
  | Build
  | { rule: "OneCard" }
  | { rule: "NextInSuit"; suit: string }
  | { rule: "Neighbour"; wrap: boolean; stop: boolean }
  | { rule: "Outranked" }
  | { rule: "Partner" }
  | { rule: "LoneKing" };

export type Lifts =
  | { rule: "TopCard" }
  | { rule: "LinkedRun"; link: Link }
  | { rule: "FaceUpCards" };

export type Draw =
  | { rule: "TurnToWaste"; count: number; redeals: number | null }
  | { rule: "DealToColumns"; strict: boolean };

export interface PileRules {
  role: Role;
  accepts: Accepts | null;
  lifts: Lifts | null;
  refilled_by: string[];
  sheds_runs: boolean;
  holds: "cards" | "one" | "suit" | "runs" | "pairs" | "discards";
  hides: "nothing" | "buried" | "covered" | "all_but_top" | "all";
  must_clear: boolean;
  face_down: number;
  covers: string[];
  place: { row: number; x: number } | null;
}

export interface Score {
  start: number;
  floor: number | null;
  move: number;
  home: number;
  from_home: number;
  run: number;
  waste_to_tableau: number;
  turn_up: number;
  redeal: number;
  balance: boolean;
}

export interface Tables {
  pack: { suits: string; copies: number; shuffle: "splitmix" | "microsoft" };
  piles: Record<string, PileRules>;
  deal: string[];
  draw: Draw | null;
  deals_base: boolean;
  first_cards: string[];
  sinks_kings: boolean;
  spared: number;
  score: Score | null;
  points: { streak: number; peaks: number[] } | null;
}

/** As they are sent: names are joined by spaces, and a pile has only what `PLAIN_PILE` lacks. */
export interface Packed extends Omit<Tables, "piles" | "deal"> {
  piles: [names: string, rules: Partial<PileRules>][];
  deal: string;
}

export const PLAIN_PILE: PileRules;

export interface Entry {
  name: string;
  family: string;
  title: string;
  daily: boolean;
  startsOn: "winnable" | "shuffle";
  maxNumber: number;
  fitted: boolean;
  choices: Record<string, Value[]>;
  /** For each combination of the choices, of which the last option's changes fastest. */
  tables: Packed[];
}

declare const entries: Entry[];
export default entries;
