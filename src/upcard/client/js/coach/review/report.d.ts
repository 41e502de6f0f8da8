import type { Session } from "../../session/session.js";
import type { Choice } from "../board/board.js";
import type { Progress } from "./stream.js";

/** A move that cost something, or the place where the player stopped with a way on. */
export interface Mark {
  /** The move's place, from 1. A stop comes after the last. */
  at: number;
  kind: string;
  name: string;
  headline: string;
  habit?: string;
  /** The better one. */
  plan: Choice;
  comparison?: string;
  /** The comparison's last sentence, where that can be used again. */
  rule?: string;
}

export interface Report {
  summary: string;
  remark?: string;
  /** The dearest mistake's, like the habit, whose lesson is offered. */
  rule?: string;
  habit?: string;
  /** How to read it. */
  key: string;
  /** In the order of play. */
  marks: Mark[];
  chart: Node[];
  /** How a position stands. */
  standing(index: number): string;
  /** Whether the position on the table is proven to be. */
  lost?: boolean;
  /** The solver's, from the deal. */
  win?: string[];
  /** Of the deal. */
  verdict?: "winnable" | "unwinnable";
}

/** A route that reviews, and how to read its answer. */
export interface Judge {
  title: string;
  help: "review" | "peek";
  path: string;
  record(session: Session, over: boolean): object;
  /** An answer that was kept, if asking again would give the same. */
  recall?(session: Session, over: boolean): Promise<object | undefined>;
  keep?(session: Session, over: boolean, review: object): void;
  /** The chart so far. */
  sketch?(last: number, progress: Progress): Node[];
  report(review: object, session: Session, picked: boolean): Report;
}
