"""What genderize.io says of one name, before any threshold is applied."""

from typing import NamedTuple


class Answer(NamedTuple):
    gender: str | None
    probability: float
    samples: int

    def as_json(self) -> dict[str, object]:
        return {"gender": self.gender, "probability": self.probability, "count": self.samples}


def answer_from(value: object) -> Answer | None:
    """Read the service's JSON for one name, or give None if it is something else."""
    match value:
        case {"gender": None}:
            return Answer(None, 0, 0)
        case {
            "gender": "female" | "male" as gender,
            "probability": int() | float() as probability,
            "count": int() as count,
        } if 0 <= probability <= 1 and count >= 0:
            return Answer(gender, probability, count)
    return None
