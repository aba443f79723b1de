"""The log, on standard error: readable lines, or one JSON object a line."""

import json
import logging
from datetime import UTC, datetime

from minemates_shared.text import printable


class _Readable(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = f"{self.formatTime(record, '%Y-%m-%d %H:%M:%S')} {record.levelname:<7} {_message(record)}"
        trace = self.formatException(record.exc_info).splitlines() if record.exc_info else []
        return "\n    ".join([line, *map(printable, trace)])


class _Json(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        time = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        entry = {"time": time, "level": record.levelname.lower(), "message": _message(record)}
        entry |= {key: getattr(record, key) for key in ("room", "address") if hasattr(record, key)}
        if record.exc_info:
            entry["traceback"] = self.formatException(record.exc_info)
        return json.dumps(entry)


def start_logging(style: str, level: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Json() if style == "json" else _Readable())
    # Libraries stay at warnings, since their debug lines hold what goes over the wire.
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.getLogger("minemates_server").setLevel(level.upper())


def _message(record: logging.LogRecord) -> str:
    return printable(record.getMessage())
