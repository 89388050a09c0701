"""The table that a figure exports, as arrays."""

from dataclasses import dataclass

from .tables import Numbers
from .values import frozen


@dataclass(frozen=True)
class Results:
    header: list[str]
    cells: Numbers

    @classmethod
    def from_csv(cls, csv: str) -> "Results":
        header, *rows = (line.split(",") for line in csv.splitlines())
        return cls(header, frozen([[cell or "nan" for cell in row] for row in rows]).reshape(-1, len(header)))

    @property
    def columns(self) -> dict[str, Numbers]:
        return dict(zip(self.header, self.cells.T, strict=True))

    @property
    def _is_network(self) -> bool:
        return self.header[-1] == "held_out_loss"

    @property
    def iterates(self) -> Numbers | None:
        return self.cells[:, 1:-1] if self.header[0] == "step" and not self._is_network else None

    @property
    def losses(self) -> Numbers | None:
        return self.cells[:, 1 if self._is_network else -1] if self.header[0] == "step" else None
