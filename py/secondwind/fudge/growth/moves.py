"""An award of Experience Points and Fudge Points together."""

from secondwind.core.mechanic import move
from secondwind.core.record import Count, Name
from secondwind.fudge.character import F
from secondwind.fudge.fudge_points import after_an_award
from secondwind.fudge.growth.events import Awarded
from secondwind.mechanics.growth.moves import Experience, Shares, share_of, with_award


@move(by="gm", replaces=True)
def award(
    character: F,
    experience: Experience = 0,
    fudge_points: Count = 0,
    own_experience: Shares | None = None,
    own_fudge_points: Shares | None = None,
    reason: Name = "",
) -> F:
    experience = share_of(character, experience, own_experience)
    fudge_points = share_of(character, fudge_points, own_fudge_points)
    if not (experience or fudge_points):
        return character
    held, reason = character.play.fudge_points, reason.strip()
    now_held = after_an_award(character, fudge_points)
    after = with_award(character, experience, reason).with_play(fudge_points=now_held)
    return after.logged(Awarded(experience, reason, now_held - held))
