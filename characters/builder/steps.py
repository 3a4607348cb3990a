"""Each system's builder."""

from characters.builder.d12 import D12Form
from characters.builder.ffrpg import FfrpgForm
from characters.builder.forms import BuildForm
from characters.builder.percentile import PercentileForm

STEPS: dict[str, type[BuildForm]] = {
    "zodiac-d12": D12Form,
    "boogey": PercentileForm,
    "frogg": PercentileForm,
    "ffrpg": FfrpgForm,
}
