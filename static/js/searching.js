// Finding words whatever their case, accents, punctuation and order: rules/searching.py, which says why.

const PLAIN = { ß: "ss", æ: "ae", œ: "oe", þ: "th", ψ: "psi", ø: "o", ł: "l", đ: "d", ð: "d", ħ: "h", ı: "i", ς: "σ" };
const ACCENTS = /[\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u1dc0-\u1dff\ufe00-\ufe0f]/g;
const APOSTROPHES = /['’‘`´ʼʻ′]/g;
const NOT_KEPT = /[^\p{L}\p{N}\p{M}\p{So}]/gu;
const SHORTEST_PART = 3;

function foldSign(sign) {
  if (/\s/.test(sign)) return " ";
  const bare = sign.replace(APOSTROPHES, "").normalize("NFKD").toLowerCase().replace(ACCENTS, "");
  const plain = [...bare].map((letter) => PLAIN[letter] ?? letter).join("");
  return plain.normalize("NFC").replace(NOT_KEPT, "");
}

export const fold = (text) => text.normalize("NFC").replace(/[^a-z0-9 ]/gu, foldSign);

const gap = (sign) => (sign.match(ACCENTS) ? "" : " ");
const singular = (word) => (/...[^s]s$/u.test(word) ? word.slice(0, -1) : word);
const wordsOf = (text) => text.match(/\S+/g) ?? [];

/** Each term is a list of parts, which stand together with or without a space. */
export function termsOf(typed) {
  return wordsOf(typed.replace(APOSTROPHES, "").normalize("NFC")).flatMap((word) => {
    const parts = wordsOf([...word].map((sign) => fold(sign) || gap(sign)).join(""));
    const standAlone = parts.every((part) => [...part].length >= SHORTEST_PART);
    return standAlone ? parts.map((part) => [singular(part)]) : [parts];
  });
}

export const matches = (terms, folded) => terms.every((parts) => new RegExp(parts.join(" *")).test(folded));
