import type { Controller } from "../session/controller.js";
import type { Pool } from "../session/pool.js";
import type { Session } from "../session/session.js";
import type { Parts } from "./parts.js";

/**
 * All that the coach may use of the game in progress. It reads the session, and changes it only
 * through these methods: `suggest` marks a move, and `learn` records a verdict or help given.
 */
export type Play = Readonly<
  Pick<
    Controller,
    | "game"
    | "rules"
    | "table"
    | "mode"
    | "session"
    | "position"
    | "dealt"
    | "live"
    | "on"
    | "catchUp"
    | "move"
    | "goTo"
    | "lend"
    | "reclaim"
    | "suggest"
    | "suggested"
    | "learn"
  >
>;

/** The ways onto the analysis board, which is a mode, and into the viewer. */
export interface Studies {
  analyse(): void;
  review(): void;
  reviewPlayed(id: string, move?: number): Promise<void>;
  reviewSession(session: Session, close: () => void, move?: number): void;
  watch(): void;
}

export interface Page {
  play: Play;
  pool: Pool;
  /** Puts down any cards that the player holds. */
  input: { release(): unknown };
  /** Shows the dialog of a win or a loss again. */
  endings: { open(): void };
  /** Puts a game on the table, in its own mode. */
  seat(session: Session, cause: "deal" | "resume"): Promise<void>;
  study(parts: Parts): Promise<Studies>;
}
