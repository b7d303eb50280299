"""Addresses that a page gives the desk. They are only ever fetched under guard."""

from dataclasses import asdict

from claimsift.desk.updating import refuse_to_fetch
from claimsift.desk.watch import Watch
from claimsift.errors import InputError
from claimsift.fetching import checked_address, fetched, is_address
from claimsift.messages import Message
from claimsift.reading import ReadOptions, as_sent
from claimsift.reading.statistics import Given
from claimsift.records.evidence import Addition
from claimsift.records.following import Speech


def allowed(text: str, allow_fetch: bool) -> str:
    """Never a folder, a file or the name of a service."""
    if not allow_fetch:
        refuse_to_fetch()
    if not is_address(text):
        raise InputError(Message("not_an_address"))
    return checked_address(text)


def add_source(
    watch: Watch, address: str, options: ReadOptions, day: str | None, given: Given
) -> Addition:
    addition = watch.library.add_address(address, options, day, given, guarded=True)
    if addition.status == "failed":
        raise InputError(addition.problems[0])
    return addition


def add_transcript(
    watch: Watch, address: str, options: ReadOptions, day: str | None, given: Given
) -> int:
    with fetched(address, guarded=True) as copy:
        speech = Speech(
            path=copy.path,
            temporary=True,
            address=address,
            url=address,
            name=address,
            title=given.title,
            date=day,
            place=given.place,
            feed=address,
            options=asdict(as_sent(options, copy)),
        )
        return watch.receiver(speech, even_if_deleted=True)
