"""This runs after all other browser tests, in their process."""

from pathlib import Path

import pytest

from tests.desk.browser import controls


def test_every_button_and_form_is_used_by_some_test(browser, request):
    collected = {item.path for item in request.session.items}
    if request.config.option.keyword or set(Path(__file__).parent.glob("test_*.py")) - collected:
        pytest.skip("needs all the browser tests in one run")
    assert len(controls.in_source()) > 50
    assert not controls.unused(), "No test uses:\n" + "\n".join(controls.unused())
