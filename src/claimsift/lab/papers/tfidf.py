"""A fitted TF-IDF vectoriser as a JSON file."""

from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

from claimsift.lab.papers.folders import read_json, write_json


def save_tfidf(folder: Path, tfidf: TfidfVectorizer) -> None:
    terms = tfidf.get_feature_names_out().tolist()
    write_json(folder / "idf.json", dict(zip(terms, tfidf.idf_.tolist(), strict=True)))


def restore_tfidf(folder: Path, tfidf: TfidfVectorizer) -> None:
    idf = read_json(folder / "idf.json")
    tfidf.set_params(vocabulary=list(idf))
    tfidf.idf_ = np.array(list(idf.values()))
