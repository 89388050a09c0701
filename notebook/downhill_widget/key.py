"""One key of a scene, as a trait."""

from typing import Any

import numpy as np
import traitlets


class Key(traitlets.TraitType[Any, Any]):
    """Assigning to it asks the figure for a change. It shows what the figure holds, or None for a default."""

    default_value = None
    allow_none = True

    def __init__(self, key: str) -> None:
        super().__init__()
        self.key = key

    def set(self, obj: Any, value: Any) -> None:
        obj.update(**{str(self.name): value})

    def hold(self, obj: traitlets.HasTraits, value: Any) -> traitlets.Bunch | None:
        """Stores a value, and gives the change that observers are still to hear of."""
        old = self.get(obj)
        if np.array_equal(np.asarray(old), np.asarray(value)):
            return None
        obj._trait_values[str(self.name)] = value
        return traitlets.Bunch(name=self.name, old=old, new=value, owner=obj, type="change")
