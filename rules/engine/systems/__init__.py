"""The skill systems, by the key that rulebooks and character files use."""

from rules.engine.system import System
from rules.engine.systems.boogey.system import Boogey
from rules.engine.systems.d12.system import D12
from rules.engine.systems.ffrpg.system import Ffrpg
from rules.engine.systems.frogg.system import Frogg

SYSTEMS: dict[str, System] = {system.key: system for system in (D12(), Boogey(), Frogg(), Ffrpg())}
