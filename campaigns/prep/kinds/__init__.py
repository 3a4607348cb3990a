"""The kinds of beat. Each has its form, its odds and its firing in one module."""

from campaigns.prep.kinds.check import CheckKind
from campaigns.prep.kinds.contest import ContestKind
from campaigns.prep.kinds.fight import FightKind
from campaigns.prep.kinds.kind import BeatKind
from campaigns.prep.kinds.narration import NarrationKind
from campaigns.prep.kinds.reward import RewardKind
from campaigns.prep.kinds.shop import ShopKind

_KINDS = (NarrationKind, CheckKind, ContestKind, FightKind, ShopKind, RewardKind)
KINDS: dict[str, BeatKind] = {kind.key: kind() for kind in _KINDS}
