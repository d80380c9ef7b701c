// Why a request about a player, their devices or their conduct is refused.

import { t, tPlural } from "../../lib/language.js";

/** @type {Record<string, import("./games.js").Wording>} */
export const PLAYERS = {
  no_player: t("There is no such player."),
  player_deleted: t("That player has been deleted."),
  banned: t("This player is banned."),
  signed_out: t("This device was signed out."),
  token_needed: t("This needs a player. Play a game or sign in first."),
  unknown_token: t("This server doesn't know that sign-in. Its device may have been signed out."),
  unknown_code: t("That code is wrong, used or over ten minutes old. Get a new one."),
  unknown_key: t("This server doesn't know that recovery key. It may be an old one."),

  no_device: t("You have no such device. It may have been signed out."),
  own_device: t("That is this device. Sign it out from another, so that one is left."),
  too_many_devices: ({ most }) =>
    tPlural(
      {
        one: "A player has at most {n} device. Sign one out first.",
        other: "A player has at most {n} devices. Sign one out first.",
      },
      Number(most),
    ),
  too_many_cookies: t("This sign-in is in too many browsers. Add this one with a code."),

  name_needed: t("Type the start of a player's name."),
  follow_yourself: t("You can't follow yourself."),
  too_many_follows: ({ most }) =>
    tPlural(
      {
        one: "You can follow at most {n} player. Stop following one first.",
        other: "You can follow at most {n} players. Stop following one first.",
      },
      Number(most),
    ),
  name_not_yours: t("That isn't your name, so nothing was deleted."),
  not_your_data: t("Only a player can download their own data."),
  exports_busy: t("Many players are downloading their data. Try again."),

  words_taken_away: t("A moderator has replaced those words, so you can't use them again."),
  report_yourself: t("You can't report yourself."),
  not_their_game: t("That game is another player's."),
  not_moderator: t("That is for moderators."),
  own_case: t("This is about you, so another moderator must decide it."),
  moderator_not_banned: t("Only the operator can ban a moderator."),
  code_banned: t("That player is banned, so a code wouldn't let them in."),
  no_action: t("There is no such action in the log."),
  action_is_final: t("That action can't be undone."),
  no_title: t("That race has never had a title."),
  no_titled_contest: t("There is no race or tournament with that id."),
  no_race_game: t("No game in a race has that id. The standings' CSV lists them."),
};
