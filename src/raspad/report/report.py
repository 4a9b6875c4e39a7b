"""The public report of one phase."""

from collections.abc import Callable, Sequence
from typing import Any

from raspad.model.frozen import thaw
from raspad.model.variant import Variant
from raspad.report.layout import Document, render
from raspad.report.schema import ReportData
from raspad.report.sections import report_document
from raspad.variants import build_variant


class Report:
    """One phase's report. It holds no vote, so it is safe to publish whole. Its words are made only when asked for."""

    __slots__ = ("_data", "variant")

    def __init__(self, variant: Variant, data: ReportData | Callable[[], ReportData]) -> None:
        self.variant, self._data = variant, data

    @property
    def data(self) -> ReportData:
        """Return the report as plain data, which must not be changed."""
        data = self._data
        if callable(data):
            data = self._data = data()
        return data

    def to_dict(self) -> dict[str, Any]:
        """Return a copy of the report's data, which may be changed."""
        return dict(thaw(self.data))

    def document(self) -> Document:
        return report_document(self.variant, self.data)

    def render(self, format: str = "text") -> str:
        """Write the report as `text`, `markdown` or `bbcode`."""
        return render(self.document(), format)

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle the report, so that a worker process can return one."""
        return _restored, (dict(self.variant.data), dict(self.variant.house), self.variant.corrections, self.data)

    def __str__(self) -> str:
        return self.render()

    def __repr__(self) -> str:
        return f"<Report {self.data['phase']}>"


def _restored(variant: dict[str, Any], house: dict[str, Any], corrections: Sequence[str], data: ReportData) -> Report:
    return Report(build_variant(variant, house, corrections), data)
