"""The servers of the large mail providers."""

from typing import NamedTuple

_APP_PASSWORD = "It takes an app password, made in the account's security settings, in place of the usual one."
_TWO_STEP = f"{_APP_PASSWORD} Those offer one only once two-step verification is on."
_SWITCH_ON = "Switch IMAP on in the account's settings first."
_OWN_PASSWORD = f"{_SWITCH_ON} With two-step verification on, it takes an app password."
_OAUTH = f"{_SWITCH_ON} It takes no password, only OAuth: the moderator's guide names a program that prints the token."
_FASTMAIL = f"{_APP_PASSWORD} The Basic plan has no IMAP, and cannot be used."
_ZOHO = f"{_OWN_PASSWORD} New free accounts have no IMAP, and cannot be used."
_WEB_DE = f"{_OWN_PASSWORD} Switch off the folder Unbekannt, or mail from new senders is not read."
_QQ = f"{_SWITCH_ON} The code that it then gives you is the password."


class Provider(NamedTuple):
    name: str
    domains: str
    imap: str
    smtp: str
    advice: str
    auth: str = "password"


_YAHOO = "yahoo.com yahoo.co.uk yahoo.ca yahoo.de yahoo.fr yahoo.it yahoo.es yahoo.com.au yahoo.com.br ymail.com"
_OUTLOOK = "outlook.com outlook.de outlook.fr hotmail.com hotmail.co.uk hotmail.de hotmail.fr live.com msn.com"
PROVIDERS = (
    Provider("Gmail", "gmail.com googlemail.com", "imap.gmail.com", "smtp.gmail.com:465", _TWO_STEP),
    Provider("Outlook", _OUTLOOK, "outlook.office365.com", "smtp-mail.outlook.com:587", _OAUTH, "xoauth2"),
    Provider("Yahoo", _YAHOO, "imap.mail.yahoo.com", "smtp.mail.yahoo.com:465", _APP_PASSWORD),
    Provider("iCloud", "icloud.com me.com mac.com", "imap.mail.me.com", "smtp.mail.me.com:587", _TWO_STEP),
    Provider("AOL", "aol.com", "imap.aol.com", "smtp.aol.com:465", _APP_PASSWORD),
    Provider("Fastmail", "fastmail.com fastmail.fm", "imap.fastmail.com", "smtp.fastmail.com:465", _FASTMAIL),
    Provider("Zoho", "zoho.com zohomail.com", "imap.zoho.com", "smtp.zoho.com:465", _ZOHO),
    Provider("GMX", "gmx.net gmx.de gmx.at gmx.ch", "imap.gmx.net", "mail.gmx.net:587", _OWN_PASSWORD),
    Provider("GMX", "gmx.com gmx.us gmx.co.uk gmx.fr", "imap.gmx.com", "mail.gmx.com:587", _OWN_PASSWORD),
    Provider("WEB.DE", "web.de", "imap.web.de", "smtp.web.de:587", _WEB_DE),
    Provider("QQ", "qq.com foxmail.com", "imap.qq.com", "smtp.qq.com:465", _QQ),
)


def provider_of(address: str) -> Provider | None:
    domain = address.rpartition("@")[2].lower()
    return next((provider for provider in PROVIDERS if domain in provider.domains.split()), None)
