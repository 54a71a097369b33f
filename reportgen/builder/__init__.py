"""Dataset → Trace: the criteria, the candidate tests, the choice, the growth loop and pruning."""

from reportgen.builder.growth import Plan, grow
from reportgen.builder.methods import PRESETS, settings_for

__all__ = ["PRESETS", "Plan", "grow", "settings_for"]
