// Why a request about a game, its review or its solution is refused.

import { t, tPlural } from "../../lib/language.js";

/** A sentence, or what gives one from a refusal's params and field. @typedef {string | ((params: Record<string, string | number>, field: string) => string | undefined)} Wording */

/** @type {Record<string, Wording>} */
export const GAMES = {
  no_game: t("There is no such game."),
  game_deleted: t("The game has been deleted."),
  game_unreadable: t("The game is stored, but can't be read."),
  not_your_game: t("That is somebody else's game."),
  no_variant: ({ given }) => t("This site has no game called {given}.", { given }),
  unknown_variant: ({ given }) => t("This site has no game called {given}.", { given }),
  too_many_games: ({ count }) =>
    tPlural(
      {
        one: "You have {n} unfinished game. Resign one first.",
        other: "You have {n} unfinished games. Resign one first.",
      },
      Number(count),
    ),
  proving_deal: t("A winnable deal is being proved. Try again shortly."),

  game_over: t("The game is over."),
  game_ended: ({ outcome }) =>
    ({
      won: t("The game is over: you have won."),
      lost: t("The game is over: you have lost."),
      resigned: t("The game is over: you have resigned."),
    })[outcome],
  game_timed_out: t("The game is over: you have run out of time."),
  game_stopped: t("The game is over: it was stopped."),
  move_after_end: t("The game is over by then."),
  wrong_seq: t("The game had changed."),
  after_refused: t("The move before this one was refused."),
  too_many_events: ({ most }) =>
    tPlural(
      {
        one: "A game has room for {n} move, undos included. Finish or resign.",
        other: "A game has room for {n} moves, undos included. Finish or resign.",
      },
      Number(most),
    ),
  line_too_long: ({ most }) =>
    tPlural(
      { one: "A game has room for {n} move.", other: "A game has room for {n} moves." },
      Number(most),
    ),
  too_many_moves: ({ most }) =>
    tPlural(
      {
        one: "A game can start after at most {n} move.",
        other: "A game can start after at most {n} moves.",
      },
      Number(most),
    ),

  nothing_to_undo: t("There is no move to undo."),
  nothing_to_redo: t("There is no move to redo."),
  undo_off: t("Undo is off in this game."),
  not_finishable: t("The game can't be finished yet."),
  hints_off: t("Hints are off in this race."),
  hint_in_race_copy: t("You are racing on this deal, so a copy of it gets no hint."),
  own_gallery_in_race: t("In a race, you can join your own gallery once your game has ended."),

  challenge_before_reveal: t(
    "A game can be played against once it has ended, or in a race once the race has.",
  ),
  review_before_end: t("A game is reviewed once it has ended, since a review gives its deal away."),
  review_before_race_over: t(
    "A game is reviewed once its race is over, since a review gives its deal away.",
  ),
  review_of_race_copy: t("Its player is racing on this deal. It is reviewed once that game ends."),
  review_failed: t("The review failed. Try again later."),
  review_queue_full: t("Many games are waiting for review. Try again."),
  no_winning_line: t("The review found no winning line."),
  solution_sealed: t("A race's solution is sealed until it is over."),
  no_solution: t("This race's deal was supplied, so the server has no solution to it."),
};
