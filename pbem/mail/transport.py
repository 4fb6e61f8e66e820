"""Sending mail, by SMTP or a sendmail program."""

import re
import smtplib
import subprocess
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial

from pbem import system
from pbem.errors import Busy, Misconfigured, PbemError
from pbem.mail.addresses import one_line
from pbem.mail.config import Config, Server
from pbem.mail.headers import Headers
from pbem.mail.login import Login, plain_response, to_base64, xoauth2_response
from pbem.mail.refusals import blames_address

_SENDMAIL_TIMEOUT = 60
_CLOSING, _LOGIN_NEEDED, _TOO_BIG = 421, 530, 552
_NO_MAILBOX = (501, 550, 551, 553, 556)
_LONGEST_COMMAND = 510  # RFC 5321, without the line's end


class Deferred(PbemError):
    """This mail was not taken now. Keep it for the next pass; other mail may still go."""

    status = 75


class Declined(Deferred):
    """Refused, and not for its address: for a daily limit, its size or a policy. Later mail need not wait for it."""


class Rejected(PbemError):
    """The server takes no mail for this address."""


_SYSEXITS = {65: Declined, 67: Rejected, 68: Rejected, 75: Deferred}  # bad data, no user, no host, try later


class Transport:
    def __init__(self, deliver: Callable[[list[str], bytes], None]) -> None:
        self._deliver = deliver
        self._down: Busy | None = None

    def send(self, raw: bytes) -> None:
        """Send to the addresses in To. After one `Busy`, every call raises it again at once."""
        if self._down:
            raise self._down
        if not (recipients := Headers(raw).addresses("to")):
            raise Rejected("The mail has no address in To.")
        try:
            self._deliver(recipients, raw)
        except Busy as error:
            self._down = error
            raise


@contextmanager
def open_transport(config: Config) -> Iterator[Transport]:
    """Nothing is contacted before the first mail. Needs `config.can_send`."""
    if config.smtp:
        with closing(Smtp(config.address, config.smtp)) as smtp:
            yield Transport(smtp.deliver)
    else:
        assert config.sendmail
        yield Transport(partial(_sendmail, [*config.sendmail, "-i", "-f", config.address, "--"]))


class Smtp:
    def __init__(self, sender: str, server: Server) -> None:
        self._sender, self._server, self._login = sender, server, Login("smtp", server)
        self._client: smtplib.SMTP | None = None

    def connect(self) -> smtplib.SMTP:
        """A connection that is logged in. Servers drop idle ones, so an old one is tried first."""
        if self._client:
            with suppress(OSError):
                if self._client.noop()[0] == 250:
                    return self._client
            self.close()
        credentials = self._login.credentials() if self._server.user else None
        try:
            self._client = self._dial()
            self._greet(self._client, credentials)
        except smtplib.SMTPAuthenticationError as error:
            raise self._login.refusal(error.smtp_error, for_now=error.smtp_code < 500) from None
        except smtplib.SMTPNotSupportedError as error:
            raise self._login.mistake(f"{self._login.quote(error)}. Check security, port and user.") from None
        except (OSError, ValueError) as error:
            raise self._login.trouble(error) from None
        return self._client

    def close(self) -> None:
        if self._client:
            with closing(self._client), suppress(OSError):
                self._client.quit()
        self._client = None

    def _dial(self) -> smtplib.SMTP:
        server = self._server
        if server.security == "tls":
            return smtplib.SMTP_SSL(server.host, server.port, timeout=server.timeout, context=self._login.tls())
        return smtplib.SMTP(server.host, server.port, timeout=server.timeout)

    def _greet(self, client: smtplib.SMTP, credentials: tuple[str, str] | None) -> None:
        if self._server.security == "starttls":
            client.starttls(context=self._login.tls())
        client.ehlo_or_helo_if_needed()
        if not credentials:
            return
        if self._server.auth == "xoauth2":
            _authenticate(client, "XOAUTH2", xoauth2_response(*credentials))
        elif "PLAIN" in client.esmtp_features.get("auth", "").upper().split() or not "".join(credentials).isascii():
            # smtplib sends only ASCII, and tries a refused password again in other ways, until the server hangs up.
            _authenticate(client, "PLAIN", plain_response(*credentials))
        else:
            client.login(*credentials)

    def deliver(self, recipients: list[str], raw: bytes) -> None:
        client = self.connect()
        options = [] if "".join([self._sender, *recipients]).isascii() else ["SMTPUTF8"]
        try:
            refused = client.sendmail(self._sender, recipients, re.sub(rb"\r\n?|\n", b"\r\n", raw), options)
        except smtplib.SMTPRecipientsRefused as error:
            raise self._verdict(recipients, *min(error.recipients.values()), at_address=True) from None
        except smtplib.SMTPSenderRefused as error:
            if error.smtp_code in (_CLOSING, _LOGIN_NEEDED, _TOO_BIG):
                raise self._verdict(recipients, error.smtp_code, error.smtp_error) from None
            answer = f"{error.smtp_code} {self._login.quote(error.smtp_error)}"
            text = f"it takes no mail from {self._sender} ({answer}). If this lasts, check from."
            raise self._login.failure(text) from None
        except smtplib.SMTPDataError as error:
            raise self._verdict(recipients, error.smtp_code, error.smtp_error) from None
        except (smtplib.SMTPNotSupportedError, UnicodeError):
            status = "5.1.3" if self._sender.isascii() else "5.1.7"
            raise self._verdict(recipients, 553, f"{status} it takes only ASCII addresses") from None
        except OSError as error:
            raise self._login.trouble(error) from None
        if refused:
            raise self._verdict(list(refused), *min(refused.values()), at_address=True)

    def _verdict(self, recipients: list[str], code: int, words: bytes | str, at_address: bool = False) -> PbemError:
        said, to = self._login.quote(words), ", ".join(recipients)
        answer = f"{code} {said}"
        if code == _LOGIN_NEEDED:
            return self._login.mistake(f"it wants a login or TLS ({answer}). Check user and security.")
        if code == _CLOSING:
            return self._login.failure(f"it is not taking mail now ({answer}).")
        if code < 500:
            return Deferred(f"SMTP server {self._server} put off the mail to {to} ({answer}).")
        text = f"SMTP server {self._server} refused the mail to {to} ({answer})."
        return Rejected(text) if blames_address(said, at_address and code in _NO_MAILBOX) else Declined(text)


def _authenticate(client: smtplib.SMTP, mechanism: str, response: str) -> None:
    command, response = f"AUTH {mechanism}", to_base64(response)
    if len(f"{command} {response}") <= _LONGEST_COMMAND:
        code, words = client.docmd(command, response)
    else:  # too long for a command, so it must wait for the server's prompt (RFC 4954)
        code, words = client.docmd(command)
        if code == 334:
            code, words = client.docmd(response)
    if code == 334:  # XOAUTH2 explains a refusal in a challenge, and waits for an empty line
        code, words = client.docmd("")
    if code != 235:
        raise smtplib.SMTPAuthenticationError(code, words)


def _sendmail(command: list[str], recipients: list[str], raw: bytes) -> None:
    program, words = command[0], [*map(system.argument, [*command, *recipients])]
    try:
        done = subprocess.run(words, input=raw.replace(b"\r\n", b"\n"), capture_output=True, timeout=_SENDMAIL_TIMEOUT)
    except subprocess.TimeoutExpired:
        raise Busy(f"{program} did not finish in {_SENDMAIL_TIMEOUT} s.") from None
    except OSError as error:
        raise Misconfigured(f"Cannot run {program}: {error.strerror}. Mend sendmail in the configuration.") from None
    if done.returncode:
        said = one_line(done.stderr.decode(errors="replace"))[:300]
        # msmtp gives one exit status for every refusal, but repeats the server's answer.
        answer = re.search(r"\b5[0-5][0-9][ -](5\.[0-9.]+ .*)", said)
        verdict = Rejected if answer and blames_address(answer[1]) else _SYSEXITS.get(done.returncode, Busy)
        text = f"{program} did not take the mail to {', '.join(recipients)} (status {done.returncode}). {said}"
        raise verdict(text.strip())
