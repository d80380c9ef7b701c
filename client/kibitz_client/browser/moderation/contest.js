// What a race's or a tournament's banner offers: Report, and for a moderator Retitle.

import { h, render } from "../lib/dom.js";
import { tContext } from "../lib/language.js";
import { moderator } from "../net/session.js";
import { button } from "../ui/controls.js";
import { styled } from "../ui/router.js";
import { reportButton } from "./report-button.js";

/** Adds them to the banner, and gives the function that takes each view of the contest. @param {HTMLElement} banner @param {"race" | "tournament"} kind */
export function contestModeration(banner, kind) {
  const [corner, tools] = [h("div", "report-corner"), h("div", "buttons")];
  banner.append(corner, tools);
  return (/** @type {{id: string, host: Player | null, title: string | null}} */ contest) => {
    const { id, host, title } = contest;
    const where = { [kind]: id };
    const retitle = async () =>
      (await styled("mod", import("./forms.js"))).retitleDialog({ ...where, words: title });
    render(corner, host && reportButton({ player: host, title, ...where }));
    render(
      tools,
      moderator.value &&
        title &&
        button(tContext("give a race another title", "Retitle"), retitle, {
          kind: "ghostly small",
        }),
    );
  };
}
