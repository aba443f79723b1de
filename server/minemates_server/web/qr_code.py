"""A link as a QR code."""

import io
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from segno import QRCode


def qr_svg(link: str) -> bytes:
    file = io.BytesIO()
    _qr_code(link).save(file, "svg", light="white", omitsize=True, xmldecl=False)
    return file.getvalue()


def qr_text(link: str, *, coloured: bool) -> str:
    """For a terminal. Without colours a light terminal shows it inverted, which not every camera reads."""
    file = io.StringIO()
    _qr_code(link).terminal(file, compact=True)
    lines = file.getvalue().splitlines()
    return "\n".join(f"\x1b[97;40m{line}\x1b[0m" if coloured else line for line in lines)


def _qr_code(link: str) -> "QRCode":
    import segno  # few runs need it, and it takes a while to import

    return segno.make_qr(link, error="m")
