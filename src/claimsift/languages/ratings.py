"""What tables of fact-checks call their columns, and the words of their ratings.

Headings are in order of preference. Case, spaces, dots, underscores and the article do not count.
"""


def _listed(text: str) -> tuple[str, ...]:
    return tuple(name.strip() for name in text.split(","))


CLAIMS = _listed("""
    claim, claimReviewed, vclaim, claimReview claimReviewed, claim text, text of claim,
    claim checked, checked claim, reviewed claim, verified claim, itemReviewed text,
    الادعاء, نص الادعاء""")
"""A table with one of these holds fact-checks, rated or not."""
STATEMENTS = _listed("""
    statement, statement text, claims, assertion, allegation, rumour, rumor, myth,
    التصريح, نص التصريح, الادعاءات, الزعم, الشائعة, الإشاعة, المعلومة""")
"""These hold claims in a table that has ratings."""
TEXTS = _listed("""
    news headline, news, post, headline, title, الخبر, المنشور, العنوان""")
"""These, and the text columns of any table, hold claims if the ratings are plainly verdicts."""

RATINGS = _listed("""
    rating, verdict, truth label, textualRating, reviewRating alternateName, rating alternateName,
    claimReview textualRating, reviewRating name, rating name, alternateName, reviewRating, ruling,
    claimReview, veracity, truth o meter, truthfulness, truth value, fact check result, pinocchios,
    الحكم, التقييم, نتيجة التحقق, نتيجة التدقيق, تصنيف الادعاء, تقييم الادعاء, صحة الادعاء""")
RATING_ENDINGS = _listed("rating, ratings, verdict, verdicts, veracity, ruling")
"""As in "Our rating" and "final_verdict"."""
LABELS = _listed("""
    label, labels, gold label, class, classification, target, status, result, outcome, conclusion,
    finding, assessment, judgement, judgment, evaluation, accuracy, truth, fact, fact check,
    true or false, true false, is true, التصنيف, النتيجة, الحالة, الخلاصة, الصحة""")
"""Headings of ratings, and of much else. The cells decide."""
FLAGS = _listed("fake, is fake, is false, fake news, hoax, misinformation, is misinformation")
"""Under these, "true" means that the claim is false."""

OTHER_COLUMNS = {
    "id": _listed("id, vclaim id, claim id, identifier, المعرف"),
    "title": _listed("""
        title, headline, extra title, article title, review title, claimReview title, العنوان"""),
    "url": _listed("""
        url, link, claimReview url, review url, fact check url, fact check link, article url,
        factcheck analysis link, fact checking article, permalink, source url,
        الرابط, رابط التحقق, رابط المقال"""),
    "speaker": _listed("""
        speaker, claimant, speaker name, claimant name, originator, statement originator,
        creativeWork author name, itemReviewed author name, claim author, claimed by, said by, who,
        who said it, person, politician, المتحدث, القائل, المدعي, صاحب الادعاء, صاحب التصريح"""),
    "date": _listed("""
        date, datePublished, claimReview datePublished, review date, claimReview reviewDate,
        fact check date, date checked, published, published date, publish date, publication date,
        published at, claim date, statement date, creativeWork datePublished,
        التاريخ, تاريخ النشر, تاريخ التحقق, تاريخ الادعاء"""),
    "publisher": _listed("""
        publisher, publisher name, claimReview publisher name, claimReview author name,
        claimReview source, fact checker, checked by, الناشر, جهة التحقق, المدقق"""),
    "text": _listed("""
        text, article, reviewBody, extra body, article text, body, justification, explanation,
        analysis, النص, المقال, نص المقال, التفاصيل"""),
    "value": _listed("ratingValue, rating ratingValue, reviewRating ratingValue"),
    "best": _listed("bestRating, rating bestRating, reviewRating bestRating"),
    "worst": _listed("worstRating, rating worstRating, reviewRating worstRating"),
}

BOOLEANS = _listed("true, false")
VERDICTS = BOOLEANS + _listed("""
    untrue, fake, real, hoax, misleading, correct, incorrect, accurate, inaccurate, wrong, mixture,
    mixed, unproven, unfounded, unsupported, unsubstantiated, unverified, unverifiable, baseless,
    debunked, fabricated, altered, manipulated, miscaptioned, misattributed, exaggerated, outdated,
    satire, scam, supported, supports, refuted, refutes, pants fire, pants on fire, pinocchio,
    pinocchios, flip, flop, missing context, needs context, lacks context, out of context,
    no evidence, not enough info, not enough evidence, زائف, زائفة, مزيف, كاذب, كذب, خاطئ, خطأ,
    صحيح, صحيحة, حقيقي, مضلل, مضللة, تضليل, مفبرك, ساخر, سخرية, خرافة, انتقائي, إثارة, دقيق,
    مشكوك فيه, مجتزأ, خارج السياق""")
DEGREES = _listed("""
    mostly, partly, partially, half, barely, largely, totally, full, not, no, one, two, three, four,
    غير, جزئيا, جزئي, غالبا""")
"""They go with a verdict: "mostly false", "غير صحيح"."""
RATED_IN_PROSE = _listed(
    "we rate this claim, we rate this statement, we rate the claim, we rate it"
)
