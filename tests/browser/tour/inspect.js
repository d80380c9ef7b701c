// Run in a page that shows the pseudo-language. Each function gives a list of faults.

window.inspect = (() => {
  const SLACK_PX = 1.5;
  /** What isn't translated: the words of `Intl`, products' names, addresses and random codes. */
  const NOT_MESSAGES = new RegExp(
    "\\b((Mon|Tues?|Wed(nes)?|Thu(rs)?|Fri|Sat(ur)?|Sun)(day)?|Jan(uary)?|Feb(ruary)?|Mar(ch)?" +
      "|Apr(il)?|May|June?|July?|Aug(ust)?|Sept?(ember)?|Oct(ober)?|Nov(ember)?|Dec(ember)?" +
      "|(second|minute|hour|day)s?|[AP]M|UTC|and|or|in|ago|at|to" +
      "|Kibitz|Klondike|FreeCell|Spider|Lockout|Chrome|Linux)\\b|\\S*[/@#]\\S*",
    "g",
  );
  const VERBATIM = "bdi, code, kbd, textarea, noscript, option[lang], [translate=no]";

  const top = () => [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  const name = (element) => `${element.localName}.${element.getAttribute("class") ?? ""}`;

  function* texts() {
    const walker = document.createTreeWalker(top(), NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) if (walker.currentNode.data.trim()) yield walker.currentNode;
  }

  /** The box that cuts off some text, or whose painted edge the text crosses. */
  function overrun(text) {
    const range = document.createRange();
    range.selectNodeContents(text);
    const box = range.getBoundingClientRect();
    // The glyphs are smaller than their line, which may overhang without harm.
    const inset = 0.3 * Number.parseFloat(getComputedStyle(text.parentElement).fontSize);
    const within = { across: true, down: true };
    for (let outer = text.parentElement; outer !== document.body; outer = outer.parentElement) {
      const style = getComputedStyle(outer);
      const edge = outer.getBoundingClientRect();
      if (edge.width <= 1 && style.overflowX !== "visible") return null; // For screen readers only.
      if (style.display === "contents" || style.display === "inline") continue;
      if (/auto|scroll/.test(style.overflowX) && outer.matches("[tabindex]")) within.across = false;
      if (/auto|scroll/.test(style.overflowY)) within.down = false;
      const bounds = style.overflowX !== "visible" || outer.matches(".button, .tag, .panel, .sheet");
      const across = box.left < edge.left - SLACK_PX || box.right > edge.right + SLACK_PX;
      const down = box.top + inset < edge.top || box.bottom - inset > edge.bottom;
      if (bounds && ((across && within.across) || (down && within.down))) return outer;
      if (style.position === "fixed") break;
    }
    const off = box.left < -SLACK_PX || box.right > document.documentElement.clientWidth + SLACK_PX;
    return off && within.across ? document.body : null;
  }

  /** Whether a neighbour has left some text so little room that its words break into scraps. */
  function squeezed(text) {
    const range = document.createRange();
    range.selectNodeContents(text);
    const em = Number.parseFloat(getComputedStyle(text.parentElement).fontSize);
    const broken = range.getClientRects().length > text.data.trim().split(/[\s-]+/).length;
    return broken && range.getBoundingClientRect().width < 2.5 * em;
  }

  return {
    /** A user's name or title may end in an ellipsis, and the site's own words may not. */
    spills() {
      const { scrollWidth, clientWidth } = document.documentElement;
      const faults = scrollWidth > clientWidth ? [`the page is ${scrollWidth} px wide`] : [];
      for (const text of texts()) {
        const { parentElement: parent, data } = text;
        if (!data.includes("ñ") || parent.closest("select, .unseen")) continue;
        const shown = parent.checkVisibility({ visibilityProperty: true, opacityProperty: true });
        const outer = shown && overrun(text);
        if (outer) faults.push(`"${data.slice(0, 40)}" overruns ${name(outer)}`);
        if (shown && squeezed(text)) faults.push(`"${data.slice(0, 40)}" is squeezed`);
      }
      return faults;
    },

    /** @param {string[]} given the users' own words */
    english(given) {
      const labels = ["aria-label", "aria-description", "title", "alt", "placeholder"];
      const said = [
        document.title,
        ...[...texts()].filter((one) => !one.parentElement.closest(VERBATIM)).map((one) => one.data),
        ...labels.flatMap((label) =>
          [...top().querySelectorAll(`[${label}]`)].map((one) => one.getAttribute(label)),
        ),
      ];
      const plain = (word) => /^[A-Za-z][a-z]+$/.test(word) && /[aeiouy]/i.test(word);
      return said.filter((text) =>
        given
          .reduce((rest, words) => rest.replaceAll(words, " "), text)
          .replace(NOT_MESSAGES, " ")
          .split(/[^\p{L}\d]+/u)
          .some(plain),
      );
    },

    /** Every rule in the light theme, and those about colour again in the dark. */
    async violations() {
      const { dataset } = document.documentElement;
      const [theme, faults] = [dataset.theme, []];
      for (const [shown, options] of [
        ["light", { rules: { "target-size": { enabled: true } } }],
        ["dark", { runOnly: ["color-contrast", "link-in-text-block"] }],
      ]) {
        dataset.theme = shown;
        const found = await axe.run({ resultTypes: ["violations"], ...options });
        for (const { id, nodes } of found.violations)
          faults.push(`${id} (${shown}): ${nodes.map(({ target }) => target).join("; ")}`);
      }
      dataset.theme = theme;
      return faults;
    },
  };
})();
