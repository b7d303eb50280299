"""A desk's own labels: a table, a CLEF file, or what the desk exports."""

import logging
from collections import Counter
from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple

from claimsift.arguments import checked_text
from claimsift.errors import InputError
from claimsift.languages import DOCUMENTS
from claimsift.reading import clef, files, kinds, tables
from claimsift.reading.rows import first_of
from claimsift.reading.tables import Row

FEWEST_ROWS, FEWEST_OF_A_LABEL, MOST_ROWS = 20, 5, 100_000
WORTH_CHECKING, NOT_WORTH_CHECKING = "1", "0"

log = logging.getLogger(__name__)


class Labelled(NamedTuple):
    texts: tuple[str, ...]
    """A sentence, or a claim and a perspective."""
    label: str


class Form(NamedTuple):
    text_columns: tuple[tuple[str, ...], ...]
    """For each text, the names that its column may have."""
    label_columns: tuple[str, ...]
    spellings: Mapping[str, str]
    """For each label, the words that mean it, with commas between."""


FORMS = {
    "worthiness": Form(
        (DOCUMENTS.text_columns,),
        ("label", "class label", "check-worthy", "checkworthy", "worthiness", "status"),
        {
            WORTH_CHECKING: "1, 1.0, yes, y, true, check, to check, done, نعم",
            NOT_WORTH_CHECKING: "0, 0.0, no, n, false, dismissed, لا",
        },
    ),
    "stance": Form(
        (("claim",), ("perspective", "passage", "evidence")),
        ("stance", "label"),
        {
            "supports": "supports, support, for, agree, agrees",
            "opposes": "opposes, oppose, against, disagree, disagrees, refutes, undermines",
            "neutral": "neutral, unrelated, other, not enough info",
        },
    ),
}


def read_labels(task: str, source: str) -> list[Labelled]:
    """Each text once. Rows with no label are left out, and a wrong one stops the run."""
    form, name = FORMS[task], files.name_of(source)
    meaning = {word: label for label, words in form.spellings.items() for word in words.split(", ")}
    labels: dict[tuple[str, ...], set[str]] = {}
    unlabelled = 0
    for row in _rows(task, files.load(source), name):
        place = f"{name}, line {row.line}"
        if row.problem:
            raise InputError(f"{place}: {row.problem}. Correct or remove the line.")
        *texts, written = map(_cell_of(row), (*form.text_columns, form.label_columns))
        # In the desk's spreadsheet a promoted sentence need not have a status.
        if not written and row.cells.get("promoted", "").lower() == "true":
            written = WORTH_CHECKING
        if not written:
            unlabelled += 1
        elif label := meaning.get(tables.column_key(written.replace("_", " "))):
            checked = tuple(checked_text(text, f"{place}: a text") for text in texts)
            labels.setdefault(checked, set()).add(label)
        else:
            raise InputError(
                f"{place}: '{written[:40]}' is not a label. Use {' or '.join(form.spellings)}."
            )
    rows = [Labelled(texts, min(given)) for texts, given in labels.items() if len(given) == 1]
    for count, cause in ((unlabelled, "no label"), (len(labels) - len(rows), "labels that differ")):
        if count:
            log.warning("%s: rows with %s were left out (%s).", name, cause, f"{count:,}")
    _check_amounts(Counter(row.label for row in rows), form.spellings, name)
    return rows


def _cell_of(row: Row) -> Callable[[tuple[str, ...]], str]:
    return lambda names: row.cells.get(first_of(names, row.cells) or "", "")


def _rows(task: str, content: bytes, name: str) -> list[Row]:
    if task == "worthiness" and kinds.of_content(content, name) is kinds.Kind.TEXT:
        text = files.decode(content, name)
        if clef.recognises(text):
            sentences = (paragraph.text for paragraph in clef.read(text, name).paragraphs)
            return [
                Row(line, {"text": sentence, "label": label})
                for (line, label), sentence in zip(clef.labels(text), sentences, strict=True)
            ]
    columns = (*FORMS[task].text_columns, FORMS[task].label_columns)
    return tables.find_rows(
        content,
        name,
        lambda header: all(first_of(names, header) for names in columns),
        f"no header with {' and '.join(repr(names[0]) for names in columns)}",
        "Name the columns so in a row above the data.",
    )


def _check_amounts(counts: Counter[str], labels: Collection[str], name: str) -> None:
    found = ", ".join(f"{counts[label]:,} labelled {label}" for label in labels)
    if len(counts) == 1:
        raise InputError(f"{name}: every row has the same label ({found}). Add rows with another.")
    if counts.total() < FEWEST_ROWS or counts.most_common(2)[1][1] < FEWEST_OF_A_LABEL:
        raise InputError(
            f"{name}: too few different rows to learn from ({found}). It takes {FEWEST_ROWS}, with "
            f"{FEWEST_OF_A_LABEL} each of two labels, and a few hundred work better."
        )
    if counts.total() > MOST_ROWS:
        raise InputError(
            f"{name}: it has {counts.total():,} rows and the limit is {MOST_ROWS:,}. Give a sample."
        )
