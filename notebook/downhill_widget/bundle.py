"""The front end's script. anywidget would send it with every figure, so it has one widget of its own."""

from pathlib import Path
from typing import ClassVar

import anywidget
import traitlets

STATIC = Path(__file__).parent / "static"


class Bundle(anywidget.AnyWidget):
    _esm = "export default {}"
    _shared: ClassVar["Bundle | None"] = None
    source = traitlets.Unicode().tag(sync=True)

    @classmethod
    def shared_id(cls) -> str:
        if cls._shared is None or cls._shared.comm is None:
            cls._shared = cls(source=(STATIC / "bundle.js").read_text(encoding="utf-8"))
        return str(cls._shared.model_id)
