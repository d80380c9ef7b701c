// What is wrong with something typed: a name, a time, a number or a pasted deal.

import { shortName } from "../../game/ranks.js";
import { listed, span } from "../../lib/format.js";
import { t, tPlural } from "../../lib/language.js";

/** @typedef {Record<string, string | number>} Params */

const MOST_NAMED = 8;

/** @param {Params} params */
function wrongLength({ noun, most, length }) {
  const n = Number(most);
  return {
    name: tPlural(
      {
        one: "A name has 1 to {n} character, not {length}.",
        other: "A name has 1 to {n} characters, not {length}.",
      },
      n,
      { length },
    ),
    title: tPlural(
      {
        one: "A title has 1 to {n} character, not {length}.",
        other: "A title has 1 to {n} characters, not {length}.",
      },
      n,
      { length },
    ),
    label: tPlural(
      {
        one: "A device's name has 1 to {n} character, not {length}.",
        other: "A device's name has 1 to {n} characters, not {length}.",
      },
      n,
      { length },
    ),
  }[noun];
}

/** How many cards there are in a param, and the first few by name. @param {string | number} param @returns {[number, {cards: string}]} */
function named(param) {
  const all = String(param).split(" ").filter(Boolean);
  return [all.length, { cards: listed(all.slice(0, MOST_NAMED).map(shortName)) }];
}

/** @param {number} n @param {{cards: string}} some */
function doubledWords(n, some) {
  // Translators: {cards} is a list of cards, such as "10♥ and A♠".
  if (n <= MOST_NAMED)
    return tPlural({ one: "{cards} is doubled.", other: "{cards} are doubled." }, n, some);
  return tPlural(
    {
      one: "{n} card is doubled, including {cards}.",
      other: "{n} cards are doubled, including {cards}.",
    },
    n,
    some,
  );
}

/** @param {number} n @param {{cards: string}} some */
function missingWords(n, some) {
  // Translators: {cards} is a list of cards, such as "10♥ and A♠".
  if (n <= MOST_NAMED)
    return tPlural({ one: "{cards} is missing.", other: "{cards} are missing." }, n, some);
  return tPlural(
    {
      one: "{n} card is missing, including {cards}.",
      other: "{n} cards are missing, including {cards}.",
    },
    n,
    some,
  );
}

/** @param {Params} params */
function wrongCards({ cards, wanted, doubled, missing }) {
  return [
    cards !== wanted &&
      tPlural(
        {
          one: "The deal has {n} card, not {wanted}.",
          other: "The deal has {n} cards, not {wanted}.",
        },
        Number(cards),
        { wanted },
      ),
    doubled && doubledWords(...named(doubled)),
    missing && missingWords(...named(missing)),
  ]
    .filter(Boolean)
    .join(" ");
}

/** A fault in a deal that is laid out a pile a line. It was `guessed` to be, if only the lines' shape says so. @param {(params: Params) => string} fault */
function inPiles(fault) {
  return (/** @type {Params} */ params) =>
    "guessed" in params
      ? `${fault(params)} ${t("If the lines aren't piles, put the deal on one line.")}`
      : fault(params);
}

/** @type {Record<string, import("./games.js").Wording>} */
export const FORMS = {
  text_empty: wrongLength,
  text_too_long: wrongLength,
  text_invisible: ({ noun }) =>
    ({
      name: t("A name needs a visible character."),
      title: t("A title needs a visible character."),
      label: t("A device's name needs a visible character."),
    })[noun],
  control_character: ({ noun, character }) =>
    ({
      name: t("A name can't hold the control character {character}.", { character }),
      title: t("A title can't hold the control character {character}.", { character }),
      label: t("A device's name can't hold the control character {character}.", { character }),
    })[noun],
  too_long: ({ most }) =>
    tPlural(
      {
        one: "That is too long: there is room for {n} character.",
        other: "That is too long: there is room for {n} characters.",
      },
      Number(most),
    ),
  bad_link: t("That link is too long for a QR code."),

  time_past: ({ name }) =>
    ({
      starts_at: t("The start is in the past."),
      closes_at: t("The closing time is in the past."),
    })[name],
  time_too_far: ({ name, days }) =>
    ({
      starts_at: tPlural(
        {
          one: "The start is more than {n} day away.",
          other: "The start is more than {n} days away.",
        },
        Number(days),
      ),
      closes_at: tPlural(
        {
          one: "The closing time is more than {n} day away.",
          other: "The closing time is more than {n} days away.",
        },
        Number(days),
      ),
    })[name],
  closes_before_start: t("The closing time must come after the start."),
  // Translators: {given} is what was typed. YYYY-MM-DD stands for a year, a month and a day.
  not_a_date: ({ given }) => t("{given} isn't a date in the form YYYY-MM-DD.", { given }),

  not_an_integer: t("That isn't a whole number that the server can take."),
  too_small: ({ least }, field) =>
    field === "time_limit_ms"
      ? t("The time limit must be at least {duration}.", { duration: span(Number(least)) })
      : t("The number must be at least {least}.", { least }),
  too_big: ({ most }, field) =>
    field === "time_limit_ms"
      ? t("The time limit must be at most {duration}.", { duration: span(Number(most)) })
      : t("The number must be at most {most}.", { most }),

  // Translators: {family} is the name of a game, here and in the next two.
  no_numbered_deals: ({ family }) => t("{family} has no numbered deals.", { family }),
  deal_takes_no_labels: ({ family }) =>
    t("A deal of {family} is its cards in order, with no labels.", { family }),
  deal_takes_no_piles: ({ family }) =>
    t(
      "These lines look like piles, but a deal of {family} is its cards in order. Put it on one line.",
      { family },
    ),
  // Translators: Leave TH and 10♥ as they are, since a deal is typed that way in every language.
  not_a_card: ({ given, place }) =>
    t("{given}, at place {place}, isn't a card such as TH or 10♥.", { given, place }),
  // Translators: Leave Talon and Foundations as they are, since other programs print them.
  unknown_label: ({ given }) => t("{given} isn't a label such as Talon or Foundations.", { given }),
  game_under_way: t("Only an opening position can be dealt, and this game is under way."),
  wrong_cards: wrongCards,
  wrong_number_of_cards: wrongCards,
  wrong_pile_size: inPiles(({ cards, line, wanted }) =>
    tPlural(
      {
        one: "The pile on line {line} has {n} card, but an opening position has {wanted}.",
        other: "The pile on line {line} has {n} cards, but an opening position has {wanted}.",
      },
      Number(cards),
      { line, wanted },
    ),
  ),
  wrong_number_face_down: inPiles(({ cards, line }) =>
    tPlural(
      {
        one: "The pile on line {line} has {n} card face down, so this game is under way. Only an opening position can be dealt.",
        other:
          "The pile on line {line} has {n} cards face down, so this game is under way. Only an opening position can be dealt.",
      },
      Number(cards),
      { line },
    ),
  ),
  wrong_stock_size: inPiles(({ cards, wanted }) =>
    tPlural(
      {
        one: "The deal has {n} card besides the piles, but an opening position has {wanted}.",
        other: "The deal has {n} cards besides the piles, but an opening position has {wanted}.",
      },
      Number(cards),
      { wanted },
    ),
  ),
  too_few_piles: inPiles(({ piles, wanted }) =>
    tPlural(
      {
        one: "The deal has {n} pile, but an opening position has {wanted}.",
        other: "The deal has {n} piles, but an opening position has {wanted}.",
      },
      Number(piles),
      { wanted },
    ),
  ),
};
