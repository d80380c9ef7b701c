// Whom a show shows. Pure.

export const FEWEST = 2;
export const MOST = 4;

/** The ids in an address's `players`. @param {string | null} text */
export function readPicks(text) {
  const ids = (text ?? "").split(",").filter((id) => /^[\w-]{1,64}$/.test(id));
  return [...new Set(ids)].slice(0, MOST);
}

/** @param {Standing[]} some @param {Standing[]} others @param {number} size */
function toppedUp(some, others, size) {
  const fresh = others.filter((one) => !some.some(({ player }) => player.id === one.player.id));
  return [...some, ...fresh.slice(0, Math.max(0, size - some.length))];
}

/**
 * The standings to show. Without picks these are the leaders, and in a finished race the viewer too.
 * While it runs each keeps their place, until somebody else gets into the first two.
 * @param {Pick<RaceView, "race" | "you">} view
 * @param {Standing[]} picked by the viewer
 * @param {Standing[]} shown so far
 */
export function lineUp({ race, you }, picked, shown) {
  const dealt = race.standings.filter(({ game }) => game);
  if (picked.length) return toppedUp(picked, dealt, FEWEST);
  const settled = race.state === "finished" || dealt.every(({ outcome }) => outcome);
  const moved = dealt.filter(({ moves }) => moves);
  const leaders = settled && moved.length >= FEWEST ? moved : dealt;
  const places = toppedUp(shown, leaders, MOST);
  const own = settled && you?.game ? [you] : [];
  for (const one of [...leaders.slice(0, FEWEST), ...own]) {
    if (places.some(({ player }) => player.id === one.player.id)) continue;
    const worst = Math.max(...places.map(({ rank }) => rank));
    if (places.length < MOST) places.push(one);
    else if (one === you || one.rank < worst)
      places[places.findLastIndex(({ rank }) => rank === worst)] = one;
  }
  return places;
}
