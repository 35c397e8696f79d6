"""A picture's file, which shows itself in a notebook."""

from __future__ import annotations

import base64
import html
from typing import Any


class Drawing(bytes):
    """The bytes of a picture. A notebook shows it if it is SVG, PNG, GIF, PDF, HTML or text."""

    format: str
    """The name of its format, such as "svg"."""

    def _repr_svg_(self) -> str | None:
        return self.decode() if self.format == "svg" else None

    def _repr_png_(self) -> bytes | None:
        return bytes(self) if self.format == "png" else None

    def _repr_pdf_(self) -> bytes | None:
        return bytes(self) if self.format == "pdf" else None

    def _repr_html_(self) -> str | None:
        if self.format == "gif":
            return f'<img alt="A tour, move by move" src="data:image/gif;base64,{base64.b64encode(self).decode()}">'
        if self.format in ("html", "htm"):
            # In a frame, its script and styles cannot touch the notebook.
            frame = 'sandbox="allow-scripts" width="100%" height="700" style="border: 0"'
            return f'<iframe {frame} srcdoc="{html.escape(self.decode())}"></iframe>'
        return None

    def _repr_pretty_(self, printer: Any, is_cycle: bool) -> None:
        is_text = self.format in ("text", "txt", "ansi", "tikz", "tex")
        printer.text(self.decode() if is_text else f"<{type(self).__name__}: {self.format}, {len(self)} bytes>")
