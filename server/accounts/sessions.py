from django.contrib.sessions.backends import db


class SessionStore(db.SessionStore):
    """Django's database sessions, with a stricter check of the key.

    Do not rename the class: sessions are signed with its name.
    """

    def _validate_session_key(self, key: str | None) -> bool:
        # A quoted cookie can spell a NUL, on which PostgreSQL would raise.
        return key is not None and key.isalnum() and len(key) >= 8
