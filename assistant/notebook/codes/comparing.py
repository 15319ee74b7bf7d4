"""Lays a code's log beside a notebook's. It has no ids, so turns and games are known by what they say."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from assistant.notebook.sharing.lining_up import leavers_in, together, told
from assistant.notebook.sharing.merge import Merge, Picks
from assistant.notebook.sharing.private import by_seat
from assistant.notebook.sharing.public import Entries, PublicLog, PublicTurn

# So many turns alike are no chance.
_TURNS_THAT_TELL = 4


def beside_a_code(
    mine: PublicLog,
    i_dropped: Sequence[Entries],
    theirs: PublicLog,
    they_dropped: Sequence[Entries],
    picks: Picks,
) -> Merge:
    """A code has no ids, so what both phones had seen is known by what either has dropped since."""
    seen, leavers = [], leavers_in(mine, theirs)
    for log, other, dropped in ((mine, theirs, they_dropped), (theirs, mine, i_dropped)):
        gone = {told(entries, other, leavers) for entries in dropped}
        for turn in log.turns if gone else ():
            if told(turn.entries, log, leavers) in gone:
                seen.append(PublicTurn(turn.id, by_seat(told(turn.entries, log), mine) or ()))
    return Merge(mine, theirs, mine.with_turns(seen), picks, is_code=True)


def dropped_from(log: PublicLog, passed: Mapping[Entries, int]) -> Iterator[Entries]:
    """Of the turns that have been in a code so often, those that are deleted, and not just filled in."""
    leavers = leavers_in(log)
    now = Counter(told(turn.entries, log, leavers) for turn in log.turns)
    for said, count in passed.items():
        if (entries := by_seat(said, log)) and count > now[gist := told(entries, log, leavers)]:
            fuller = (one for one in now if one != gist and together(one, gist, log.setup))
            if not any(len(one[0].cards) >= len(gist[0].cards) for one in fuller):
                yield entries


def looks_like_one_game(mine: PublicLog, theirs: PublicLog) -> bool:
    """For a notebook that was typed by itself, or has lost the game's id by moving to another phone."""
    if mine.setup.deck != theirs.setup.deck or set(mine.keys) != set(theirs.keys):
        return False
    own, other = ({told(turn.entries, log) for turn in log.turns} for log in (mine, theirs))
    return len(own & other) >= max(_TURNS_THAT_TELL, min(len(own), len(other)) / 2)
