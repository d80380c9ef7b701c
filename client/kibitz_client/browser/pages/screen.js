// /race/{id}/screen and /tournament/{id}/screen: a view for a projector or a stream.

/** @param {import("../ui/router.js").Visit} _visit */
export function screenPage(_visit) {}
