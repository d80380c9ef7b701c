// Finding the addresses in a line of plain text.

const ADDRESS =
  /(https?:\/\/[^\s<>"]+)|(?:mailto:)?([\p{L}\d][\p{L}\d._+'-]*@[\p{L}\d-]+(?:\.[\p{L}\d-]+)+)/giu;

/** A link less the punctuation of the sentence around it. @param {string} link */
function trimmed(link) {
  const bare = link.replace(/[.,;:!?'’”\]]+$/, "");
  const unopened = bare.endsWith(")") && bare.split(")").length > bare.split("(").length;
  return unopened ? bare.slice(0, -1) : bare;
}

/** Nothing if it is malformed, or has a user name, which could pass for its host. @param {string} link */
function webAddress(link) {
  try {
    const { href, username, password } = new URL(link);
    return username || password ? undefined : href;
  } catch {
    return undefined;
  }
}

/**
 * The text in parts, of which each email address and http(s) address has an `href`.
 * @param {string} text
 * @returns {{text: string, href?: string}[]}
 */
export function linkedParts(text) {
  const parts = [];
  let from = 0;
  for (const { 0: whole, 1: link, 2: email, index } of text.matchAll(ADDRESS)) {
    const shown = link ? trimmed(link) : whole;
    const href = link ? webAddress(shown) : `mailto:${encodeURI(email)}`;
    if (!href) continue;
    parts.push({ text: text.slice(from, index) }, { text: shown, href });
    from = index + shown.length;
  }
  return [...parts, { text: text.slice(from) }].filter((part) => part.text);
}
