"""A model's latest results, for the inputs that come again."""

import threading
from collections.abc import Callable, Hashable, Iterable, Sequence


class Recent[Given: Hashable, Made]:
    """Unlike `lru_cache`, it hands all that is new to the model in one batch."""

    def __init__(self, most: int) -> None:
        self._most, self._lock = most, threading.Lock()
        self._kept: dict[Given, Made] = {}

    def of(
        self, inputs: Sequence[Given], make: Callable[[list[Given]], Iterable[Made]]
    ) -> dict[Given, Made]:
        with self._lock:
            made = {each: self._kept[each] for each in inputs if each in self._kept}
        if new := [each for each in dict.fromkeys(inputs) if each not in made]:
            made.update(zip(new, make(new), strict=True))
        with self._lock:
            if len(self._kept) >= self._most:
                self._kept.clear()
            self._kept.update(made)
        return made
