import subprocess
import sys

import pandas as pd
import pytest

from flipper import Flipper, FlipperError


@pytest.mark.parametrize(
    "dtype", [object, "str", "string", "string[pyarrow]", "large_string[pyarrow]", "category"]
)
def test_index_name_dtype_and_missing_values_are_kept(dtype):
    def series(*values):
        return pd.Series([*values, None, ""], index=["b", "a", "a", "c"], dtype=dtype, name="bio")

    source = series("He ran.", "Ask her.")
    pd.testing.assert_series_equal(source.flipper.flip(), series("She ran.", "Ask him."))
    pd.testing.assert_series_equal(source, series("He ran.", "Ask her."))
    pd.testing.assert_series_equal(source[:0].flipper.flip(), source[:0], check_categorical=False)


def test_what_is_not_text_stays_as_it_is():
    assert pd.Series([pd.NA, 1, None, "he"], dtype=object).flipper.flip().tolist() == [pd.NA, 1, None, "she"]
    with pytest.raises(FlipperError, match="no text"):
        pd.Series([1]).flipper.flip()


def test_categories_keep_their_order_and_may_merge():
    names = ["Sir Lee", "Mrs. Lee", "Miss Lee"]
    flipped = pd.Series(pd.Categorical(names[1:], names, ordered=True)).flipper.flip()
    assert (flipped.tolist(), flipped.cat.categories[1:].tolist()) == (["Mr. Lee"] * 2, ["Mr. Lee"])
    assert flipped.cat.ordered


def test_it_takes_a_flipper_or_its_options():
    series = pd.Series(["He runs."])
    assert (
        series.flipper.flip(to="neutral")[0] == series.flipper.flip(Flipper(to="neutral"))[0] == "They run."
    )
    with pytest.raises(FlipperError):
        series.flipper.flip("neutral")


@pytest.mark.parametrize(
    "imports",
    [
        "import pandas, flipper",
        (
            "import flipper, importlib.util; importlib.util.find_spec('pandas')"
            "; assert 'pandas' not in sys.modules"
        ),
    ],
)
def test_the_order_of_the_imports_does_not_matter(imports):
    code = f"import sys; {imports}; import pandas; print(pandas.Series(['he']).flipper.flip()[0])"
    assert subprocess.check_output([sys.executable, "-W", "error", "-c", code], text=True) == "she\n"
