"""Structured logs on standard error: JSON lines, or aligned text on a terminal."""

import logging
import sys

import structlog
from structlog.typing import Processor


def configure(level: str) -> None:
    """Send our logs and the libraries' one way. Tracebacks show no values, which could be cards."""
    stamps: list[Processor] = [
        structlog.processors.add_log_level,
        structlog.processors.TimeStamper(fmt="iso"),
        structlog.processors.format_exc_info,
    ]
    structlog.configure(
        processors=[*stamps, structlog.stdlib.ProcessorFormatter.wrap_for_formatter],
        logger_factory=structlog.stdlib.LoggerFactory(),
    )
    renderer: Processor = structlog.processors.JSONRenderer()
    if sys.stderr.isatty():
        renderer = structlog.dev.ConsoleRenderer(
            repr_native_str=True, exception_formatter=structlog.dev.plain_traceback
        )
    handler = logging.StreamHandler()
    handler.setFormatter(
        structlog.stdlib.ProcessorFormatter(processor=renderer, foreign_pre_chain=stamps)
    )
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.getLogger("kibitz_server").setLevel(level.upper())
    # The pool logs a traceback for each connection that an outage breaks; the store says it once.
    logging.getLogger("sqlalchemy.pool").setLevel(logging.CRITICAL)
    # It quotes any subprotocol that a peer offers, which is where some clients put a token.
    logging.getLogger("aiohttp.websocket").setLevel(logging.ERROR)
