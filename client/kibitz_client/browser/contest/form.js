// What the forms for a new race and a new tournament share.

import { h, render } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { choice, toggle } from "../ui/controls.js";
import { go } from "../ui/router.js";
import { NameField } from "./name-field.js";

/** @import { AnyContests } from "../net/contests.js" */

export class ContestForm {
  name = new NameField();
  #audience;
  #joining = true;
  #contests;

  /**
   * @param {AnyContests} contests
   * @param {Record<string, string>} audiences captions by value, with the usual one first
   * @param {string} joining the label of the switch with which the host joins too
   * @param {Record<string, string>} meanings what each audience means, by value
   */
  constructor(contests, audiences, joining, meanings) {
    this.#contests = contests;
    [this.#audience] = Object.keys(audiences);
    const meaning = h(
      "small",
      { class: "muted meaning", "aria-live": "polite" },
      meanings[this.#audience],
    );
    this.audienceField = choice(t("Who may join"), audiences, this.#audience, (chosen) => {
      this.#audience = chosen;
      render(meaning, meanings[chosen]);
    });
    this.audienceField.append(meaning);
    this.joiningField = toggle(joining, "", true, (on) => {
      this.#joining = on;
    });
  }

  /**
   * Save the host's name, create the contest, and go to its page.
   * @param {(audience: string) => Promise<string | undefined>} create gives its id, or nothing if the form says why not
   * @param {AbortSignal} signal
   */
  async submit(create, signal) {
    const id = (await this.name.save(signal)) && (await create(this.#audience));
    if (!id) return;
    // The contest exists now, so its page is the place to hear why a join fails.
    if (this.#joining) await this.#contests.change("join", id, signal).catch(() => {});
    go(`/${this.#contests.kind}/${id}`);
  }
}
