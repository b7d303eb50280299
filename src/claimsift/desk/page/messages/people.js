// What the desk says about signing in and decisions. The Arabic is model-translated.

export default [
  { said: "The desk does not answer to this host name.", en: "The desk does not answer at this address. Ask whoever runs it for the right one.", ar: "لا يستجيب المكتب على هذا العنوان. اطلب العنوان الصحيح ممن يشغّله." },
  { said: "Requests from other websites are refused.", en: "The desk takes requests only from its own page.", ar: "لا يقبل المكتب الطلبات إلا من صفحته." },
  { said: "This desk needs a sign-in.", en: "Sign in to go on.", ar: "سجّل الدخول للمتابعة." },
  { said: "That is not this desk's token.", en: "That does not sign anybody in to this desk.", ar: "هذا الرمز لا يتيح الدخول إلى هذا المكتب." },
  { said: "This was changed while you were working on it", en: "This was changed while you were working on it, so your change was not saved. Look at it again.", ar: "تغيّر هذا أثناء عملك عليه، فلم يُحفظ تعديلك. راجعه من جديد." },
  { said: "That is not a whole web address. Give one such as https://example.org/our-check.", en: "That is not a whole web address. Copy it from the browser’s address bar.", ar: "هذا ليس عنوان ويب كاملًا. انسخه من شريط العنوان في المتصفح." },
  { said: "Nobody called {name} can sign in to this desk.", en: "{name} cannot sign in to this desk. Choose somebody else.", ar: "ليس لدى {name} صلاحية الدخول إلى هذا المكتب. اختر شخصًا آخر." },
  { said: "A sentence can have {most} notes", en: "A sentence can have at most {most} notes.", ar: "الحد الأقصى للملاحظات على الجملة الواحدة هو {most}." },
  { said: "This sentence has no such note.", en: "This note has been removed already.", ar: "سبق حذف هذه الملاحظة." },
  { said: "Only {name} can remove or bring back this note.", en: "Only {name} can remove or bring back this note.", ar: "حذف هذه الملاحظة أو استعادتها من حق {name} فقط." },
  { said: "This claim has no such match.", en: "This is no longer among the claim’s evidence. Open the claim again.", ar: "لم يعد هذا من أدلة الادعاء. افتح الادعاء من جديد." },
  { said: "The claim has just been changed.", en: "The claim has just been changed. Open it again.", ar: "تغيّر الادعاء للتو. افتحه من جديد." },
  { said: "The desk has no such change in its log.", en: "This change is no longer in the log. Its transcript may have been deleted.", ar: "لم يعد هذا التغيير في السجل. ربما حُذف نصه." },
  { said: "This has been changed again since.", en: "This has been changed again since. Undo the later change first.", ar: "تغيّر هذا مرة أخرى بعد ذلك. تراجع عن التغيير الأحدث أولًا." },
  { said: "This change has been undone already.", en: "This change has been undone already.", ar: "سبق التراجع عن هذا التغيير." },
  { said: "The joined sentence has been decided on since.", en: "The joined sentence has been decided on since. Undo that first, or split it instead.", ar: "اتُّخذ قرار في الجملة المدموجة بعد دمجها. تراجع عنه أولًا، أو اقسم الجملة." },
  { said: "The two sentences have different ratings, addresses or assignees.", en: "The two sentences have different ratings, addresses or assignees. Take one back before you join them.", ar: "تختلف الجملتان في التقييم أو العنوان أو الشخص المكلَّف. ألغِ أحد المختلفَين قبل دمجهما." },
];

// Never on the page: "Give a name of 1 to"
// Never on the page: "Nobody at this desk is called"
// Never on the page: "can sign in already."
