// Arabic for typing into a live transcript, model-translated.

export default {
  "What was said": "ما قيل",
  "NAME: what was said": "الاسم: ما قيل",
  "Add": "إضافة",
  "Not added yet. Trying again…": "لم يُضف بعد. تجري إعادة المحاولة…",
  "Send captions from a program": "إرسال النص من برنامج",
  "Post each piece of text to this transcript:": "أرسل كل جزء من الكلام إلى هذا النص:",
  "Or follow a growing caption file on the desk's computer, which starts a transcript of its own:": "أو تابع ملف ترجمة أثناء كتابته على حاسوب المكتب، فيبدأ بذلك نص مستقل:",
};
