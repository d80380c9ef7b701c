// SHA-256 (FIPS 180-4). Browsers withhold crypto.subtle from pages served over plain http.

/** @type {number[]} */
const PRIMES = [];
for (let n = 2; PRIMES.length < 64; n++) {
  if (PRIMES.every((prime) => n % prime)) PRIMES.push(n);
}

const fraction = (/** @type {number} */ root) => ((root % 1) * 2 ** 32) | 0;
const rotate = (/** @type {number} */ word, /** @type {number} */ bits) =>
  (word >>> bits) | (word << (32 - bits));
const ROUNDS = PRIMES.map((prime) => fraction(Math.cbrt(prime)));

/** @param {string} text */
function padded(text) {
  const bytes = new TextEncoder().encode(text);
  const message = new Uint8Array(Math.ceil((bytes.length + 9) / 64) * 64);
  message.set(bytes);
  message[bytes.length] = 0x80;
  const view = new DataView(message.buffer);
  view.setUint32(message.length - 4, bytes.length * 8);
  return view;
}

/** The digest of `text` as UTF-8, in hex. @param {string} text */
export function sha256(text) {
  const message = padded(text);
  const words = new Int32Array(64);
  let hash = PRIMES.slice(0, 8).map((prime) => fraction(Math.sqrt(prime)));
  for (let block = 0; block < message.byteLength; block += 64) {
    let state = hash;
    for (let i = 0; i < 64; i++) {
      if (i < 16) words[i] = message.getInt32(block + 4 * i);
      else {
        const [far, near] = [words[i - 15], words[i - 2]];
        words[i] =
          words[i - 16] +
          words[i - 7] +
          (rotate(far, 7) ^ rotate(far, 18) ^ (far >>> 3)) +
          (rotate(near, 17) ^ rotate(near, 19) ^ (near >>> 10));
      }
      const [a, b, c, d, e, f, g, last] = state;
      const choice = (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + ((e & f) ^ (~e & g));
      const majority =
        (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
      const sum = last + choice + ROUNDS[i] + words[i];
      state = [(sum + majority) | 0, a, b, c, (d + sum) | 0, e, f, g];
    }
    hash = hash.map((word, i) => (word + state[i]) | 0);
  }
  return hash.map((word) => (word >>> 0).toString(16).padStart(8, "0")).join("");
}
