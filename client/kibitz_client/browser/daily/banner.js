// The top of a daily's page: how the day stands, the visitor's result, and what they can do.

import { Banner, join } from "../contest/banner.js";
import { longProgress } from "../game/progress.js";
import { rulesDialog } from "../help/dialogs.js";
import { h, render } from "../lib/dom.js";
import { appointment, clock, number, span } from "../lib/format.js";
import { t, tContext } from "../lib/language.js";
import { every } from "../lib/signals.js";
import { variantOf } from "../net/api.js";
import { races } from "../net/contests.js";
import { now } from "../net/link.js";
import { isMe } from "../net/session.js";
import { showButton } from "../race/show-link.js";
import { dealButtons } from "../race/standings.js";
import {
  assistance,
  isOpenToJoin,
  isOver,
  placeIn,
  rankedCount,
  resultInWords,
  resultOf,
} from "../race/words.js";
import { button } from "../ui/controls.js";
import { playerLink } from "../ui/names.js";
import { dotted, figures } from "../ui/parts.js";
import { invitation } from "./confirm.js";
import { DailyDetails } from "./details.js";
import { shareDialog } from "./share.js";
import {
  comparison,
  dayChange,
  finishesAt,
  parWhileSmall,
  percentileName,
  percentileOf,
} from "./words.js";

/** @param {RaceView} view */
function mayEnter({ race, you, barred }) {
  return !you && !barred && isOpenToJoin(race);
}

/** @param {RaceView} view */
function situation({ race, you, barred }) {
  const when = appointment(finishesAt(race));
  const revealed = t("The deal and its solution come on {when}, your time.", { when });
  if (isOver(race)) return t("This day's race is over, and its deal is open to all.");
  if (you && !you.outcome) return t("Your clock is running.");
  if (!isOpenToJoin(race))
    return `${t("This day's race has closed, and its last games are being played.")} ${revealed}`;
  if (you) return `${t("That was your attempt for the day.")} ${revealed}`;
  return (
    barred ??
    t(
      "One deal for everyone, proven winnable. You get one attempt and {duration}; the fastest win without hints leads.",
      { duration: span(race.time_limit_ms) },
    )
  );
}

/** Whether a place would say anything: there is a move to rank, and somebody to rank it against. @param {Race} race @param {Standing} standing */
function isPlaced(race, standing) {
  return standing.moves > 0 && rankedCount(race, standing.player.bot) > 1;
}

/** @param {RaceView} view @param {number | null} par */
function numbers({ race, you }, par) {
  const open = isOpenToJoin(race);
  return figures({
    [t("Players")]: number(race.ranked),
    ...(par &&
      parWhileSmall(race, par) && {
        [tContext("the time of a typical clean win", "Par")]: clock(par),
      }),
    ...(open && {
      [tContext("a label above a countdown", "Next daily in")]: clock(
        (race.closes_at ?? 0) - now(),
      ),
    }),
    ...(!open &&
      !isOver(race) && {
        [tContext("a label above a countdown", "Solution in")]: clock(finishesAt(race) - now()),
      }),
    ...(you?.outcome && { [t("Your result")]: resultOf(you) }),
    ...(you?.outcome && isPlaced(race, you) && { [t("Your place")]: placeIn(race, you) }),
  });
}

/** The result of whoever shared the link. @param {Race} race @param {Standing} sender */
function senderNote(race, sender) {
  const [won, percentile] = [sender.outcome === "won", percentileOf(race, sender)];
  const facts = dotted(
    resultInWords(sender),
    !won && sender.moves > 0 && longProgress(sender.progress, variantOf(race.variant)),
    isPlaced(race, sender) && placeIn(race, sender),
    percentile !== null && percentileName(percentile),
  );
  return h(
    "div",
    "barred sender",
    h("small", "muted", tContext("a label above a player's name", "Shared by")),
    playerLink(sender.player, sender),
    h("p", "", facts),
    assistance(sender, race),
  );
}

/** The way from another day's page to the present one. @param {string} variant */
export function todayButton(variant, kind = "primary") {
  return button(t("Today's race"), `/daily/${variant}`, { kind, icon: "calendar" });
}

export class DailyBanner extends Banner {
  /** @type {RaceView | null} */
  #view = null;
  #dayChange = h("small", "muted day-change");
  #details;

  /** @param {string | null} sender the id of the player who shared the link @param {AbortSignal} signal */
  constructor(sender, signal) {
    super(signal);
    this.#details = new DailyDetails(() => this.#draw(), signal, sender);
    this.element.append(this.#dayChange);
    this.name.offer(false);
    render(this.words, h("p", "", t("Finding a winnable deal…")));
    every(500, () => this.#draw(), signal);
  }

  /** @param {RaceView} view */
  show(view) {
    this.#view = view;
    this.#details.update(view);
    this.#draw();
  }

  #draw() {
    const view = this.#view;
    if (!view) return;
    const { race, you } = view;
    const { par } = this.#details;
    const sender = this.#details.senderIn(race);
    const measured = you?.outcome && comparison(race, you, par);
    render(
      this.words,
      sender && !isMe(sender.player) && senderNote(race, sender),
      h("p", "", situation(view)),
      numbers(view, par),
      you && assistance(you, race),
      measured && h("p", "strong", measured),
      invitation(view, this.signal),
    );
    this.name.offer(mayEnter(view));
    render(this.buttons, this.#choices(view));
    render(this.#dayChange, isOpenToJoin(race) && dayChange(race, now()).join(" "));
  }

  /** @param {RaceView} view */
  #choices(view) {
    const { race, you } = view;
    const { signal } = this;
    const open = isOpenToJoin(race);
    const playing = you && !you.outcome;
    const enter = () => join(races, race.id, this.name, signal);
    const pressing = playing || view.confirm_ms;
    return [
      mayEnter(view) &&
        button(t("Play: start the clock"), enter, { kind: "primary large", icon: "play" }),
      playing && button(t("Back to your game"), `/game/${you.game}`, { kind: "primary" }),
      !open && todayButton(race.variant, pressing ? "" : "primary"),
      you?.outcome &&
        button(t("Share result"), () => shareDialog(view, this.#details), {
          kind: open && !pressing ? "primary" : "",
          icon: "share",
        }),
      you?.outcome && button(t("Replay your game"), `/game/${you.game}`),
      ...(isOver(race) ? [showButton(race), ...dealButtons(race, signal)] : []),
      button(t("Rules"), () => rulesDialog(variantOf(race.variant)), {
        kind: "ghostly",
        icon: "help",
      }),
    ];
  }
}
