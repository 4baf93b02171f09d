// Five characters for four bytes, where base64 takes four for three: the saved page is 950 KB smaller for it.
// This is Python's `base64.b85encode`, with "." for "<", which could end a script element.
const ALPHABET = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz!#$%&()*+-;.=>?@^_`{|}~";
const CODES = new TextEncoder().encode(ALPHABET);
// Anything else counts as the highest digit, which is what a short last group is padded with.
const DIGITS = new Uint8Array(256).fill(84);
CODES.forEach((code, digit) => (DIGITS[code] = digit));

export function toBase85(bytes) {
  const groups = Math.ceil(bytes.length / 4);
  const padded = new Uint8Array(groups * 4);
  padded.set(bytes);
  const words = new DataView(padded.buffer);
  const codes = new Uint8Array(groups * 5);
  for (let group = 0; group < groups; group++) {
    let word = words.getUint32(group * 4);
    for (let place = 4; place >= 0; place--, word = Math.floor(word / 85)) {
      codes[group * 5 + place] = CODES[word % 85];
    }
  }
  return new TextDecoder().decode(codes.subarray(0, bytes.length + groups));
}

export function fromBase85(text) {
  const groups = Math.ceil(text.length / 5);
  const codes = new Uint8Array(groups * 5);
  new TextEncoder().encodeInto(text, codes);
  const words = new DataView(new ArrayBuffer(groups * 4));
  for (let group = 0, at = 0; group < groups; group++) {
    let word = 0;
    for (let place = 0; place < 5; place++) word = (Math.imul(word, 85) + DIGITS[codes[at++]]) | 0;
    words.setInt32(group * 4, word);
  }
  return new Uint8Array(words.buffer, 0, text.length - groups);
}
