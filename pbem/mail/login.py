"""What IMAP and SMTP connections share: TLS, the password, and saying what went wrong."""

import base64
import ssl
from pathlib import Path

from pbem import system
from pbem.errors import Busy, Misconfigured
from pbem.mail.addresses import one_line
from pbem.mail.config import Server, output_of


class Login:
    """One attempt to use a server. It keeps the password out of every message."""

    def __init__(self, kind: str, server: Server) -> None:
        self._kind = kind
        self._server = server
        self._secrets: list[str] = []

    def tls(self) -> ssl.SSLContext:
        try:
            return ssl.create_default_context(cafile=self._server.ca_file)
        except OSError:
            raise self.mistake(f"{self._server.ca_file} is not a readable PEM certificate. Mend ca_file.") from None

    def credentials(self) -> tuple[str, str]:
        """The user, and the password or token."""
        user = self._server.user
        if not user:
            raise self.mistake("no user is set. Add user, with password_env or password_command.")
        secret = self._secret()
        encoded = [plain_response(user, secret), xoauth2_response(user, secret), secret]
        self._secrets = [*map(to_base64, encoded), repr(secret.encode())[2:-1], secret]
        return user, secret

    def failure(self, text: str) -> Busy:
        return Busy(f"{self._kind.upper()} server {self._server}: {text}")

    def mistake(self, text: str) -> Busy:
        """A failure that waiting will not mend."""
        return Misconfigured(*self.failure(text).args)

    def refusal(self, answer: object, for_now: bool = False) -> Busy:
        """The server did not accept the login."""
        if for_now:
            return self.failure(f"it cannot take the login now ({self.quote(answer)}).")
        secret = "token" if self._server.auth == "xoauth2" else "password"
        text = f"the login as {self._server.user} was refused ({self.quote(answer)}). Check user and the {secret}."
        return self.mistake(text)

    def trouble(self, error: Exception) -> Busy:
        """The connection failed."""
        if isinstance(error, ssl.SSLCertVerificationError):
            return self.mistake(
                f"its certificate is not trusted ({error.verify_message}). "
                "Check host; if the server has an authority of its own, name that certificate in ca_file."
            )
        if isinstance(error, ssl.SSLError) and not isinstance(error, ssl.SSLEOFError | ssl.SSLZeroReturnError):
            return self.failure(f"TLS failed ({error.reason}). Check that security suits the port.")
        if isinstance(error, TimeoutError) or "timed out" in str(error):  # the libraries wrap some timeouts
            return self.failure(f"no answer in {self._server.timeout:g} s. If this lasts, check port and security.")
        return self.failure(f"{self.quote(error)}. If this lasts, check host, port and security.")

    def quote(self, answer: object) -> str:
        """A server's words, which may repeat what it was sent."""
        text = answer.decode(errors="replace") if isinstance(answer, bytes) else str(answer)
        for secret in self._secrets:
            text = text.replace(secret, "***")
        return one_line(text)[:300].rstrip(".")

    def _secret(self) -> str:
        """The first line of what the configuration points to."""
        server = self._server
        if server.password_command:
            text = output_of("password_command", server.password_command, server.timeout)
            mend = "password_command printed nothing in its first line."
        elif server.password_file:
            text, mend = self._content(server.password_file), "password_file must have the password in its first line."
        elif name := server.password_env:
            # Anything but a usual variable name may be the password itself, put there by mistake.
            shown = name if name.isidentifier() and name.isupper() else "that password_env names"
            text = system.variable(name)
            mend = f"the environment variable {shown} is not set. Under cron, set it in the crontab."
        else:
            text, mend = "", "no password is set. Add password_file, password_env or password_command."
        if not (secret := text.partition("\n")[0].rstrip("\r")):
            raise self.mistake(mend)
        return secret

    def _content(self, file: Path) -> str:
        try:
            return file.read_text(encoding="utf-8-sig")
        except OSError as error:
            raise self.mistake(f"password_file cannot be read: {error.strerror}.") from None
        except UnicodeError:
            raise self.mistake("password_file is not UTF-8 text. Save it as that.") from None


def plain_response(user: str, password: str) -> str:
    return f"\0{user}\0{password}"


def xoauth2_response(user: str, token: str) -> str:
    return f"user={user}\1auth=Bearer {token}\1\1"


def to_base64(text: str) -> str:
    return base64.b64encode(text.encode()).decode()
