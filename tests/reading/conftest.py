import pytest

from claimsift.errors import InputError
from claimsift.reading import read_bytes, read_text


@pytest.fixture(scope="session")
def said():
    """The (speaker, sentence) pairs of a text or of a file's bytes."""

    def pairs(content, name="talk.txt"):
        read = read_text if isinstance(content, str) else read_bytes
        document = read(content, name)
        for sentence in document.sentences:
            assert document.text[sentence.offset :].startswith(sentence.text)
        return [(sentence.speaker, sentence.text) for sentence in document.sentences]

    return pairs


@pytest.fixture(scope="session")
def refusal():
    """The message with which a file is refused."""

    def message(content, name):
        with pytest.raises(InputError) as caught:
            read_bytes(content, name)
        assert str(caught.value).startswith(name)
        return str(caught.value)

    return message
