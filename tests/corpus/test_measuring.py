import re

from click.testing import CliRunner

from flipper_evaluate._scale import formats, scale


def test_the_benchmarks_run(tmp_path):
    story = tmp_path / "story.txt"
    story.write_text("He lost his umbrella somewhere on the way. She found it.\n\n" * 50)
    output = CliRunner().invoke(formats, [str(story), "--megabytes", "0.005", "--runs", "1"]).output
    assert len(re.findall(r"\d\.\d\d times plain text", output)) == 6
    output = CliRunner().invoke(scale, [str(story), "--megabytes", "0.005"]).output
    assert re.search(r"2 jobs: \d\.\d\d times as fast.*a terabyte: \d+ core hours", output, re.DOTALL)
