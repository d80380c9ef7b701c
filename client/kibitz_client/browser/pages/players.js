/** @param {import("../ui/router.js").Visit} visit */
export function playersPage({ root }) {
  root.replaceChildren();
}
