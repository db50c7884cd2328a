"""`df.bio.flipper.flip()`, registered once both pandas and flipper are imported, in either order."""

import sys
from types import ModuleType
from typing import TYPE_CHECKING, Any

from flipper._errors import FlipperError
from flipper._flipper import Flipper

if TYPE_CHECKING:
    from importlib.machinery import ModuleSpec


class _Accessor:
    def __init__(self, series: Any) -> None:
        self._series = series

    def flip(self, flipper: Flipper | None = None, /, **options: Any) -> Any:
        """Flip each text as a document of its own. Give a Flipper, or the options for one.

        The index, the name, the dtype and whatever is missing or is not text are kept.
        """
        if flipper is not None and (options or not isinstance(flipper, Flipper)):
            raise FlipperError("give either a Flipper or its options by name, such as to='neutral'")
        flipper, series = flipper or Flipper(**options), self._series
        if series.dtype.name != "category":
            return _flipped(flipper, series)
        # Two categories may become one: Mrs. Lee and Miss Lee.
        old = series.cat.categories
        new = _flipped(flipper, old.to_series())
        kind = type(series.dtype)(new.unique(), ordered=series.cat.ordered)
        return series.astype(object).map(dict(zip(old, new, strict=True))).astype(kind)


def _flipped(flipper: Flipper, series: Any) -> Any:
    values = series.tolist()
    places = [i for i, value in enumerate(values) if isinstance(value, str)]
    result = series.copy()
    if places:
        result.iloc[places] = list(flipper.flip_many(values[i] for i in places))
    elif series.notna().any():
        raise FlipperError(f"the series holds {series.dtype} and no text; pick a column of strings")
    return result


def register() -> None:
    """Importing pandas takes many times as long as importing flipper, so this waits for whoever wants it."""
    if pandas := sys.modules.get("pandas"):
        _add_accessor(pandas)
    else:
        sys.meta_path.insert(0, _PandasFinder())


def _add_accessor(pandas: ModuleType) -> None:
    # Another project's test may have put a stand-in in the place of pandas.
    if hasattr(pandas, "api") and not hasattr(pandas.Series, "flipper"):
        pandas.api.extensions.register_series_accessor("flipper")(_Accessor)


class _PandasFinder:
    """Finds nothing itself. It lets the other finders find pandas, and sees its loader finish."""

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> "ModuleSpec | None":
        if name != "pandas":
            return None
        later = sys.meta_path[sys.meta_path.index(self) + 1 :]
        specs = (finder.find_spec(name, path, target) for finder in later if hasattr(finder, "find_spec"))
        spec = next(filter(None, specs), None)
        if spec and spec.loader:
            spec.loader = _PandasLoader(spec.loader)  # type: ignore[assignment]
        return spec


class _PandasLoader:
    def __init__(self, loader: Any) -> None:
        self._loader = loader

    def __getattr__(self, name: str) -> Any:
        return getattr(self._loader, name)

    def exec_module(self, module: Any) -> None:
        module.__loader__ = module.__spec__.loader = self._loader
        self._loader.exec_module(module)
        _add_accessor(module)
