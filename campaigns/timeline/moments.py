"""The words for the comings and goings of a fight, each of which follows a name."""

FALLS, RISES, JOINS = "falls", "is up again", "joins the fight"
ESCAPES, IS_EJECTED, LEAVES = "escapes", "is ejected", "leaves the fight"
RETURNS = "is back in the fight"
PREEMPTS, PREEMPTS_NO_MORE = "wins the first round", "no longer has the first round"

_UNDOES = {
    RISES: (FALLS,),
    FALLS: (RISES,),
    JOINS: (ESCAPES, IS_EJECTED, LEAVES),
    RETURNS: (ESCAPES, IS_EJECTED, LEAVES),
    LEAVES: (JOINS, RETURNS),
    PREEMPTS_NO_MORE: (PREEMPTS,),
}


def undone_by(says: str) -> set[str]:
    """The moments that this one takes back, if nothing has happened between them."""
    return {
        says.removesuffix(later) + each
        for later, earlier in _UNDOES.items()
        if says.endswith(later)
        for each in earlier
    }
