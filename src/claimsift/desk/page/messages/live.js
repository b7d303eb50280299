// What the desk says about live transcripts. The Arabic is model-translated.

export default [
  // Never on the page: "Another `claimsift live` is following"
  { said: "Another piece has been sent with this key.", en: "This line could not be told from an earlier one. Add it again.", ar: "تعذّر تمييز هذا السطر عن سطر سابق. أضفه مرة أخرى." },
];
