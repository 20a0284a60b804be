"""What all operators share: a name, checked settings and the encodings that they suit."""

from dataclasses import dataclass
from typing import ClassVar, Self

from gaviz.core.encodings import Encoding
from gaviz.core.settings import Checked


@dataclass(frozen=True)
class Operator(Checked):
    name: ClassVar[str] = ""  # as recipes and links spell it
    suits: ClassVar[tuple[type[Encoding], ...]] = (Encoding,)
    built_in: ClassVar[bool] = True

    def __init_subclass__(cls) -> None:
        cls.built_in = cls.__module__.startswith("gaviz.core")
        if not cls.built_in:
            cls.name = cls.__name__

    @classmethod
    def choices(cls, encoding: Encoding | None = None) -> dict[str, type[Self]]:
        """The built-in operators of this family by name, or those that suit an encoding."""
        suitable = encoding is None or isinstance(encoding, cls.suits)
        found = {cls.name: cls} if cls.built_in and cls.name and suitable else {}
        for kind in cls.__subclasses__():
            found |= kind.choices(encoding)
        return found
