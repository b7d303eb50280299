// Comparing titles, however they are typed.

/** As the library's search folds them. A test holds the two together. */
const VARIANTS = {
  ٱ: "ا",
  ى: "ي",
  ی: "ي",
  ة: "ه",
  ک: "ك",
  "٫": ".",
  "٬": ",",
  "٪": "%",
  "،": ",",
  "؟": "?",
};

/** Without case, accents, vowel marks or the hamza, and with one spelling of each letter, digit and quote. */
export function folded(text) {
  return text
    .replace(/[‘’ʼ`´]/g, "'")
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\p{M}\p{Cf}\u0640\u06d6-\u06ed]/gu, "")
    .replace(/[٠-٩۰-۹]/g, (digit) => digit.charCodeAt(0) % 16)
    .replace(/[^ -~]/g, (letter) => VARIANTS[letter] ?? letter)
    .replace(/[“”«»]/g, '"')
    .replace(/(?<=\d),(?=\d{3}\b)/g, "")
    .replace(/ ?(%|per cent\b)/g, " percent")
    .replace(/[\s\p{Pd}]+/gu, " ")
    .trim();
}
