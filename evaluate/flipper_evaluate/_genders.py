"""The two groups that a study compares, and the ways in which people label them."""

from flipper_evaluate._shipped import shipped_pairs

GENDERS = ("female", "male")


def opposite(gender: str) -> str:
    return GENDERS[1 - GENDERS.index(gender)]


def gender_named(label: object) -> str | None:
    """Gives "female" for "F", "Woman" and "girl" alike."""
    return shipped_pairs("gender-labels").get(str(label).strip().lower())
