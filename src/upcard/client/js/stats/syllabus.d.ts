// The server writes syllabus.js from upcard/practice/lessons.py.

export interface Lesson {
  code: string;
  /** The variants in which it holds. */
  games: string[];
  title: string;
  text: string;
  /** Those that it mends. */
  habits: string[];
}

/** By family, and the most valuable first. */
declare const lessons: Lesson[];
export default lessons;
