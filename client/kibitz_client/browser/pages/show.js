/** @param {import("../ui/router.js").Visit} visit */
export function showPage({ root }) {
  root.replaceChildren();
}
