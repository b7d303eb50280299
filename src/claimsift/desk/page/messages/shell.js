// What the desk says about uploads, its disk, its models and requests of any kind. The Arabic is model-translated.

export default [
  { said: "There is no such job.", en: "The desk no longer knows about this upload, perhaps after a restart. Add the file again if it is not in the list.", ar: "لم يعد المكتب يعرف هذا الرفع، ربما بعد إعادة تشغيله. أضف الملف من جديد إن لم يكن في القائمة." },
  { said: "stopped before it was stored.", en: "It was stopped, and nothing was stored.", ar: "أُوقف ولم يُحفظ شيء." },
  { said: "reading it failed unexpectedly", en: "The desk failed to read it. Try saving it as another kind of file.", ar: "أخفق المكتب في قراءته. جرّب حفظه بصيغة أخرى." },
  { said: "The file has no name.", en: "The file has no name. Rename it and add it again.", ar: "الملف بلا اسم. سمّه ثم أضفه من جديد." },
  { said: "Another upload is called {name}. Replace", en: "Another upload is called {name}.", ar: "يوجد ملف مرفوع آخر باسم {name}." },
  { said: "is cut short or has no sound, so the present recording was kept.", en: "That recording is cut short or has no sound, so the present one was kept. Download or export it again.", ar: "هذا التسجيل ناقص أو بلا صوت، فأُبقي التسجيل الحالي. نزّله أو صدّره من جديد." },
  { said: "The library has no such source.", en: "That source is no longer in the library.", ar: "لم يعد هذا المصدر في المكتبة." },
  { said: "The desk has too many", en: "The desk is busy. Try again in a moment.", ar: "المكتب مشغول. أعد المحاولة بعد قليل." },
  { said: "This is too large: the limit for its kind is {size} MB.", en: "This is too large: the limit for its kind is {size} MB. Split it.", ar: "هذا كبير جداً: الحد الأقصى لنوعه {size} ميغابايت. قسّمه." },
  { said: "Nothing more came for", en: "The upload stalled. Check your connection and send it again.", ar: "توقف الرفع. تأكد من اتصالك وأرسله من جديد." },
  { said: "To be explained, the pairs may have {limit} characters", en: "That is too much text at once. Give fewer or shorter perspectives.", ar: "هذا نص أكثر مما يُقبل دفعة واحدة. قلّل عدد الآراء أو اختصرها." },
  // Never on the page: "Send the file itself as the body"
  { said: "Could not use {library} ({cause}). What it held is unchanged.", en: "The desk could not write to its disk, which may be full. Nothing was changed. Tell whoever runs it.", ar: "تعذّرت الكتابة على قرص المكتب، وقد يكون ممتلئاً. لم يتغير شيء. أبلغ من يشغّل المكتب." },
  { said: "was written by a newer claimsift", en: "A newer claimsift has changed this library. The desk needs to be upgraded and started again.", ar: "عدّل إصدار أحدث من claimsift هذه المكتبة. يحتاج المكتب إلى ترقية ثم إعادة تشغيل." },
  { said: "is now indexed by another version of claimsift.", en: "Another version of claimsift has changed this library. The desk needs to be started again.", ar: "عدّل إصدار آخر من claimsift هذه المكتبة. يحتاج المكتب إلى إعادة تشغيل." },
  { said: "Restore it from a backup", en: "The library's file is damaged. Whoever runs the desk can restore it from a backup.", ar: "ملف المكتبة تالف. يستطيع من يشغّل المكتب استعادته من نسخة احتياطية." },
  // Never on the page: "is not a claimsift library and was left untouched."
  { said: "The first run needs a network connection", en: "The desk has to download a model first, and could not. Its computer needs the internet once.", ar: "على المكتب أن ينزّل نموذجاً أولاً، وقد تعذّر ذلك. يحتاج حاسوبه إلى الإنترنت مرة واحدة." },
  { said: "There is not enough memory for the", en: "The desk's computer is short of memory. Close other programs on it and try again.", ar: "ذاكرة حاسوب المكتب غير كافية. أغلق البرامج الأخرى عليه وأعد المحاولة." },
  { said: "Could not build the", en: "The desk could not get one of its models ready. Tell whoever runs it.", ar: "تعذّر على المكتب تجهيز أحد نماذجه. أبلغ من يشغّله.", cause: true },
  { said: "although its files are whole.", en: "The desk could not get one of its models ready. Tell whoever runs it.", ar: "تعذّر على المكتب تجهيز أحد نماذجه. أبلغ من يشغّله.", cause: true },
  { said: "The desk could not use its disk", en: "The desk could not write to its disk, which may be full. Nothing was changed. Tell whoever runs it.", ar: "تعذّرت الكتابة على قرص المكتب، وقد يكون ممتلئاً. لم يتغير شيء. أبلغ من يشغّل المكتب." },
];
