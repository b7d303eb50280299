"""English."""

import threading

import Stemmer

from claimsift.languages.rules import (
    Documents,
    Grammar,
    Names,
    Numbers,
    Rules,
    Times,
    Writing,
    meaning,
    valued,
    words,
)

_stemmers = threading.local()


def _stem(word: str) -> str:
    if not word.isascii():
        return word
    if not hasattr(_stemmers, "english"):  # A stemmer must not be shared between threads.
        _stemmers.english = Stemmer.Stemmer("english")
    return str(_stemmers.english.stemWord(word))


_WRITING = Writing(
    stops=".!?",
    question_marks="?",
    commas=",",
    semicolons=";",
    percent_signs="%",
    ignored_marks="\u0300-\u036f",
    variants=(("’", "'"), ("\u00ad", "")),
    variants_in_names=(("’", "'"), (".", "")),
    abbreviations=(r"\b(?i:amb|atty|cmdr|gov|govs|lt|pres|reps|sens|sgt|supt|approx|vs|hon|rt)",),
)

_GRAMMAR = Grammar(
    common=words(
        """a about after again all also am an and any are as at be because been before being but by
        can cannot could did do does doing for from had has have having he her here him his how i
        if in into is it its just let me my no nor not now of on or our out over s say said says
        she so some such than that the their them then there these they this those to too up very
        was we well were what when where which while who whom why will with would you your"""
    ),
    stemmers=(_stem,),
    negations=words("not no never none nobody nothing neither cannot"),
    connectives=("and|but|so|yet|however|in fact|meanwhile",),
    pointing_back=(
        r"(?:(?:in|by|since|last|this) \w+,? )?"
        "(?:it|its|they|their|he|his|she|her|that|this|these|those|both|neither|such|of those"
        "|the (?:figure|number|rate|total|same|latter|former)(?! of))",
    ),
    pronouns=words("he him his she her they them their it its that this those these"),
    somebody=words("he him his she her"),
    first_person=words("i me my we us our ours"),
    second_person=words("you your"),
    opens_phrase=words(
        """a an the this that these those his her its our their my your some any each every no
        about above across after against among as at before below between by despite during for
        from in into less like more of on over per since than through to under until with within
        without although and because but if nor or so though unless when where whether which while
        who yet am are be been can cannot could did do does had has have is may might must shall
        should was were will would not never aren't can't didn't doesn't don't hasn't haven't isn't
        wasn't won't he i it she there they we you"""
    ),
    opens_sentence=(
        "but|so|now|and|however|because|well|okay|meanwhile|i|we|they|he|she",
        r"(i|we|they|it|that|there)['’]\w+",
    ),
    cannot_end_sentence=(
        "an?|the|of|to|in|on|at|by|for|with|from|and|or|but|so|that|if|when|because|as|than|is|are",
        r"was|were|have|has|my|our|your|their|his|its|i|we|they|he|she|very|\w+['’](s|re|ll|ve|m)",
    ),
)

_NUMBERS = Numbers(
    cardinals=valued(
        """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
        fifteen sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty
        ninety""",
        [*range(20), *range(20, 100, 10)],
    ),
    scales=valued(
        "dozen hundred thousand lakh/lakhs million crore/crores billion trillion",
        [12, 100, 1e3, 1e5, 1e6, 1e7, 1e9, 1e12],
    ),
    short_scales=valued("k m/mn cr b/bn tn", [1e3, 1e6, 1e7, 1e9, 1e12]),
    fractions=valued(
        "half/½ third/thirds/⅓ quarter/quarters/¼ fifth/fifths tenth/tenths",
        [1 / 2, 1 / 3, 1 / 4, 1 / 5, 1 / 10],
    ),
    multiples=valued(
        """double/doubled/doubles/doubling/twice/twofold
        triple/tripled/triples/tripling/trebled/threefold
        quadrupled/quadruple/fourfold fivefold tenfold halved/halve/halving/in_half/by_half""",
        [2, 3, 4, 5, 10, 0.5],
    ),
    joining_numbers=("and",),
    articles=("a",),
    minus=words("minus negative"),
    out_of=words("in out_of in_every of_every out_of_every"),
    units=meaning(
        percent="percent per_cent pct pc",
        points="percentage_points percentage_point points point pp",
        times="times fold",
        dollar="dollars dollar usd",
        euro="euros euro eur",
        pound="pounds gbp",
        rupee="rupees rupee",
        naira="naira",
        cent="cents",
    ),
    currency_signs=meaning(
        dollar="$ usd", euro="€ eur", pound="£ gbp", rupee="₹ rs rs_. inr", naira="₦ n"
    ),
    hedges=meaning(
        about="about around roughly approximately some estimated circa ~ something_like or_so",
        nearly="nearly almost close_to just_under",
        over="""over above more_than higher_than at_least upwards_of in_excess_of exceeds exceeded
        exceeding topped tops passed surpassed or_more plus +""",
        under="""under below less_than fewer_than lower_than at_most up_to as_many_as as_much_as
        no_more_than or_less or_fewer""",
    ),
    ranging=words("to and or"),
)

_TIMES = Times(
    months=valued(
        """january/jan february/feb march april may june july august/aug september/sept
        october/oct november/nov december/dec""",
        range(1, 13),
    ),
)

_NAMES = Names(
    male_titles=words("mr mister sir lord"),
    female_titles=words("mrs ms miss madam madame dame lady baroness"),
    courtesy_titles=words(
        "the hon honorable former acting chair chairman chairwoman ranking member moderator host us"
    ),
    offices=words(
        """vice prime minister mayor judge justice chief attorney director commissioner councillor
        councilor chancellor speaker leader press deputy administrator"""
    ),
    short_offices=(
        *(("sen", "senator"), ("rep", "representative"), ("congressman", "representative")),
        *(("congresswoman", "representative"), ("gov", "governor"), ("pres", "president")),
        *(("sec", "secretary"), ("amb", "ambassador"), ("gen", "general"), ("adm", "admiral")),
        *(("lt", "lieutenant"), ("col", "colonel"), ("capt", "captain"), ("sgt", "sergeant")),
        *(("prof", "doctor"), ("professor", "doctor"), ("dr", "doctor"), ("rev", "reverend")),
    ),
    roles=words(
        """speaker moderator host guest interviewer interviewee reporter journalist audience
        announcer narrator caller unidentified unknown operator witness participant voice crowd all
        analyst male female man woman question answer q a"""
    ),
    audiences=words("ladies gentlemen excellencies delegates colleagues friends citizens"),
    suffixes=words("jr sr ii iii iv"),
    particles=words("al el bin bint ibn van von der den de del della da di du la le dos ter of"),
    places=(
        *meaning(
            US="america u_._s usa",
            GB="britain uk u_._k",
            TR="turkey",
            PS="palestine",
            AE="uae",
            MM="myanmar burma",
            HK="hong_kong",
        ),
        *(
            (name, f"US-{code}")
            for state in """AL:alabama AK:alaska AZ:arizona AR:arkansas CA:california CO:colorado
            CT:connecticut DE:delaware FL:florida HI:hawaii ID:idaho IL:illinois IN:indiana IA:iowa
            KS:kansas KY:kentucky LA:louisiana ME:maine MD:maryland MA:massachusetts MI:michigan
            MN:minnesota MS:mississippi MO:missouri MT:montana NE:nebraska NV:nevada
            NH:new_hampshire NJ:new_jersey NM:new_mexico NY:new_york NC:north_carolina
            ND:north_dakota OH:ohio OK:oklahoma OR:oregon PA:pennsylvania RI:rhode_island
            SC:south_carolina SD:south_dakota TN:tennessee TX:texas UT:utah VT:vermont VA:virginia
            WV:west_virginia WI:wisconsin WY:wyoming""".split()  # noqa: SIM905
            for code, name in [state.split(":")]
        ),
    ),
    not_places=words("chad jersey"),
    headings=words(
        """abstract action advertisement agenda also analysis appendix attendees author background
        breaking caption category caveat cc chapter claim claims conclusion contact context
        copyright correction credit date description disclaimer duration edit editor's email
        evidence example exclusive explainer fact facts fig figure finding findings fyi guests
        headline highlights hint however http https image important introduction issue item items
        keywords length lesson link listen location look meeting method methods minutes moderators
        more myth nb news note notes number objective opinion option overview panelists part
        participants phase phone photo plan point present problem ps published purpose quote rating
        re read reality reason recommendation references related remember reminder report result
        results rule ruling section see session solution source sources speakers sponsor statement
        status step story subject summary table tags takeaway tel time tip title today tomorrow
        topic total transcript translation truth update updated url venue verdict video warning
        watch website yesterday one two three four five first second third fourth fifth finally
        lastly next again january february july september october november december monday tuesday
        wednesday thursday friday saturday sunday and but or if because here here's there this that
        these those it it's we you they what why how when where who which my our your yes no okay
        ok well now then please for from to in on at with by about is are was said says
        addresses dates annex chart exhibit gdp gnp gva cpi wpi fdi vat gst inflation
        unemployment exports imports"""
    ),
    within_titles=words("right rt pro tempore assistant temporary"),
    opens_heading=words("box so just even not an as step bottom key"),
    within_roles=words("for at and"),
)

_DOCUMENTS = Documents(
    events=(
        r"applau\w+|laugh\w*|chuckl\w+|cheer(?:s|ing)?|boo(?:s|ing)?|cross[- ]?talk|inaudible",
        "unintelligible|indiscernible|indistinct|music|silence|blank_audio|pause|cough(?:s|ing)?",
        "sighs?|clears throat|chant(?:s|ing)|singing|noise|bell|gavel|commercial break",
        "off-mi[kc]e?|ph|sic|phonetic|foreign language|interruption",
        "video ?(?:clip|tape)|audio (?:clip|gap)",
        "(?:on|off)[- ]camera|voice[- ]?over|through (?:an )?(?:translator|interpreter)",
        "operator instructions",
    ),
    beside_events=("and|loud|audience|crowd|background|begin|end|rings?|plays|playing|of|moment",),
    lists_of_people=(
        "participants?|moderators?|speakers|attendees|panelists|guests|present|witnesses",
    ),
    outages=(
        "(?:down for|under(?:going)?|scheduled|planned) maintenance|maintenance mode",
        "(?:temporarily|currently) (?:unavailable|offline|down)|service unavailable",
        "back (?:soon|shortly|online)|(?:try again|check back)\\W*(?:$|later|soon|in )",
    ),
    about_the_file=("transcri|copyright|all rights reserved|©",),
    page=("page",),
    page_of=("of", "/"),
    text_columns=(
        *("text", "sentence", "statement", "claim", "utterance", "transcript", "speech", "quote"),
        *("tweet text", "tweet", "content", "dialogue"),
    ),
    speaker_columns=("speaker", "speaker name", "name", "person", "who"),
    start_columns=("start", "start time", "begin", "timestamp", "time", "timecode", "in"),
    end_columns=("end", "end time", "stop", "out"),
    context_columns=("context",),
    date_columns=("date", "claim date"),
)

RULES = Rules(
    writing=_WRITING,
    grammar=_GRAMMAR,
    numbers=_NUMBERS,
    times=_TIMES,
    names=_NAMES,
    documents=_DOCUMENTS,
)
