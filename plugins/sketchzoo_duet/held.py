"""A trained Duet that another model holds unchanged, and stores with itself."""

from typing import Any

import msgspec

from sketchzoo.tasks import Config, Settings
from sketchzoo_duet.model import Duet


class Recognition(Settings, frozen=True):
    """What it takes to build the Duet that training started from."""

    settings: dict[str, Any]
    preprocessing: dict[str, Any]
    labels: tuple[str, ...]

    @classmethod
    def fields_from(cls, start: Config | None) -> dict[str, Any] | None:
        """Those of a Duet, or of the one that a model holds."""
        if start is None or start.architecture != "duet":
            return start.settings.get("recognition") if start else None
        return {name: getattr(start, name) for name in cls.__struct_fields__}

    @classmethod
    def added(cls, config: Config, start: Config | None) -> Config:
        """`config`, with the Duet of `start` as its setting `recognition`."""
        return config.replace(settings={**config.settings, "recognition": cls.fields_from(start)})

    def built(self, holder: Config) -> Duet:
        return Duet(holder.replace(**msgspec.structs.asdict(self))).requires_grad_(False)
