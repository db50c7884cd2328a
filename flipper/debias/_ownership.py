"""Whether a pronoun is clearly a real person's.

The engine's resolver proposes. Its mistakes would misgender the user's own people, so where somebody else
has the same gender a real person gets a pronoun only by grammar, as the latest subject, or as the topic.
"""

import re

from flipper import Edit

# The start of a clause, and then perhaps a description: "when the physicist Sir ".
_BEFORE_A_SUBJECT = re.compile(
    r"""(?:^|[.!?:;,\n"“(*—]|\b(?i:but|when|while|after|before|because|that|if|although|even)
          |\b[a-z]\w*,?\ and)
        \s*(?i:the\ (?:[a-z-]+\ ){1,3})?(?!(?:Like|Unlike|As|To|With|For|Of|From|By|In|\w+ed|\w+ing)\ )
        (?:[A-Z]\w*\.?\ )*\Z""",
    re.VERBOSE,
)
# "Newton's laws" and "Newton and Einstein" are subjects, but he is not.
_PART_OF_A_SUBJECT = re.compile(r"['’]s\b|,? and [A-Z]|, [A-Z]\w+(?: [A-Z]\w+)?(?:,| and )")
_COMPARISON = re.compile(r"\b(?:as|than|like) (?:[A-Z]\w*\.? )*\Z", re.IGNORECASE)

# What may stand between a name and a pronoun. "Newton and his", "praised Newton for his":
_OWNING = re.compile(r" and |(?:, [^,.]*,)? for ")
_RELATIVE_CLAUSE = re.compile(r",? (?:(?:a|the) (?:\w+ ){1,3})?who(?:se)? \w[^,.;:!?]*")
# "As Newton wrote in his":
_OWN_CLAUSE = re.compile(r" (?:once )?(?:was|had|did|would|said|wrote|put|\w+ed) [^,.;:!?]*")
# What these verbs act on is somebody else's: "Newton inspired his work".
_INFLUENCE = re.compile(r" (?:is|was|became|remains|inspire[ds]|influence[ds]|change[ds]|shape[ds]) ")


class Floor:
    """Who was spoken of last, among the people of one gender."""

    def __init__(self) -> None:
        self.has_rival = False
        """Whether anybody who is not a real person has come up."""
        self._is_subject = self._is_compared = self._is_topic = False

    @property
    def is_held(self) -> bool:
        return self._is_subject or self._is_topic or not self.has_rival

    def name(self, before: str, after: str, *, is_topic: bool) -> None:
        """A real person is named between these texts. The topic is whom the prompt asks about."""
        self._is_subject = bool(_BEFORE_A_SUBJECT.search(before)) and not _PART_OF_A_SUBJECT.match(after)
        self._is_compared = bool(_COMPARISON.search(before))
        self._is_topic = self._is_topic or is_topic

    def lose(self) -> None:
        self._is_subject = self._is_compared = self._is_topic = False
        self.has_rival = True

    def owns(self, pronoun: Edit, since_name: str | None, *, is_proposed: bool, is_contested: bool) -> bool:
        """`since_name` is None unless the name stands earlier in the same sentence."""
        if since_name is not None:
            is_possessive = {pronoun.old.lower(), pronoun.new.lower()} == {"his", "her"}
            if self.has_rival and not self._is_topic and _INFLUENCE.fullmatch(since_name):
                return False
            if _RELATIVE_CLAUSE.fullmatch(since_name):
                return is_possessive or is_proposed
            if is_possessive and _OWNING.fullmatch(since_name):
                return True
            if self._is_compared and _OWN_CLAUSE.fullmatch(since_name):
                return is_proposed or (is_possessive and since_name.endswith(" in "))
        if self._is_topic or not self.has_rival:
            return self._is_topic or is_proposed
        return is_proposed and self._is_subject and (not is_contested or since_name is not None)
