"""Which words follow which."""

from math import exp

from foreword.learning.vocabulary import FADING

MAX_CONTEXTS = 40_000
MAX_FOLLOWERS = 24

# Each use of a context fades its earlier followers, so a new habit soon overtakes an old one.
PERSISTENCE = 0.97
LEAST_WEIGHT = 0.01


def parse_row(row: str) -> tuple[int, dict[str, float]]:
    """When a context was last used, and its followers' weights at that time."""
    stamp, *fields = row.split(" ")
    return int(stamp), dict(zip(fields[::2], map(float, fields[1::2]), strict=True))


def format_row(stamp: int, followers: dict[str, float]) -> str:
    """The followers that are kept, heaviest first."""
    kept = sorted(followers, key=followers.__getitem__, reverse=True)[:MAX_FOLLOWERS]
    return " ".join([str(stamp), *[f"{word} {max(followers[word], LEAST_WEIGHT):.3g}" for word in kept]])


class Phrases:
    """The followers of each context: one or two tokens, joined by a space.

    A row stays the string that it is stored as, so loading costs nothing for each follower.
    """

    def __init__(self) -> None:
        self.rows: dict[str, str] = {}

    def followers(self, context: str) -> dict[str, float]:
        row = self.rows.get(context)
        return parse_row(row)[1] if row else {}

    def use(self, context: str, word: str, clock: int) -> None:
        followers = {other: weight * PERSISTENCE for other, weight in self.followers(context).items()}
        weight = followers.pop(word, 0.0) + 1
        if len(followers) >= MAX_FOLLOWERS:
            followers.popitem()  # the lightest makes room, or a full row could never change
        self.rows[context] = format_row(clock, {word: weight} | followers)

    def remove(self, word: str) -> None:
        """Leave no trace of `word`, as a follower or in a context."""
        for context in [context for context, row in self.rows.items() if word in row or word in context]:
            stamp, followers = parse_row(self.rows[context])
            followers.pop(word, None)
            if followers and word not in context.split(" "):
                self.rows[context] = format_row(stamp, followers)
            else:
                del self.rows[context]

    def prune(self, clock: int) -> None:
        """Drop the contexts whose best follower has faded most, a tenth at a time."""

        def usefulness(context: str) -> float:
            stamp, _, weight = self.rows[context].split(" ", 3)[:3]
            return float(weight) * exp((int(stamp) - clock) * FADING)

        for context in sorted(self.rows, key=usefulness, reverse=True)[MAX_CONTEXTS * 9 // 10 :]:
            del self.rows[context]

    def merge(self, other: "Phrases", own_delay: int, other_delay: int) -> None:
        """Give each follower the greater of its two weights. The delays bring both clocks to one time."""
        if own_delay:
            self.rows = {context: _delayed(row, own_delay) for context, row in self.rows.items()}
        for context, row in other.rows.items():
            theirs = _delayed(row, other_delay)
            ours = self.rows.setdefault(context, theirs)
            if ours != theirs:
                (stamp, followers), (other_stamp, others) = parse_row(ours), parse_row(theirs)
                for word, weight in others.items():
                    followers[word] = max(weight, followers.get(word, 0.0))
                self.rows[context] = format_row(max(stamp, other_stamp), followers)


def _delayed(row: str, delay: int) -> str:
    stamp, followers = row.split(" ", 1)
    return f"{int(stamp) + delay} {followers}"
