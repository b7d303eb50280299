import subprocess
import sys

from claimsift import Library


def test_the_command_takes_columns_and_an_encoding(tmp_path):
    path, file = tmp_path / "checks.csv", tmp_path / "desk.db"
    path.write_text("Тезис;Оценка\nThe tram carries 30,000 a day.;Ложь\n", "cp1251")
    options = ["--claim-column", "Тезис", "--rating-column", "Оценка", "--encoding", "cp1251"]
    program = [sys.executable, "-c", "from claimsift.cli import main; main()"]
    subprocess.run([*program, "library", "add", path, "--library", file, *options], check=True)
    with Library(file) as library:
        (check,) = library.search("tram")
    assert (check.claim, check.rating) == ("The tram carries 30,000 a day.", "Ложь")
