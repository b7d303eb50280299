"""An entity recogniser for Arabic that needs no Arabic labels.

A multilingual encoder learns to copy the English recogniser on English text. Its word embeddings
stay frozen, so what it learns carries over to the other languages that it was pretrained on.
"""

from collections.abc import Sequence
from pathlib import Path

import torch
from tokenizers import Encoding
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModelForTokenClassification

from claimsift.lab.devices import mixed_precision
from claimsift.lab.metrics import class_scores
from claimsift.lab.papers.distortion.entities import Recogniser
from claimsift.lab.papers.distortion.transformer import Span, overlaps
from claimsift.lab.papers.pretrained import pretrained
from claimsift.lab.papers.training import Schedule, fit

SCHEDULE = Schedule(2, 1e-4, 32, warm_up=0.1, weight_decay=0.01)
PADDING = -100


def taught(
    encoder: str, texts: Sequence[str], entities: Sequence[list[Span]], checkpoint: Path
) -> Recogniser:
    torch.manual_seed(SCHEDULE.seed)
    labels = {"id2label": {0: "O", 1: "ENTITY"}, "label2id": {"O": 0, "ENTITY": 1}}
    student = Recogniser(*pretrained(AutoModelForTokenClassification, encoder, **labels))
    student.model.get_input_embeddings().requires_grad_(False)
    # Arabic has no capitals, so the student must not come to rely on them.
    encodings = student.tokenizer.encode_batch(
        [text.lower() if number % 2 else text for number, text in enumerate(texts)]
    )
    examples = [
        (encoding, torch.tensor([int(overlaps(piece, spans)) for piece in encoding.offsets]))
        for encoding, spans in zip(encodings, entities, strict=True)
    ]

    def loss(batch: Sequence[tuple[Encoding, Tensor]]) -> Tensor:
        with mixed_precision():
            logits = student.logits([encoding for encoding, _ in batch])
        wanted = pad_sequence([inside for _, inside in batch], True, PADDING).to(logits.device)
        return functional.cross_entropy(logits.float().mT, wanted, ignore_index=PADDING)

    lengths = [len(encoding) for encoding in encodings]
    title = "the Arabic entity recogniser"
    fit(student.model, loss, examples, SCHEDULE, checkpoint, title=title, lengths=lengths)
    return student


def agreement(english: Sequence[list[Span]], translated: Sequence[list[Span]]) -> dict[str, float]:
    """How well "this sentence names something" agrees between originals and translations."""
    scores = class_scores([bool(s) for s in english], [bool(s) for s in translated], True)
    return {name: round(score, 3) for name, score in scores._asdict().items()}
