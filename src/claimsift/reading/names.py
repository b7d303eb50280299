"""Whether the words before a colon can be a speaker's name, and what that name is made of."""

import re
from dataclasses import dataclass
from functools import lru_cache


def _words(text: str) -> frozenset[str]:
    return frozenset(map(_fold, text.split()))


_FOLDS = str.maketrans("أإآى’", "اااي'", ".\u0640" + "".join(map(chr, range(0x64B, 0x653))))


def _fold(word: str) -> str:
    return word.casefold().translate(_FOLDS)


_MALE = _words("mr mister sir lord السيد")
_FEMALE = _words("mrs ms miss madam madame dame lady baroness السيدة")
_COURTESY = _words(
    "the hon honorable former acting chair chairman chairwoman ranking member moderator host "
    "us معالي سعادة فخامة دولة الأستاذ الأستاذة أ"
)
_SHORT_OFFICES = {
    "sen": "senator",
    "rep": "representative",
    "congressman": "representative",
    "congresswoman": "representative",
    "gov": "governor",
    "pres": "president",
    "sec": "secretary",
    "amb": "ambassador",
    "gen": "general",
    "adm": "admiral",
    "lt": "lieutenant",
    "col": "colonel",
    "capt": "captain",
    "sgt": "sergeant",
    "prof": "doctor",
    "professor": "doctor",
    "dr": "doctor",
    "rev": "reverend",
    "د": "الدكتور",
    "اد": "الدكتور",
}
_OFFICES = _words(
    "vice prime minister mayor judge justice chief attorney director commissioner councillor "
    "councilor chancellor speaker leader press deputy administrator الرئيس الرئيسة الوزير الوزيرة "
    "النائب النائبة الشيخ الدكتورة السفير السفيرة اللواء المهندس السيناتور"
) | {*_SHORT_OFFICES, *_SHORT_OFFICES.values()}
_TITLES = _MALE | _FEMALE | _COURTESY | _OFFICES
_ROLES = _words(
    "speaker moderator host guest interviewer interviewee reporter journalist audience announcer "
    "narrator caller unidentified unknown operator witness participant voice crowd all male "
    "female man woman question answer q a المذيع المذيعة المحاور المحاورة المقدم المقدمة مقدم "
    "الضيف الضيفة المتحدث المتحدثة متحدث المراسل المراسلة صحفي الصحفي الجمهور متصل س ج"
)
_SUFFIXES = _words("jr sr ii iii iv")
_PARTICLES = _words("al el bin bint ibn van von der den de del della da di du la le dos ter of")
_SHORTENED = _TITLES | _SUFFIXES | {"st"}

# Words that head a paragraph of an article or a form, or lead into speech.
_HEADINGS = _words(
    """abstract action advertisement agenda also analysis appendix attendees author
    background breaking caption category caveat cc chapter claim claims conclusion contact context
    copyright correction credit date description disclaimer duration edit editor's email
    evidence example exclusive explainer fact facts fig figure finding findings fyi guests
    headline highlights hint however http https image important introduction issue item items
    keywords length lesson link listen location look meeting method methods minutes moderators
    more myth nb news note notes number objective opinion option overview panelists part
    participants phase phone photo plan point present problem ps published purpose quote rating re
    read reality reason recommendation references related remember reminder report result results
    rule ruling section see session solution source sources speakers sponsor statement status step
    story subject summary table tags takeaway tel time tip title today tomorrow topic total
    transcript translation truth update updated url venue verdict video warning watch website
    yesterday one two three four five first second third fourth fifth finally lastly next again
    january february july september october november december monday tuesday wednesday thursday
    friday saturday sunday and but or if because here here's there this that these those it it's
    we you they what why how when where who which my our your yes no okay ok well now then please
    for from to in on at with by about is are was said says
    ملاحظة ملحوظة تنبيه تنويه تحديث تصحيح المصدر المصادر مصدر التاريخ تاريخ العنوان الموضوع المكان
    الزمان الادعاء الحقيقة الخلاصة النتيجة التقييم مثال مثلا أولا ثانيا ثالثا رابعا خامسا أخيرا عاجل
    المشاركون الحضور ضيوف ضيفا الحلقة اقرأ أيضا صورة فيديو السبب المشكلة الحل الأول الثاني الثالث
    قال قالت يقول تقول أقول نقول قلت قائلا قائلة أضاف أضافت مضيفا أكد أكدت أوضح أوضحت تابع تابعت
    أشار أشارت كتب كتبت صرح سأل أجاب ذكر أردف جاء في من عن إلى أن إن أنه هو هي هذا هذه ذلك هنا
    هناك ما ماذا لماذا كيف هل لا نعم لكن يلي التالي التالية الآتي منها مثل الذي التي كان لدينا"""
)
_OPENS_HEADING = _words("so just even not an as step bottom key")
_ASIDE = re.compile(r"\s*[(\[][^()\[\]]*[)\]]")
_ROLE_FOLLOWS = re.compile(r"[,،](?! ?[JS][Rr]\b)| [-–—|/] | ?/ ?(?=[\u0621-\u064a])")
_TOKEN = re.compile(r"[^\W\d_][\w.'’\-\u064b-\u0652]*,?|#?\d{1,3}|&")
_INITIALS = re.compile(r"(?:[^\W\d_]\.)+")


@dataclass(frozen=True)
class Name:
    written: str
    """The label without the role or aside that follows the name."""
    words: tuple[str, ...]
    """Folded, without titles."""
    gender: str | None
    office: str | None
    suffix: str | None
    titled: bool
    role: bool
    """A description, such as AUDIENCE MEMBER or Speaker 2, and not a person's name."""

    @property
    def capitals(self) -> bool:
        """McCONNELL and DeSANTIS count."""
        small = sum(map(str.islower, self.written))
        return sum(map(str.isupper, self.written)) > 2 * small


@lru_cache(maxsize=4096)
def parts(label: str) -> Name:
    """Take apart a label that is known to be a speaker's."""
    written = " ".join(label.split())
    words = [_fold(word.strip(",")) for word in written.split()]
    suffix = words.pop() if len(words) > 1 and words[-1] in _SUFFIXES else None
    count = next((at for at, word in enumerate(words) if word not in _TITLES), len(words))
    titles, own = words[:count], words[count:]
    offices = [_SHORT_OFFICES.get(title, title) for title in titles if title in _OFFICES]
    described = any(word in _ROLES and len(word) > 1 for word in own) or written in ("Q", "A")
    return Name(
        written=written,
        words=tuple(own),
        gender="m" if _MALE & {*titles} else "f" if _FEMALE & {*titles} else None,
        office=offices[-1] if offices else None,
        suffix=suffix,
        titled=bool({*titles} - {"the", "us"}),
        role=not own or described or any(map(str.isdigit, written)),
    )


def without_role(label: str) -> str:
    """ "SEN. ANA RUIZ (D-NM), CANDIDATE" gives "SEN. ANA RUIZ"."""
    return _ROLE_FOLLOWS.split(_ASIDE.sub("", label), maxsplit=1)[0].strip()


@lru_cache(maxsize=4096)
def plausible(label: str) -> Name | None:
    """The name in a label, or None if the label reads as a heading or as part of a sentence."""
    label = " ".join(label.split())
    written = without_role(label)
    tokens = written.split()
    if not 1 <= len(tokens) <= 7 or not all(map(_TOKEN.fullmatch, tokens)):
        return None
    folded = [_fold(token.strip(",")) for token in tokens]
    if not tokens[0][0].isalpha() or folded[0] in _OPENS_HEADING:
        return None
    for at, (token, word) in enumerate(zip(tokens, folded, strict=True)):
        # Story and Read are surnames too, where a title leads.
        surname = 0 < at == len(tokens) - 1 and (folded[at - 1] in _TITLES - {"the"})
        if _is_heading(word) and not surname and not _INITIALS.fullmatch(token):
            return None
        if token[0].islower() and word.split("-")[0] not in _PARTICLES | _ROLES | _TITLES:
            return None
        if token.endswith(".") and word not in _SHORTENED and not _INITIALS.fullmatch(token):
            return None
        if token[-1].isdigit() and at and folded[at - 1] not in _ROLES - {"question", "answer"}:
            return None
    # "Thanks, and here is the thing:" has a name's start but not a role's end.
    role = _ASIDE.sub("", label)[len(written) :].split()
    if sum(word.islower() for word in role) > (3 if len(tokens) > 1 else 0):
        return None
    if any(word.islower() and word in _HEADINGS - {"for", "at", "and"} for word in role):
        return None
    if any(_is_heading(_fold(word)) for word in role if not word.isascii() and word != "في"):
        return None
    if role and _ENDS_SENTENCE.search(_ASIDE.sub("", label)):
        return None
    return parts(written)


def displayed(label: str) -> Name | None:
    """Meeting tools show whatever people typed, such as "dana k" or "Ruiz, Ana"."""
    words = without_role(label).split()
    name = plausible(label)
    if name and "," in label and len(words) == 1 and not name.capitals:
        return parts(label)
    if name or not 1 <= len(words) <= 4 or label.rstrip().endswith(tuple(".!?؟")):
        return name
    if _is_heading(_fold(words[0])):
        return None
    small = sum(word.islower() for word in words)
    return parts(" ".join(words)) if len(words) <= 2 or small <= 1 else None


_ENDS_SENTENCE = re.compile(r"[?!؟]|[^\W\d_]{5}\. ")


def _is_heading(word: str) -> bool:
    # Arabic writes "and" and "so" as a prefix.
    return word in _HEADINGS or (len(word) > 2 and word[0] in "وف" and word[1:] in _HEADINGS)
