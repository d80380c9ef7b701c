// Secrets and idempotency keys. Over plain http there is no crypto.randomUUID.

/** 256 random bits, in hex. */
export function randomKey() {
  const bytes = [...crypto.getRandomValues(new Uint8Array(32))];
  return bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
}
