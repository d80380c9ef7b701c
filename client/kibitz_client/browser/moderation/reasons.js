// What can be reported about a thing on the page.

import { t } from "../lib/language.js";

/**
 * @typedef {object} Subject
 * @property {Player} player whose name it is, or the contest's host
 * @property {string | null} [title] a contest's
 * @property {boolean} [result] whether it is a result: of one `game`, or else of many
 * @property {string | null} [game]
 * @property {string} [race]
 * @property {string} [tournament]
 */

/** The reasons that fit, each with the words that it is about and the fields of its report. @param {Subject} subject */
export function reasonsFor({ player, title, result, game, race, tournament }) {
  const offered = [];
  if (result)
    offered.push({
      label: game ? t("This result looks like cheating") : t("These results look like cheating"),
      words: player.name,
      fields: { reason: "cheating", player: player.id, game },
    });
  if (title)
    offered.push({
      label: t("The title is offensive"),
      words: title,
      fields: { reason: "title", player: player.id, race, tournament },
    });
  offered.push({
    label: race || tournament ? t("The host's name is offensive") : t("The name is offensive"),
    words: player.name,
    fields: { reason: "name", player: player.id },
  });
  return offered;
}
