/** @param {import("../ui/router.js").Visit} visit */
export function modPage({ root }) {
  root.replaceChildren();
}
