// What the desk says about files that cannot be read, wholly or in part. The Arabic is model-translated.

export default [
  // The kind of file
  { said: "it is empty. Check that", en: "The file is empty. Check that it was saved or copied in full.", ar: "الملف فارغ. تأكد من أنه حُفظ أو نُسخ كاملاً." },
  { said: "it holds no text to read.", en: "It holds no text to read. Check that it is the right file.", ar: "لا يحتوي على نص يُقرأ. تأكد من أنه الملف الصحيح." },
  { said: "corrupt or cut short", en: "The file is damaged or cut short. Download or export it again.", ar: "الملف تالف أو ناقص. نزّله أو صدّره من جديد." },
  { said: "is damaged or cut short", en: "The file is damaged or cut short. Download or export it again.", ar: "الملف تالف أو ناقص. نزّله أو صدّره من جديد." },
  { said: "this feed is cut short", en: "The file is damaged or cut short. Download or export it again.", ar: "الملف تالف أو ناقص. نزّله أو صدّره من جديد." },
  { said: "has no text. Export the transcript again.", en: "The file is damaged or cut short. Download or export it again.", ar: "الملف تالف أو ناقص. نزّله أو صدّره من جديد." },
  { said: "Write one JSON object on each line.", en: "The file is damaged or cut short. Download or export it again.", ar: "الملف تالف أو ناقص. نزّله أو صدّره من جديد." },
  { said: "of a kind that is not supported", en: "The desk cannot read this kind of file. Save it as plain text, Word, PDF, a web page or captions.", ar: "لا يقرأ المكتب هذا النوع من الملفات. احفظه نصاً عادياً أو بصيغة Word أو PDF أو صفحة ويب أو ترجمة مرئية." },
  { said: "which is not supported.", en: "The desk cannot read this kind of file. Save it as plain text, Word, PDF, a web page or captions.", ar: "لا يقرأ المكتب هذا النوع من الملفات. احفظه نصاً عادياً أو بصيغة Word أو PDF أو صفحة ويب أو ترجمة مرئية." },
  { said: "this kind of document is not supported.", en: "The desk cannot read this kind of file. Save it as plain text, Word, PDF, a web page or captions.", ar: "لا يقرأ المكتب هذا النوع من الملفات. احفظه نصاً عادياً أو بصيغة Word أو PDF أو صفحة ويب أو ترجمة مرئية." },
  { said: "it holds neither a transcript nor a list of rows.", en: "The desk cannot read this kind of file. Save it as plain text, Word, PDF, a web page or captions.", ar: "لا يقرأ المكتب هذا النوع من الملفات. احفظه نصاً عادياً أو بصيغة Word أو PDF أو صفحة ويب أو ترجمة مرئية." },
  { said: "a database, not a document.", en: "The desk cannot read this kind of file. Save it as plain text, Word, PDF, a web page or captions.", ar: "لا يقرأ المكتب هذا النوع من الملفات. احفظه نصاً عادياً أو بصيغة Word أو PDF أو صفحة ويب أو ترجمة مرئية." },
  { said: "this is a ZIP archive", en: "This is an archive of files. Unpack it, and add what is inside.", ar: "هذا أرشيف مضغوط. فُكّ ضغطه وأضف ما بداخله." },
  { said: "a compressed archive.", en: "This is an archive of files. Unpack it, and add what is inside.", ar: "هذا أرشيف مضغوط. فُكّ ضغطه وأضف ما بداخله." },
  { said: "this is an old or encrypted Office file", en: "This is an old or protected Office file. Save it as DOCX or XLSX with no password.", ar: "هذا ملف Office قديم أو محمي. احفظه بصيغة DOCX أو XLSX بلا كلمة مرور." },
  { said: "it is encrypted.", en: "It is protected by a password. Save a copy without one.", ar: "الملف محمي بكلمة مرور. احفظ نسخة منه بدونها." },
  { said: "an image, and claimsift does no OCR.", en: "This is a picture, and the desk cannot read words in pictures. Turn it into text with a text recognition (OCR) tool first.", ar: "هذه صورة، والمكتب لا يقرأ الكلمات في الصور. حوّلها أولاً إلى نص بأداة للتعرف الضوئي على الحروف." },
  { said: "it is named as", en: "What it holds is not what its name says; it may be a sign-in or error page. Download it again, or correct the ending of its name.", ar: "محتواه لا يطابق اسمه، وقد يكون صفحة دخول أو خطأ. نزّله من جديد أو صحّح امتداد اسمه." },
  { said: "this web page holds no text to read", en: "This web page holds no text to read. Save it from the browser as a complete page, or paste its text.", ar: "لا تحتوي صفحة الويب هذه على نص يُقرأ. احفظها من المتصفح صفحةً كاملة، أو الصق نصها." },
  { said: "this is not text in", en: "This does not look like text. If it is, choose its text encoding under Reading options, or save it as UTF-8.", ar: "لا يبدو هذا نصاً. إن كان نصاً فاختر ترميزه من خيارات القراءة، أو احفظه بترميز UTF-8." },
  { said: "this is binary data, or text in an unknown encoding.", en: "This does not look like text. If it is, choose its text encoding under Reading options, or save it as UTF-8.", ar: "لا يبدو هذا نصاً. إن كان نصاً فاختر ترميزه من خيارات القراءة، أو احفظه بترميز UTF-8." },
  { said: "is not a text encoding.", en: "This does not look like text. If it is, choose its text encoding under Reading options, or save it as UTF-8.", ar: "لا يبدو هذا نصاً. إن كان نصاً فاختر ترميزه من خيارات القراءة، أو احفظه بترميز UTF-8." },
  { said: "is not a language code.", en: "Choose the language from the list under Reading options.", ar: "اختر اللغة من القائمة في خيارات القراءة." },
  { said: "is too large ({size} MB; the limit is {limit} MB)", en: "It is too large: {size} MB, and the limit is {limit} MB. Split it into smaller files.", ar: "الملف كبير جداً: {size} ميغابايت، والحد الأقصى {limit} ميغابايت. قسّمه إلى ملفات أصغر." },
  { said: "cannot be read ({cause}). Check the path", en: "The desk could not open the file. Try again, or tell whoever runs the desk.", ar: "تعذّر على المكتب فتح الملف. أعد المحاولة أو أبلغ من يشغّل المكتب." },
  // Never on the page: "this is a folder. Name a file inside it."

  // Text
  { said: "only {kept} of about {words} words were read as speech.", en: "Only {kept} of about {words} words were read as speech. Compare the text with the file.", ar: "لم يُقرأ كلاماً سوى {kept} من نحو {words} كلمة. قارن النص بالملف." },
  { said: "claimsift has been measured only on English and Arabic", en: "Some of it seems to be in neither English nor Arabic, so treat the results with care. If it looks garbled, add it again with its text encoding chosen under Reading options.", ar: "يبدو أن بعضه ليس بالعربية ولا بالإنجليزية، فتعامل مع النتائج بحذر. إن بدا مشوّهاً فأضفه من جديد بعد اختيار ترميزه من خيارات القراءة." },
  { said: "line {line} has a damaged letter.", en: "Line {line} has a damaged letter. If the text looks garbled, add it again with its text encoding chosen under Reading options.", ar: "في السطر {line} حرف تالف. إن بدا النص مشوّهاً فأضفه من جديد بعد اختيار ترميزه من خيارات القراءة." },
  { said: "the times on line {line} cannot be read ({count} such lines)", en: "The times on line {line} cannot be read, so its text has the times of the caption before. Lines like it: {count}.", ar: "تعذّرت قراءة التوقيت في السطر {line}، فأخذ نصه توقيت الترجمة التي قبله. عدد الأسطر المماثلة: {count}." },
  { said: "the label {wrong} was read as {right}", en: "The speaker {wrong} was taken to be {right}", ar: "عُدّ المتحدث {wrong} هو {right}" },
  { said: "entities are not resolved, so {codes} stands as written.", en: "Some codes for letters were left as they are written: {codes}.", ar: "تُركت بعض رموز الحروف كما كُتبت: {codes}." },

  // PDF
  { said: "this PDF has no text", en: "This PDF has no text, so it is probably a scan. Put it through a text recognition (OCR) tool first.", ar: "لا نص في ملف PDF هذا، فهو على الأرجح صورة ممسوحة. مرّره أولاً على أداة للتعرف الضوئي على الحروف." },
  { said: "no text on page {pages}. If that is a scan", en: "No text was found on page {pages}. If that is a scan, put the file through a text recognition (OCR) tool and add it again.", ar: "لم يُعثر على نص في الصفحة {pages}. إن كانت صورة ممسوحة فمرّر الملف على أداة للتعرف الضوئي على الحروف ثم أضفه من جديد." },
  { said: "the Arabic in this PDF", en: "The Arabic in this PDF may be reversed or have faults. Compare it with the page, or use the Word or web version.", ar: "قد يكون النص العربي في ملف PDF هذا معكوساً أو فيه أخطاء. قارنه بالصفحة، أو استعمل نسخة Word أو الويب." },
  { said: "a font on page {pages} does not say what some of its signs are. They are shown as {sign};", en: "Some signs on page {pages} could not be read and are shown as {sign}. Compare any figure beside one with the page.", ar: "تعذّرت قراءة بعض الرموز في الصفحة {pages} وتظهر هكذا {sign}. قارن أي رقم بجوارها بالصفحة." },
  { said: "it has {count} pages; the limit is {limit}.", en: "It has {count} pages, and the limit is {limit}. Split it.", ar: "عدد صفحاته {count} والحد الأقصى {limit}. قسّمه." },

  // Recordings
  { said: "transcribed automatically.", en: "This was transcribed automatically. Listen to it before you quote a name or a figure.", ar: "فُرّغ هذا التسجيل آلياً. استمع إليه قبل أن تنقل اسماً أو رقماً." },
  { said: "the language was hard to tell", en: "The language was hard to tell. If the text is in the wrong one, add it again with its language chosen under Reading options.", ar: "صعُب تحديد اللغة. إن جاء النص بلغة خاطئة فأضفه من جديد بعد اختيار لغته من خيارات القراءة." },
  { said: "no speech was heard in it.", en: "No speech was heard in it. Check that it plays with sound.", ar: "لم يُسمع فيه كلام. تأكد من أن فيه صوتاً عند تشغيله." },
  { said: "this video has no sound track.", en: "This video has no sound. Export it with its sound.", ar: "هذا الفيديو بلا صوت. صدّره مع صوته." },
  { said: "it is longer than the limit of {hours} hours.", en: "It is longer than the limit of {hours} hours. Split it.", ar: "مدته أطول من الحد الأقصى بالساعات، وهو {hours}. قسّمه." },
  { said: "the speech model does not know the language", en: "The desk cannot transcribe that language. Choose another under Reading options.", ar: "لا يستطيع المكتب تفريغ هذه اللغة. اختر غيرها من خيارات القراءة." },
  { said: "is not a speech model.", en: "The desk's model for speech is not ready. Tell whoever runs the desk.", ar: "نموذج التفريغ الصوتي في المكتب غير جاهز. أبلغ من يشغّل المكتب." },
  { said: "The speech model in {folder} cannot be loaded", en: "The desk's model for speech is not ready. Tell whoever runs the desk.", ar: "نموذج التفريغ الصوتي في المكتب غير جاهز. أبلغ من يشغّل المكتب." },
  { said: "For recordings, add --speech", en: "The desk's model for speech is not ready. Tell whoever runs the desk.", ar: "نموذج التفريغ الصوتي في المكتب غير جاهز. أبلغ من يشغّل المكتب." },
  { said: "reading a recording", en: "This desk cannot transcribe recordings until its speech part is installed. Tell whoever runs it, or add captions instead.", ar: "لا يستطيع هذا المكتب تفريغ التسجيلات حتى يُثبَّت جزؤه الخاص بالصوت. أبلغ من يشغّله، أو أضف ملف ترجمة مرئية بدلاً منه." },

  // Tables
  { said: "(columns found: {columns}). Name the columns", en: "The column with the text was not found. Type its name under Reading options, or give the table a row of headings. Its columns are: {columns}", ar: "لم يُعثر على عمود النص. اكتب اسمه في خيارات القراءة، أو أضف إلى الجدول صف عناوين. أعمدته هي: {columns}" },
  { said: "it has no column '{column}'.", en: "It has no column called {column}. Check the name under Reading options.", ar: "ليس فيه عمود باسم {column}. راجع الاسم في خيارات القراءة." },
  { said: "not a table. Give CSV", en: "This is not a table. Leave the columns under Reading options empty, or add a spreadsheet.", ar: "هذا ليس جدولاً. اترك خانات الأعمدة في خيارات القراءة فارغة، أو أضف جدول بيانات." },
  { said: "no row could be read;", en: "No row of the table could be read. Check the table and its columns.", ar: "تعذّرت قراءة أي صف من الجدول. راجع الجدول وأعمدته.", cause: true },
  { said: "this is not a CLEF row.", en: "A row lacks its number, its speaker or its sentence. They need tabs between them.", ar: "ينقص أحدَ الصفوف رقمُه أو متحدثه أو جملته. ويجب الفصل بينها بعلامات جدولة.", cause: true },
  { said: "past the limit of {limit} cells.", en: "A sheet has more than {limit} cells. Delete stray cells, or split it.", ar: "في إحدى الأوراق أكثر من {limit} خلية. احذف الخلايا الشاردة أو قسّمها." },
  { said: "line {line} was skipped: it has no text.", en: "Line {line} was left out, as it has no text.", ar: "تُرك السطر {line} لأنه بلا نص." },
  { said: "line {line} was skipped:", en: "Line {line} could not be read and was left out.", ar: "تعذّرت قراءة السطر {line} فتُرك." },
  { said: "line {line}: the start '{start}' is not a time.", en: "On line {line}, the start {start} is not a time.", ar: "في السطر {line}، البداية {start} ليست توقيتاً." },
  { said: "line {line}: write the date '{date}' as", en: "On line {line}, the date {date} was not understood. Write the year, the month and the day, as in 2024-04-03.", ar: "في السطر {line}، لم يُفهم التاريخ {date}. اكتب السنة ثم الشهر ثم اليوم، مثل \u20662024-04-03\u2069." },
  { said: "more lines have problems.", en: "More lines have problems.", ar: "في أسطر أخرى مشكلات." },

  // Statistics
  { said: "this table of figures cannot be understood.", en: "This table of figures could not be understood. It needs a column of years, quarters or months, or those as its headings.", ar: "تعذّر فهم جدول الأرقام هذا. يحتاج إلى عمود للسنوات أو الأرباع أو الأشهر، أو أن تكون هي عناوين أعمدته.", cause: true },
  { said: "No year, quarter or month was found for its figures.", en: "Some figures were left out, as no year, quarter or month was found for them.", ar: "تُركت بعض الأرقام لأنه لم يُعثر لها على سنة أو ربع أو شهر.", cause: true },
  { said: "it does not say what it counts, so it is called '{title}'. Add", en: "It does not say what it counts, so it is called {title}. Add it again with “What a table counts” filled in under Reading options.", ar: "لا يذكر ما يحصيه، فسُمّي {title}. أضفه من جديد بعد ملء «ما يحصيه الجدول» في خيارات القراءة." },
  { said: "its name was taken to mean {place}. If not", en: "Its figures were taken to be from {place}. If they are not, add it again with “Where its figures are from” filled in under Reading options.", ar: "عُدّت أرقامه خاصة بـ{place}. إن لم تكن كذلك فأضفه من جديد بعد ملء «المكان الذي تخصه أرقامه» في خيارات القراءة." },
  { said: "it does not say where its figures are from.", en: "It does not say where its figures are from. Add it again with “Where its figures are from” filled in under Reading options.", ar: "لا يذكر المكان الذي تخصه أرقامه. أضفه من جديد بعد ملء «المكان الذي تخصه أرقامه» في خيارات القراءة." },
  { said: "give two values for {period}, with nothing to tell them apart.", en: "It has two values for {period} with nothing to tell them apart. Such values were left out.", ar: "فيه قيمتان للفترة {period} ولا شيء يميّز بينهما، فتُركت مثل هذه القيم.", cause: true },
  { said: "cells that are no number or period were left out: {count}, such as '{text}' in {cell}. Write", en: "Cells that hold no number or period were left out: {count}, such as {text} in {cell}.", ar: "تُركت خلايا ليس فيها رقم ولا فترة، وعددها {count}، مثل {text} في {cell}." },

  // Fact-checks
  { said: "it holds no usable fact-check.", en: "It holds no fact-check that can be used. Each needs the words of its claim.", ar: "لا يحتوي على تحقيق صالح للاستعمال. يحتاج كل تحقيق إلى نص ادعائه." },
  { said: "skipped, as", en: "A fact-check in it could not be read and was left out.", ar: "تعذّرت قراءة أحد التحقيقات فيه فتُرك.", cause: true },
  { said: "no rating was found, so its claims are stored without one.", en: "No ratings were found, so its claims are kept without them. If it has some, name their column under Reading options.", ar: "لم يُعثر على تصنيفات، فحُفظت ادعاءاته بدونها. إن كانت فيه تصنيفات فاكتب اسم عمودها في خيارات القراءة." },
  { said: "and these were not used: {columns}. Rename one", en: "These columns were not used: {columns}. If one holds the rating or the speaker, add the file again and name it under Reading options.", ar: "لم تُستعمل هذه الأعمدة: {columns}. إن كان في أحدها التصنيف أو المتحدث فأضف الملف من جديد واكتب اسم العمود في خيارات القراءة." },
  { said: "its rows have ratings but no header that names the claim.", en: "Its rows have ratings, but no heading says which column is the claim. Add headings, or name both columns under Reading options.", ar: "في صفوفه تصنيفات، لكن لا عنوان يحدد عمود الادعاء. أضف عناوين، أو اكتب اسمي العمودين في خيارات القراءة." },
  { said: "the column '{column}' may hold ratings", en: "The column {column} may hold ratings, and a rated claim must not become a source. Under Reading options, name the claim and rating columns, or else the text column.", ar: "قد يحتوي العمود {column} على تصنيفات، ولا يجوز أن يصير ادعاء مصنَّف مصدراً. اكتب في خيارات القراءة اسمي عمودي الادعاء والتصنيف، وإلا فاسم عمود النص." },
  { said: "it holds ClaimReview markup in a form that cannot be read", en: "It holds fact-checks in a form that cannot be read. Add them as a table with the columns “claim” and “rating”.", ar: "فيه تحقيقات بصيغة تتعذّر قراءتها. أضفها في جدول فيه العمودان «claim» و«rating»." },
  { said: "it rates a claim ('{claim}'), and", en: "It rates a claim ({claim}), and a rated claim must not become a source. Add the fact-check's own web page, or a table with the columns “claim” and “rating”.", ar: "فيه تصنيف لادعاء ({claim})، ولا يجوز أن يصير ادعاء مصنَّف مصدراً. أضف صفحة الويب الأصلية للتحقيق، أو جدولاً فيه العمودان «claim» و«rating»." },
  { said: "it holds no {kind}, so nothing was changed.", en: "It no longer holds what it held before, so nothing was changed.", ar: "لم يعد يحتوي على ما كان فيه من قبل، فلم يتغير شيء." },
  { said: "fact-checks is in the languages and from the publishers that were asked for", en: "None of its fact-checks is in the chosen languages and from the chosen publishers, so nothing was changed.", ar: "ليس بين تحقيقاته ما هو باللغات المختارة ومن الناشرين المختارين، فلم يتغير شيء." },
];
