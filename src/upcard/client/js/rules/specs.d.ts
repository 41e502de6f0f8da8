// The server writes specs.js from the rules files. upcard/rules/spec.py explains each key.

export type Value = boolean | number | string;
export type Link = "none" | "alternate" | "suit" | "any";

export interface Spec {
  pack: { suits: string; copies: number; shuffle: "splitmix" | "microsoft" };
  deal: {
    to: "tableau" | "cells" | "reserve" | "waste" | "foundations";
    cards: number | number[];
  }[];
  tableau: {
    piles: number;
    places: { row: number; x: number }[];
    covered: "shown" | "hidden";
    face_down: number[];
    build: Link;
    group: Link;
    empty: "any" | "king";
    supermoves: boolean;
  };
  cells: number;
  stock: {
    to: "waste" | "tableau";
    draw: number;
    redeals: number | "unlimited";
    top_in_play: boolean;
    deal: "relaxed" | "strict";
  } | null;
  waste: { play: boolean; wrap: boolean };
  foundations: { kind: "none" | "suits" | "runs" | "pairs"; take_back: boolean };
  clear: "all" | "tableau";
  score: {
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
  } | null;
  points: { streak: number; peaks: number[] } | null;
}

export interface Entry {
  name: string;
  family: string;
  title: string;
  daily: boolean;
  startsOn: "winnable" | "shuffle";
  maxNumber: number;
  spec: Spec;
  /** `means` holds what each value after the first puts at the key `sets`. */
  options: Record<string, { sets: string; values: Value[]; means: unknown[] }>;
}

declare const entries: Entry[];
export default entries;
