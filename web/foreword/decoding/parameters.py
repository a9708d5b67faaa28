"""The decoders' fitted constants. `scripts/fit_parameters.py` fits them again, and writes them here.

Costs and margins are in natural logs of probability, and distances in key widths.
"""

from typing import NamedTuple


class SlipCosts(NamedTuple):
    """Each is about minus the log of how often the slip is made where it can be."""

    mark_left_out: float = 2.0  # an apostrophe or an accent
    wrong_mark: float = 5.0
    double_typed_once: float = 3.5
    consonant_doubled: float = 5.0
    swapped: float = 5.5
    sounds_alike: float = 6.6
    wrong_vowel: float = 6.0
    neighbouring_key: float = 7.0
    wrong_letter: float = 10.0
    missed_vowel: float = 4.5
    missed_letter: float = 4.6
    extra_vowel: float = 6.5
    extra_neighbour: float = 7.5  # one finger on two keys
    extra_letter: float = 8.5
    at_first_letter: float = 2.0  # on top of a slip: people seldom get a word's start wrong
    reordered: float = 8.5  # the right letters, further out of order than by one swap
    # Confusion counts: the log of how much commoner slips are in their list than in typing, what is added to
    # each count, and the weight of each of a slip's two sides.
    listed_slips_gain: float = 1.25
    confusion_smoothing: float = 5.0
    confusion_weight: float = 0.6
    # Among suggestions, the weight of the slips against the word's probability.
    slip_weight: float = 1.0
    opening_prior_share: float = 0.5  # the say of a word's frequency at a sentence's start, as for a swipe
    rare_completion: float = 2.4  # against a rare word that only begins as typed, beside one that mends it


class SpaceCosts(NamedTuple):
    missed_space: float = 5.5
    further_space: float = 4.0  # who misses one space is likelier to miss the next
    letter_for_space: float = 6.5  # a key just above the space bar
    space_for_apostrophe: float = 4.0
    extra_space: float = 6.5
    # The first of two words that were run together should make the second so much likelier, and more for
    # each step that the rarer is below a familiar word's log frequency. What is lacking costs a multiple.
    attraction: float = 0.5
    attraction_per_rarity: float = 1.0
    familiar_part: float = -8.0
    lack_of_attraction: float = 2.0
    most_lacking: float = 3.5  # past this, any letters would fall into some rare words
    # What it takes to move or remove a space: much more between two real words.
    to_respace: float = 1.0
    to_respace_words: float = 5.0


class Evidence(NamedTuple):
    """By how much another reading must beat the word as typed."""

    # Against a reading that needs a slip, and not just a tap near the edge of a key, an unknown word scores
    # the context's unknown words less these.
    unknown_cost: float = 11.6
    unknown_cost_per_letter: float = 1.5
    rarity: float = 0.57  # such a reading loses this share of its negative log frequency
    # For a word that no dictionary has, by how often it was seen.
    margin_of_barely_known: float = -3.5
    margin_of_well_known: float = 1.5
    margin_of_slip: float = -6.5  # the model counts a common misspelling, but it is hardly ever meant
    margin_of_derived: float = 12.0  # for a prefix and a word, times the prefix's productivity: "unvalidated"
    margin_of_unit: float = 8.0  # for a short word after a number
    unknown_when_foreign: float = 60.0  # how many times likelier an unknown word is in another language
    # For a capital that the sentence does not ask for, and for a word that the model has as a name.
    margin_of_name: float = 1.0
    margin_of_tapped_name: float = 4.0  # a slip needs much evidence anyway; a near tap does not
    margin_of_acronym: float = 8.0
    margin_of_known_name: float = 4.0
    margin_of_other_name: float = 2.5  # nobody sees that "Jeramy" has become "Jeremy"
    # Against a reading that only adds an apostrophe or an accent.
    marks_for_unknown: float = 1.0
    marks_for_seen: float = 4.0
    marks_for_tapped_word: float = 7.0
    # Beside a slip, whose bar also counts a common word's rarity. So "haras" becomes "harás", not "horas".
    marks_beside_slip: float = 2.0
    # "cant" becomes "can't" unless the context makes that this much less likely than it is elsewhere.
    misfit_of_marks: float = 1.2


class SecondLook(NamedTuple):
    """What another reading must win by once the next word is known."""

    to_revise: float = 0.7  # a word that was tapped, swiped or corrected
    to_replace_odd: float = 6.0  # a lone letter, or a word that no dictionary has
    to_doubt: float = 0.4  # to mark a real word
    to_doubt_at_once: float = 1.2  # before the next word is known
    rarer: float = 0.5  # the share of their difference in log frequency that is added to a doubt
    weight_after_swipe: float = 0.75  # of the next word: a swipe's fit already leans on the frequency
    slip_in_swipe: float = 5.0  # on going back, against a reading that does not come from the swipe's path
    unfinished: float = 6.0  # the cost of a completion, on going back to a real word


class Touch(NamedTuple):
    # The spread of thumb taps around a key's centre, across and in row heights (Fowler et al., 2015).
    spread_x: float = 0.32
    spread_y: float = 0.2
    near_tap: float = 4.7  # keys that cost a tap more are reached only as an edit, which keeps candidates few
    reach_of_poor_aim: float = 2.2  # on top of that
    sure_aim: float = 0.9  # a known word that is tapped this well was meant
    margin_of_good_aim: float = 2.0  # careful taps are a sign of a deliberate word
    extra_with_good_aim: float = 4.0  # and careful fingers add no strokes
    unknown_tapped_cost: float = 1.0  # most of the unknown words' probability belongs to listed ones
    margin_of_swearing: float = 5.0  # against turning a tapped swear word into an everyday one
    margin_in_chunk: float = 1.5  # for a word in a tag, or joined to a number or by a slash
    margin_in_foreign_text: float = 4.5  # where only an unknown word's near taps are mended


class SwipeFit(NamedTuple):
    # A miss costs weight * log(1 + (distance / spread) ** 2): most are small, but a few are wild.
    start_weight: float = 4.0
    start_spread: float = 0.7
    end_weight: float = 3.5
    end_spread: float = 0.8
    key_weight: float = 4.0
    key_spread: float = 0.8
    # For each key width travelled: straying from the line, which long lines allow more of, and heading off.
    stray_weight: float = 0.55
    stray_spread: float = 0.7
    stray_per_length: float = 0.07
    heading_weight: float = 2.0
    # Fingers slow down and turn at the keys that they mean, so a key is cheaper there.
    per_key: float = 0.6
    slowing_weight: float = 1.6
    turning_weight: float = 0.7
    language_weight: float = 1.0  # of the word's probability, against the path's fit
    length_weight: float = 25.0
    usual_detour: float = 1.07  # a finger's path is a little longer than the straight lines
    # A word's frequency has a say beside the context. It has more at a sentence's start, where replies, lists
    # and lone words are commoner than in the model's prose.
    prior_share: float = 0.25
    prior_share_at_start: float = 0.6


class Parameters(NamedTuple):
    slips: SlipCosts = SlipCosts()
    spaces: SpaceCosts = SpaceCosts()
    evidence: Evidence = Evidence()
    revision: SecondLook = SecondLook()
    touch: Touch = Touch()
    swipe: SwipeFit = SwipeFit()
