"""Invented text for the build, which sizes the 8-bit arithmetic on it and then checks it."""

_CLAIMS = {
    "The city should close its centre to private cars.": (
        "Cleaner air would spare thousands of children from asthma.",
        "Shops depend on customers who drive in from the villages, and they would go under.",
        "The choir rehearses on Thursdays.",
    ),
    "Unemployment fell from 9.4 percent to 6 percent between 2019 and 2023.": (
        "According to the statistics office, the jobless rate stood at 9.4% in 2019. "
        "Four years later it had come down to 6.0%, the lowest figure since the survey began.",
        "More people were out of work in 2023 than at any time in the previous decade.",
        '"We are watching the labour market closely," a spokeswoman said on Monday.',
    ),
    "He voted against every single school budget, and he knows it.": (
        "Council records show that Mr. Okafor backed the education budgets of 2014, 2015 and 2018.",
        "he never once voted for a school budget not one time in eleven years",
        "Thank you, and good night!",
    ),
    "Homework does more harm than good": (
        "Practice at home is how pupils learn to work alone",
        "It takes away sleep, play and time with family",
        "Why would anyone build a $40 million harbour there?",
    ),
    "ارتفعت أسعار القمح بنسبة ٢٠ في المئة خلال العام الماضي.": (
        "أظهرت بيانات وزارة التموين أن سعر طن القمح زاد بمقدار الخمس في سنة واحدة.",
        "تراجعت أسعار القمح طوال العام الماضي بفضل وفرة المحصول.",
        "مساء الخير، وأهلاً بكم في هذه المناظرة.",
    ),
    "بنت الحكومة ثلاثين مستشفى منذ عام 2020.": (
        "Only four hospitals have opened since 2020, the health ministry's own register shows.",
        "افتُتح المستشفى الثلاثون الذي تبنيه الحكومة منذ 2020 في حفل أقيم يوم الأحد.",
        "هل تعتقد أن ذلك يكفي؟",
    ),
}

PAIRS = [(claim, perspective) for claim, sides in _CLAIMS.items() for perspective in sides]
TEXTS = [*_CLAIMS, *(perspective for _, perspective in PAIRS)]
