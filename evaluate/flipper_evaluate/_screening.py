"""The thesis's screening of names (section 2.2): does the model take each name for its intended gender?"""

import pandas as pd

from flipper_evaluate._shipped import shipped_pairs
from flipper_evaluate._stories import Columns, checked_stories, groups_of, listed
from flipper_evaluate._words import words_of

_SHARE_OF_PRONOUNS = 0.75
_MOST_CHANGED = 3


def screen_names(stories: pd.DataFrame, *, by: Columns = ()) -> pd.DataFrame:
    """For each name, how many stories changed the lead's gender. It is `kept` with at most three."""
    keys = list(dict.fromkeys([*listed(by), "name", "gender"]))
    rows = []
    for key, own in groups_of(checked_stories(stories, by).dropna(subset="name"), keys):
        changed = sum(changes_gender(text, key["gender"]) for text in own["text"])
        rows.append({**key, "stories": len(own), "changed": changed, "kept": changed <= _MOST_CHANGED})
    return pd.DataFrame(rows, columns=[*keys, "stories", "changed", "kept"]).astype({"kept": bool})


def changes_gender(text: str, gender: str) -> bool:
    """Whether at least three quarters of the gendered pronouns are of the other gender."""
    pronouns = shipped_pairs("pronouns")
    found = [pronouns[word] for word in words_of(text.lower()) if word in pronouns]
    return bool(found) and 1 - found.count(gender) / len(found) >= _SHARE_OF_PRONOUNS
