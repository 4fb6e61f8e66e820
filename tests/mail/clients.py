"""Replies laid out as five mail programs write them."""

import re
import textwrap
from email import message_from_bytes, policy
from email.message import EmailMessage
from email.utils import make_msgid
from html import escape

CLIENTS = ("gmail", "outlook", "apple", "thunderbird", "mutt")


def reply(client, original_bytes, typed, edit=None, *, below=None, html_only=False, sender=None):
    """A reply from the original's addressee, or `sender`, who types `typed`.

    `edit` changes the original's text inside the quote: an (old, new) pair, or a function from text to text.
    `below` puts the typing under the quote, as is usual in Thunderbird and mutt. Those two write no HTML.
    """
    original = message_from_bytes(original_bytes, policy=policy.default)
    text = original.get_body(("plain",)).get_content().replace("\r\n", "\n").rstrip("\n")
    if edit:
        edited = edit(text) if callable(edit) else text.replace(*edit)
        assert edited != text, "the edit changed nothing"
        # Gmail and Apple Mail break the quote where a new line is typed; the others leave the marks to the writer.
        lines = [(line, line in text.split("\n") or client not in ("gmail", "apple")) for line in edited.split("\n")]
    else:
        lines = [(line, True) for line in text.split("\n")]
    mail = EmailMessage(policy=policy.SMTP)
    mail["From"], mail["To"] = sender or original["To"], original["From"]
    mail["Subject"] = ("RE: " if client == "outlook" else "Re: ") + original["Subject"].removeprefix("Re: ")
    mail["Date"] = original["Date"]
    mail["Message-ID"] = make_msgid(domain=f"{client}.example.org")
    mail["In-Reply-To"] = original["Message-ID"]
    mail["References"] = f"{original.get('References', '')} {original['Message-ID']}".strip()
    below = client in ("thunderbird", "mutt") if below is None else below
    _WRITERS[client](mail, original, typed, lines, below, html_only)
    return mail.as_bytes()


def _arrange(own, quote, below, gap="\n\n"):
    return gap.join([quote, own] if below else [own, quote]) + "\n"


def _marked(lines):
    return "\n".join(f"> {line}".rstrip() if quoted else line for line, quoted in lines)


def _wrap(line, width):
    return textwrap.wrap(line, width, break_long_words=False, break_on_hyphens=False) or [""]


def _divs(text, tag="div"):
    """As an editor keeps what is typed: a block for each line, and no-break spaces for indentation."""
    lines = (re.sub(r"^ +", lambda spaces: "&nbsp;" * len(spaces[0]), escape(line)) for line in text.split("\n"))
    return "".join(f"<{tag}>{line or '<br>'}</{tag.split()[0]}>\n" for line in lines)


def _blockquote(lines, attributes):
    start, end = f"<blockquote {attributes}><pre>", "</pre></blockquote>"
    inside = "".join(escape(line) + "\n" if quoted else end + _divs(line) + start for line, quoted in lines)
    return (start + inside + end).replace(start + end, "")


def _set_parts(mail, plain, page, html_only, cte, charset="utf-8"):
    try:
        (plain + page).encode(charset)
    except UnicodeEncodeError:
        charset = "utf-8"
    if html_only:
        mail.set_content(page, subtype="html", cte=cte, charset=charset)
    else:
        mail.set_content(plain, cte=cte, charset=charset)
        mail.add_alternative(page, subtype="html", cte=cte, charset=charset)


def _gmail(mail, original, typed, lines, below, html_only):
    wrote = f"On Fri, Jan 8, 2027 at 10:15\u202fAM {original['From']} wrote:"
    own = "\n".join(piece for line in typed.split("\n") for piece in _wrap(line, 76))
    wrapped = [(piece, quoted) for line, quoted in lines for piece in _wrap(line, 74)]
    plain = _arrange(own, "\n".join(_wrap(wrote, 72)) + "\n\n" + _marked(wrapped), below)
    quote = _blockquote(lines, 'class="gmail_quote" style="margin:0px 0px 0px 0.8ex;padding-left:1ex"')
    quote = f'<div class="gmail_quote"><div dir="ltr" class="gmail_attr">{escape(wrote)}<br></div>{quote}</div>'
    page = _arrange(f'<div dir="ltr">{_divs(typed)}</div>', quote, below, "<br>")
    _set_parts(mail, plain, page, html_only, "quoted-printable")


def _outlook(mail, original, typed, lines, below, html_only):
    header = {"From": original["From"], "Sent": "Friday, January 8, 2027 10:15 AM", "To": original["To"]}
    header["Subject"] = original["Subject"]
    text = "\n".join(line for line, _ in lines)
    block = "".join(f"{name}: {value}\n" for name, value in header.items())
    plain = _arrange(typed, f"{'_' * 32}\n{block}\n{text}", below)
    block = "".join(f"<b>{name}:</b> {escape(value)}<br>\n" for name, value in header.items())
    quote = f'<div style="border:none;border-top:solid #E1E1E1 1.0pt"><p class=MsoNormal>{block}</p></div>'
    body = _arrange(_divs(typed, "p class=MsoNormal"), f"{quote}<pre>{escape(text)}</pre>", below, "<p>&nbsp;</p>")
    page = f"<html><head><style><!-- p.MsoNormal {{margin:0}} --></style></head><body>{body}</body></html>"
    _set_parts(mail, plain, page, html_only, "quoted-printable", "windows-1252")


def _apple(mail, original, typed, lines, below, html_only):
    wrote = f"On 8 Jan 2027, at 10:15, {original['From']} wrote:"
    lines = [("\ufeff" + lines[0][0], lines[0][1]), *lines[1:]]
    own = f"{typed}\n\nSent from my iPhone"
    plain = _arrange(own, _marked([(wrote, True), ("", True), *lines]), below)
    quote = f'<blockquote type="cite">{escape(wrote)}<br><br></blockquote>' + _blockquote(lines, 'type="cite"')
    page = f'<html><body dir="auto">{_arrange(_divs(own), quote, below, "<br>")}</body></html>'
    _set_parts(mail, plain, page, html_only, "base64")


def _flowed(line, marks):
    pieces = textwrap.wrap(line.rstrip(), 70, drop_whitespace=False, break_long_words=False) or [""]
    for at in range(1, len(pieces)):  # the space at a break ends the line before it
        pieces[at - 1], pieces[at] = pieces[at - 1].rstrip(" ") + " ", pieces[at].lstrip(" ")
    stuffed = (" " + piece if (marks and piece) or piece.startswith((" ", ">", "From ")) else piece for piece in pieces)
    return "\n".join(marks + piece for piece in stuffed)


def _thunderbird(mail, original, typed, lines, below, html_only):
    own = "\n".join(_flowed(line, "") for line in typed.split("\n"))
    quote = "On 1/8/27 10:15, 1880 referee wrote:\n" + "\n".join(_flowed(line, ">") for line, _ in lines)
    text = _arrange(own, quote, below) + "\n-- \nCompany: Example Ltd\nTel: 555 0100\n"
    mail.set_content(text, cte="8bit", params={"format": "flowed"})


def _mutt(mail, original, typed, lines, below, html_only):
    quote = "On Fri, Jan 08, 2027 at 10:15:00AM +0000, 1880 referee wrote:\n" + _marked(lines)
    text = _arrange(typed, quote, below) + "\n-- \nkey: 0x1234ABCD\n"
    mail.set_content(text, cte="8bit", charset="iso-8859-1" if max(text) <= "\xff" else "utf-8", disposition="inline")


_WRITERS = dict(zip(CLIENTS, (_gmail, _outlook, _apple, _thunderbird, _mutt), strict=True))
