"""Sends mail beside the request, so that a slow or absent mail server holds up no page."""

import logging
from concurrent.futures import ThreadPoolExecutor

from django.core.mail import EmailMessage
from prometheus_client import Counter

logger = logging.getLogger(__name__)

FAILURES = Counter("fricelle_mail_failures", "Mails that could not be sent.")
_senders = ThreadPoolExecutor(2, thread_name_prefix="mail")


def send_soon(message: EmailMessage, player_id: str) -> None:
    _senders.submit(_send, message, player_id)


def _send(message: EmailMessage, player_id: str) -> None:
    try:
        message.send()
    except Exception as error:
        FAILURES.inc()
        logger.error(
            "A mail to player %s could not be sent. Check EMAIL_URL. %s: %s",
            player_id,
            type(error).__name__,
            error,
        )
