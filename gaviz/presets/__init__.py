"""The presets by name, in the order of the gallery."""

from gaviz.presets import classic, learning
from gaviz.presets.preset import Preset

PRESETS: dict[str, Preset] = {**classic.PRESETS, **learning.PRESETS}
