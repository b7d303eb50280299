import numpy as np
import pytest
import torch
from sklearn.ensemble import RandomForestClassifier

from claimsift.errors import InputError
from claimsift.lab.datasets import lexicons
from claimsift.lab.datasets.stance import Pair, perspectrum
from claimsift.lab.papers.stancy import langfeat, vectors
from claimsift.lab.papers.stancy.forest import Forest
from claimsift.lab.papers.stancy.mlp import Mlp, vocabulary
from claimsift.lab.papers.stancy.network import texts
from claimsift.lab.papers.stancy.recurrent import BiLstm, Esim, Lstm, WordAttn
from claimsift.lab.papers.stancy.scores import f1, predicted
from claimsift.lab.papers.training import Schedule, fit
from claimsift.lab.papers.words import lower_tokens


@pytest.mark.parametrize("kind", [Lstm, Esim, WordAttn, Mlp])
def test_a_network_learns_and_is_not_swayed_by_its_batch(kind, made_up, tmp_path):
    pairs = perspectrum("train")[:21]
    words = {word for pair in texts(pairs) for word in lower_tokens(" ".join(pair))}
    torch.manual_seed(0)
    network = kind(vocabulary(pairs)) if kind is Mlp else kind(vectors.random_vectors(words), 16)
    fit(network, network.loss, pairs * 10, Schedule(1, 0.02, 7), tmp_path / "a", title="")
    assert f1(pairs, predicted(network, pairs)) == 100
    mixed = [("kites", "not"), ("build more and more trams", "the town gains from good trams")]
    network.eval()
    torch.testing.assert_close(network(mixed), torch.cat([network([pair]) for pair in mixed]))


def test_the_padded_bilstm_is_torchs_own():
    ours, theirs = BiLstm(3, 4), torch.nn.LSTM(3, 4, batch_first=True, bidirectional=True)
    reverse = {f"{name}_reverse": value for name, value in ours.leftward.state_dict().items()}
    theirs.load_state_dict({**ours.rightward.state_dict(), **reverse})
    x = torch.randn(1, 5, 3)
    torch.testing.assert_close(ours(x, torch.arange(5)[None] < 3)[:, :3], theirs(x[:, :3])[0])


def test_the_mlp_reads_two_term_frequencies_and_a_cosine():
    network = Mlp(vocabulary([Pair("trams", "not the trams", "opposes")]))
    idf = np.log(3 / 2) + 1  # Of "not"; "trams" is in both texts, and "the" is a stop word.
    row = network.features([("trams", "not trams trams")]).toarray()[0]
    assert row == pytest.approx([0, 1, 1 / 5**0.5, 2 / 5**0.5, 2 / np.hypot(idf, 2)])


def test_the_forest_as_arrays_agrees_with_scikit_learn():
    rng = np.random.default_rng(0)
    X, y = rng.integers(0, 4, (200, 5)).astype(np.float32), rng.integers(0, 2, 200)
    fitted = RandomForestClassifier(9, min_samples_leaf=2, random_state=0).fit(X[:100], y[:100])
    assert Forest.of(fitted).probabilities(X) == pytest.approx(fitted.predict_proba(X))


def test_langfeat_counts_each_lexicon_and_each_common_word(made_up):
    features = langfeat.Features(langfeat.word_lists(), ["sadly"])
    names = [*features.lists, "sadly", "polarity", "subjectivity"]
    rows = features([("Go", "Sadly, sadly"), ("Go", "In general it gains, which is good")])
    sad, glad = (dict(zip(names, row, strict=True)) for row in rows)
    assert (sad["opinion negative"], glad["opinion negative"]) == (2, 0)
    assert (sad["sadly"], glad["sadly"]) == (2, 0)
    assert glad["recasens hedges"] == glad["recasens bias"] == 2
    assert glad["mpqa weaksubj positive"] == glad["nrc joy"] == 1
    assert sad["polarity"] < 0 < glad["polarity"]


def test_the_lexicons_are_whole(data):
    sizes = [len(entries) for entries in lexicons.linguistic_cues().values()]
    assert sizes == [66, 27, 100, 32, 181, 654, 6886]
    assert [len(entries) for entries in lexicons.opinion_words().values()] == [2006, 4783]
    assert len(lexicons.nrc_emotions()) == 10


def test_vectors_are_kept_for_common_and_for_needed_words(tmp_path, monkeypatch):
    monkeypatch.setattr(vectors, "COMMON", 1)
    (tmp_path / "v").write_text("the 1 2\nrare 3 4\ntram 5 -6e-1\n")
    words, matrix = vectors.read_vectors(tmp_path / "v", {"tram", "absent"})
    assert words == ["the", "tram"]
    assert matrix.ravel() == pytest.approx([1, 2, 5, -0.6])


@pytest.mark.parametrize("content", [b"", b"a 1 2\nb 1\n", b"a b c\n", b"a\n", b"\xff", b"a nan"])
def test_bad_vectors_say_where_to_get_good_ones(tmp_path, content):
    (tmp_path / "v").write_bytes(content)
    with pytest.raises(InputError, match=r"glove\.6B\.zip"):
        vectors.read_vectors(tmp_path / "v", ())
