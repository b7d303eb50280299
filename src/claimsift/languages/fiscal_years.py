"""When a government's year begins, and which one a single year names."""

_APRIL = 4
_BY_FIRST_MONTH = {
    1: "AT BE BR CH CN DE DK ES FI FR GR ID IE IT JO KR MA MX NG NL NO PL PT RU SA SE TN TR",
    _APRIL: "BW CA GB HK IN JM JP KW NA SG ZA",
    7: "AU BD EG KE NZ PK TZ UG",
    10: "TH TT US",
}
_FIRST_MONTHS = {code: month for month, codes in _BY_FIRST_MONTH.items() for code in codes.split()}
_NAMED_BY_ITS_END = {"IN"}


def first_month(place: str) -> int | None:
    """Return the month, from 1, for a country's code."""
    return _FIRST_MONTHS.get(place)


def first_year(named: int, place: str) -> int:
    """Return the year in which "fiscal 2023" begins: 2022 in America, and 2023 in Japan."""
    month = first_month(place)
    return named - (month is None or month > _APRIL or place in _NAMED_BY_ITS_END)
