"""Which words follow which."""

from math import exp

from foreword.learning.vocabulary import FADING

MAX_CONTEXTS = 40_000
MAX_FOLLOWERS = 24

# Each use of a context fades its earlier followers, so a new habit soon overtakes an old one.
PERSISTENCE = 0.97
LIGHTEST, HEAVIEST = 0.01, 99.0  # what a row can spell


def parse_row(row: str) -> tuple[int, dict[str, float]]:
    """When a context was last used, and its followers' weights at that time."""
    stamp, *fields = row.split(" ")
    return int(stamp), dict(zip(fields[::2], map(float, fields[1::2]), strict=True))


def format_row(stamp: int, followers: dict[str, float]) -> str:
    """The followers that are kept, heaviest first."""
    kept = sorted(followers, key=followers.__getitem__, reverse=True)[:MAX_FOLLOWERS]
    fields = [f"{word} {min(max(followers[word], LIGHTEST), HEAVIEST):.3g}" for word in kept]
    return f"{stamp} {' '.join(fields)}"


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

    def merge(self, other: "Phrases", shift: int) -> None:
        """Give each follower the greater of its two weights. `shift` sets the other's clock to ours."""
        for context, row in other.rows.items():
            other_stamp, rest = row.split(" ", 1)
            theirs = f"{int(other_stamp) + shift} {rest}"
            ours = self.rows.setdefault(context, theirs)
            if ours != theirs:
                stamp, followers = parse_row(ours)
                for word, weight in parse_row(theirs)[1].items():
                    followers[word] = max(weight, followers.get(word, 0.0))
                self.rows[context] = format_row(max(stamp, int(other_stamp) + shift), followers)
