"""The choices that a mail program makes when it quotes, each of which goes with any other."""

import re
import textwrap
from html import unescape

NAME, ADDRESS = "1880 referee", "referee@example.org"
WHO = f"{NAME} <{ADDRESS}>"

# The subject is filled in.
HEADINGS = {
    "english": f"On Fri, 8 Jan 2027 at 10:15, {WHO} wrote:",
    "wrapped in the name": f"On Friday, the 8th of January 2027 at 10:15:07 a.m., 1880\nreferee <{ADDRESS}> wrote:",
    "wrapped before the name": f"W dniu piątek, 8 stycznia 2027 10:15:07 czasu środkowego użytkownik\n{WHO}\nnapisał:",
    "finnish": f"pe 8. tammik. 2027 klo 10.15 {NAME} ({ADDRESS}) kirjoitti:",
    "hungarian": f"{WHO} ezt írta (időpont: 2027. jan. 8., P, 10:15):",
    "korean": f"2027년 1월 8일 (금) 오전 10:15, {WHO}님이 작성:",
    "hebrew": f"\u202bבתאריך 8 בינו׳ 2027 ב-10:15 מאת \u202a{NAME}\u202c\u200f <\u202a{ADDRESS}\u202c\u200f>:\u202c",
    "arabic": f"في الجمعة، ٨ يناير ٢٠٢٧ في ١٠:١٥ ص {WHO} كتب:",
    "russian": f"Пятница, 8 января 2027, 10:15 +03:00 от {WHO}:",
    "short year": f"Op 08-01-27 om 10:15 schreef {NAME}:",
    "no date": f"Quoting {WHO}:",
    "ruled": f"---- Le ven., 08 janv. 2027 10:15:07 +0100 {WHO} a écrit ----",
    "greek": f"Από: {WHO}\nΣτάλθηκε: Παρασκευή, 8 Ιανουαρίου 2027 10:15 πμ\nΠρος: Zoë\nΘέμα: {{}}",
    "thai": f"{'_' * 20}\nจาก: {NAME}\nส่ง: 8 มกราคม 2570 10:15\nถึง: Zoë\nชื่อเรื่อง: {{}}",
    "spaced": f"Saatja: {WHO}\n\nSaadetud: 8. jaanuar 2027 10:15\n\nAdressaat: Zoë\n\nTeema: {{}}",
    "date first": f"Gesendet: Freitag, 08. Januar 2027 um 10:15 Uhr\nVon: {WHO}\nAn: Zoë\nBetreff: {{}}",
    "subject first": f"-------- Kinyume --------\nSubject: \t{{}}\nDate: \t8 Jan 2027 10:15\nFrom: \t{WHO}\nTo: \tZoë",
    "mailto": f"-----Opprinnelig melding-----\nFra: {NAME} [mailto:{ADDRESS}]\nSendt: 8. januar 2027 10:15\nEmne: {{}}",
    "padded": f"发件人:{' ' * 90}{WHO}\n发送时间: 2027年1月8日\n主　题: {{}}\n重要性: 高",
    "values below": f"From:\n{WHO}\nDate:\n8/1/27, 10:15\nTo:\nZoë <zoe@example.org>\nSubject:\n{{}}",
    "table": f"---- 回复的原邮件 ----\n| 发件人 | {WHO} |\n| 日期 | 2027年01月08日 10:15 |\n| 主题 | {{}} |",
    "none": "",
}
MARKS = ("> ", ">", " > ", "| ", "  Ref> ", "    ", "")
WIDTHS = (None, 72, 45)


def _rendered(html, link, picture, cell):
    page = re.sub(r"(?s)<head>.*</head>|<(style|title)>.*?</\1>", "", html)
    pieces = re.split(r"(?s)(<pre.*?</pre>)", page)
    page = "".join(piece if piece.startswith("<pre") else re.sub(r"\s+", " ", piece) for piece in pieces)
    page = re.sub(r'(?s)<a [^>]*?href="([^"]*)"[^>]*>(.*?)</a>', lambda found: link.format(*found.groups()), page)
    page = re.sub(r'<img[^>]*?alt="([^"]*)"[^>]*>', lambda found: picture.format(found[1]), page)
    page = re.sub(r"</?(?:p|div|h\d|tr|li|pre|br)\b[^>]*>", "\n", re.sub(r"</t[dh]>", cell, page))
    return re.sub(r"\n\s*\n", "\n\n", unescape(re.sub(r"<[^>]*>", "", page))).strip()


# Each makes a quote's text from our plain part and our HTML part.
RENDERINGS = {
    "plain": lambda text, html: text,
    "ascii": lambda text, html: text.encode("ascii", "replace").decode(),
    "mojibake": lambda text, html: text.encode().decode("cp1252", "replace"),
    "links after": lambda text, html: _rendered(html, "{1} &lt;{0}&gt;", "[image: {}]", " "),
    "footnotes": lambda text, html: _rendered(html, "{1} [1]", "", "\n"),
    "markdown": lambda text, html: _rendered(html, "[{1}]({0})", "![{}](cid:map)", " | "),
    "labels alone": lambda text, html: _rendered(html, "\n{1}\n", "{}", "").upper(),
}


def quote(text, mark, width=None, comb=False):
    """With `comb`, what a narrow window has wrapped loses its mark."""
    options = {"break_long_words": False, "break_on_hyphens": False}
    pieces = (textwrap.wrap(line, width or 9999, **options) or [""] for line in text.split("\n"))
    return "\n".join(mark + ("\n" if comb else f"\n{mark}").join(line) for line in pieces)


def laid_out(typed, heading, quoted, place):
    """`place` is above, below, or inside: between two paragraphs of the quote."""
    if place == "inside":
        gaps = list(re.finditer(r"\n[^\w\n]*(?:Ref> *)?\n", quoted))
        at = gaps[-1].start()
        return f"{heading}\n{quoted[:at]}\n\n{typed}\n{quoted[at:]}\n"
    return f"{typed}\n\n{heading}\n{quoted}\n" if place == "above" else f"{heading}\n{quoted}\n\n{typed}\n"
