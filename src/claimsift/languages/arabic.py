"""Arabic."""

import re

from claimsift.languages.rules import (
    Documents,
    Grammar,
    Names,
    Numbers,
    Rules,
    Writing,
    respelled,
    valued,
    words,
)

GLYPH_FORMS = "\ufb50-\ufdef\ufe70-\ufefc"
"""The shapes of letters by their place in a word, which PDFs store in place of the letters."""
_LETTERS = "\u0621-\u064a"
_PREFIX = re.compile(r"^(?:و?[بكف]?ال|و?لل)(?=..)|^و(?=...)")
_SUFFIX = re.compile(r"(?<=...)(?:ها|هم|ان|ات|ون|ين|يه|ه|ي|ا|ت)$")


def words_in(text: str) -> list[str]:
    return re.findall(f"[{_LETTERS}]{{2,}}", text)


def are_reversed(found: list[str]) -> bool:
    """ال only begins words and ة only ends them."""
    forwards = sum(word.startswith("ال") or word.endswith("ة") for word in found)
    backwards = sum(word.endswith("لا") or word.startswith("ة") for word in found)
    return backwards > forwards


def _stem(word: str) -> str:
    return _SUFFIX.sub("", _PREFIX.sub("", word))


_WRITING = Writing(
    stops="؟",
    question_marks="؟",
    commas="،",
    semicolons="؛",
    percent_signs="٪",
    caseless_letters=_LETTERS,
    vowel_marks="\u064b-\u0652",
    # The vowels, and the hamza above or below a letter.
    ignored_marks="\u0610-\u061a\u064b-\u065f\u0670\u06d6-\u06ed",
    digits=respelled("٠١٢٣٤٥٦٧٨٩۰۱۲۳۴۵۶۷۸۹٫٬", "01234567890123456789.,"),
    variants=respelled("ٱىیةکـ\u200c\u200d", [*"اييهك", "", "", ""]),
    variants_in_names=respelled("أإآىـ", [*"اااي", ""]),
    # Initials, such as د. for doctor.
    abbreviations=(rf"(?<![^\s.(\"«])(?:و[دأ]|[{_LETTERS}])",),
    sentence_rules=(("fa", "ar"), ("ur", "ar")),
)

_GRAMMAR = Grammar(
    common=words(
        """في من إلى على عن مع أن إن أو ثم هذا هذه ذلك تلك التي الذي الذين هو هي هم نحن أنا أنت كان
        كانت قد لقد وقد لا لم لن ما ليس كل بعد قبل بين عند حتى إذا كما لكن ولكن أنه أنها وفي ومن
        خلال منذ به بها له لها فيه فيها هناك يا قال وقال بأن أي و"""
    ),
    stemmers=(_stem,),
    joined_conjunctions=("و", "ف"),
    joined_articles=("ال", "وال"),
    negations=words("لا لم لن ليس ليست لسنا لست ولا ولم ولن وليس فلا فلم فلن"),
    connectives=("ولكن|لكن",),
    pointing_back=("[وف]?(?:هو|هي|هم|هذا|هذه|ذلك|تلك|انه|انها|كما|اضاف|اضافت)",),
    reported_speech=("[وي]?(?:زعم|ادعى)",),
    opens_phrase=words(
        """في من إلى الى على عن مع بين بعد قبل خلال منذ حتى عند ضد دون حول نحو
        أن إن لأن لكن ولكن بل أو ثم إذا لو الذي التي الذين بينما رغم حيث
        لا لم لن ما ليس ليست ولا ولم قد لقد وقد سوف كان كانت هذا هذه ذلك تلك هو هي هم نحن"""
    ),
    opens_sentence=("و?(لكن|قد|لقد|نحن|أنا|هذا|هذه|لذلك)|ثم|أما|إن|بل",),
    cannot_end_sentence=("في|من|على|إلى|عن|مع|أن|إن|أو|و|التي|الذي|لا|لم|لن|قد",),
)

_NUMBERS = Numbers(
    cardinals=valued(
        """واحد/أحد اثنان/اثنين/اثنا/اثني ثلاث/ثلاثة أربع/أربعة خمس/خمسة ست/ستة سبع/سبعة
        ثماني/ثمانية تسع/تسعة عشر/عشرة عشرون/عشرين ثلاثون/ثلاثين أربعون/أربعين خمسون/خمسين
        ستون/ستين سبعون/سبعين ثمانون/ثمانين تسعون/تسعين مئتان/مئتين/مائتين ثلاثمئة/ثلاثمائة
        أربعمئة/أربعمائة خمسمئة/خمسمائة ستمئة/ستمائة سبعمئة/سبعمائة ثمانمئة/ثمانمائة
        تسعمئة/تسعمائة ألفان/ألفين مليونان/مليونين/مليوني ملياران/مليارين/ملياري""",
        [*range(1, 10), *range(10, 100, 10), *range(200, 1000, 100), 2e3, 2e6, 2e9],
    ),
    scales=valued(
        """مئة/مائة ألف/ألفا/آلاف مليون/مليونا/ملايين مليار/مليارا/مليارات/بليون
        تريليون/تريليونات""",
        [100, 1e3, 1e6, 1e9, 1e12],
    ),
    multiples=valued("تضاعف/تضاعفت", [2]),
    joined_to_numbers=("و", "ب"),
    months=valued(
        """يناير فبراير/شباط مارس/آذار أبريل/نيسان مايو/أيار يونيو/حزيران يوليو/تموز أغسطس
        سبتمبر/أيلول أكتوبر نوفمبر ديسمبر""",
        range(1, 13),
    ),
    before_dates=words("عام سنة العام منذ في"),
)

_NAMES = Names(
    male_titles=("السيد",),
    female_titles=("السيدة",),
    courtesy_titles=words("معالي سعادة فخامة دولة الأستاذ الأستاذة أ"),
    offices=words(
        """الرئيس الرئيسة الوزير الوزيرة النائب النائبة الشيخ الدكتورة السفير السفيرة اللواء
        المهندس السيناتور"""
    ),
    short_offices=(("د", "الدكتور"), ("اد", "الدكتور")),
    roles=words(
        """المذيع المذيعة المحاور المحاورة المقدم المقدمة مقدم الضيف الضيفة المتحدث المتحدثة متحدث
        المراسل المراسلة صحفي الصحفي الجمهور متصل س ج"""
    ),
    opens_surname=words("عبد ابو بن"),
    headings=words(
        """ملاحظة ملحوظة تنبيه تنويه تحديث تصحيح المصدر المصادر مصدر التاريخ تاريخ العنوان الموضوع
        المكان الزمان الادعاء الحقيقة الخلاصة النتيجة التقييم مثال مثلا أولا ثانيا ثالثا رابعا خامسا
        أخيرا عاجل المشاركون الحضور ضيوف ضيفا الحلقة اقرأ أيضا صورة فيديو السبب المشكلة الحل الأول
        الثاني الثالث قال قالت يقول تقول أقول نقول قلت قائلا قائلة أضاف أضافت مضيفا أكد أكدت أوضح
        أوضحت تابع تابعت أشار أشارت كتب كتبت صرح سأل أجاب ذكر أردف جاء في من عن إلى أن إن أنه هو هي
        هذا هذه ذلك هنا هناك ما ماذا لماذا كيف هل لا نعم لكن يلي التالي التالية الآتي منها مثل الذي
        التي كان لدينا"""
    ),
    within_roles=("في",),
)

_DOCUMENTS = Documents(
    events=(
        "تصفيق|ضحك|[يت]ضحك|ضحكات|موسيق[ىي]|هتافات?|صمت|فاصل(?: [إا]علاني)?",
        r"غير (?:مسموع|واضح|مفهوم)|مقاطع\w{0,2}\W?|تداخل(?: (?:ال)?[أا]صوات)?",
    ),
    beside_events=("حار|و",),
    lists_of_people=("المشاركون|الحضور|الضيوف|ضيوف الحلقة",),
    about_the_file=("تفريغ",),
    page=("صفحة",),
    page_of=("من",),
    text_columns=words("النص نص الجملة التصريح الادعاء"),
    speaker_columns=words("المتحدث القائل الاسم"),
    start_columns=words("البداية الوقت"),
    end_columns=("النهاية",),
)

RULES = Rules(
    writing=_WRITING, grammar=_GRAMMAR, numbers=_NUMBERS, names=_NAMES, documents=_DOCUMENTS
)
