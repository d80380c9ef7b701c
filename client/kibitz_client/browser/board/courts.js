// The king, queen and jack from the chest up, standing on the middle line of a card.

const ROBE = `<path d="M27 70q1-11 14-13h18q13 2 14 13Z"/>
  <path class="gold" d="M36 58.3 41 57l9 9 9-9 5 1.3L53 70h-6Z"/>`;
const HEAD = `<path class="flesh" d="M42 41h16v8q0 6-4 8v3l-4 4-4-4v-3q-4-2-4-8Z"/>
  <path class="line" d="M46.3 46.4v.8M53.7 46.4v.8"/>`;

/** @type {Record<string, string>} */
const COURTS = {
  K: `<path class="hair" d="M40.5 41h19q1 8 3.5 13-5 3-13 3t-13-3q2.5-5 3.5-13Z"/>${ROBE}${HEAD}
    <path class="hair" d="M42 49q3 3 8 1 5 2 8-1 1 10-8 15-9-5-8-15Z"/>
    <path class="flesh" d="M47.5 53.4h5q-2.5 2.4-5 0Z"/>
    <path class="gold" d="M40 42.5 37.5 31l7 5L50 28.5l5.5 7.5 7-5L60 42.5Z"/>
    <circle cx="50" cy="38" r="1.9"/>`,
  Q: `<path class="hair" d="M50 36c-13 0-11 13-15.5 23h31C61 49 63 36 50 36Z"/>${ROBE}${HEAD}
    <path class="hair" d="M41 47q7-1 9-6 2 5 9 6v-8H41Z"/>
    <path d="M47.4 52.4q2.6-1 5.2 0-2.6 3-5.2 0Z"/>
    <path class="gold" d="m41.5 40-2-7.5 6 3L50 30.5l4.5 5 6-3-2 7.5q-8.5-2.5-17 0Z"/>
    <circle cx="39.5" cy="32" r="1.5"/><circle cx="50" cy="30" r="1.5"/><circle cx="60.5" cy="32" r="1.5"/>`,
  J: `<path class="hair" d="M40 41h20l1.5 11q-11.5 4-23 0Z"/>${ROBE}${HEAD}
    <path class="line" d="M47.8 52.6q2.2 1.4 4.4 0"/>
    <path class="gold" d="M54 37q3-9 15-8.5Q67 38 54 39Z"/>
    <path d="M40 42c-6-4 0-10 9-9.5S64 38 60 42Z"/>
    <path class="gold" d="M40 40.5h20v2.8H40Z"/>`,
};

/** @param {string} rank */
export function court(rank) {
  return COURTS[rank] ?? "";
}
