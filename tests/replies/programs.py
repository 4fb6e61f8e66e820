"""More layouts of replies, in the manner of ../shared/replies/shapes.py and with its helpers.

They are model-written, from the RFCs and from what is said of each program: none was saved by the program itself.
"""

import base64
import re
import runpy
import struct
from email.message import EmailMessage
from html import escape, unescape
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import quote

from asn1crypto import cms

s = SimpleNamespace(**runpy.run_path(str(Path(__file__).resolve().parents[3] / "shared/replies/shapes.py")))
SHAPES, SILENT = {}, {}
LEGAL = (
    "CONFIDENTIALITY NOTICE: This e-mail and any attachments are for the sole use of the intended recipient. If you "
    "are not the intended recipient, please do not read, copy or pass on this message, and discard it. The company "
    "accepts no claim for any damage. Orders to buy or sell cannot be accepted by e-mail."
)
PIXEL = b"\x89PNG\r\n\x1a\n"


def shape(function):
    SHAPES[function.__name__] = function
    return function


def silent(function):
    SILENT[function.__name__] = function
    return function


def _fields(mail, sender):
    name, address = s.referee(mail)
    return {"who": s.who(mail), "name": name, "address": address, "to": sender, "subject": mail["Subject"]}


# What stands between the typed words and our mail, and the mark before each of our lines.
_BETWEEN = {
    "groupwise": ("\n\n>>> {who} 12/25/2026 4:16 PM >>>\n", ""),
    "aol": ("\n\nIn a message dated 12/25/2026 4:16:37 PM Eastern Standard Time, {address} writes:\n\n", ""),
    "aol_webmail": (
        "\n\n\n-----Original Message-----\nFrom: {who}\nTo: {to}\nSent: Fri, Dec 25, 2026 4:16 pm\nSubject: {subject}\n\n",
        "",
    ),
    "gmx": (
        "\n \n \n\nGesendet: Freitag, 25. Dezember 2026 um 16:16 Uhr\nVon: {who}\nAn: {to}\nBetreff: {subject}\n",
        "",
    ),
    "gmx_app": ("\n--\nDiese Nachricht wurde von meinem Android Mobiltelefon mit GMX Mail gesendet.Am 25.12.26, 16:16 schrieb {who}:\n", ""),
    "orange": ("\n\n \n\n> Message du 25/12/26 16:16\n> De : {name}\n> A : {to}\n> Copie à : \n> Objet : {subject}\n> \n", "> "),
    "libero": ("\n\n> Il 25/12/2026 16:16 CET {who} ha scritto:\n> \n>  \n", "> "),
    "seznam": ("\n\n---------- Původní e-mail ----------\nOd: {who}\nKomu: {to}\nDatum: 25. 12. 2026 16:16:37\nPředmět: {subject}\n\"", ""),
    "mail_ru": ("\n \n--\nОтправлено из Mail.ru для Android пятница, 25 декабря 2026г., 16:16 +03:00 от {name}  {address} :\n\n", ">"),
    "yandex": ("\n\n25.12.2026, 16:16, \"{name}\" <{address}>:\n", "> "),
    "naver": ("\n\n-----Original Message-----\nFrom: \"{name}\"<{address}>\nTo: {to};\nCc:\nSent: 2026-12-25 (금) 16:16:37 (GMT+09:00)\nSubject: {subject}\n\n", ""),
    "foxmail": ("\n\n\n\npat@example.org\n \n发件人： {name}\n发送时间： 2026-12-25 16:16\n收件人： Pat\n主题： {subject}\n", ""),
    "aliyun": ("\n" + "-" * 66 + "\n发件人：{who}\n发送时间：2026年12月25日(星期五) 16:16\n收件人：{to}\n主　题：{subject}\n", ""),
    "rediff": ("\n\nFrom: {who}\nSent: Fri, 25 Dec 2026 16:16:37\nTo: {to}\nSubject: {subject}\n\n", ""),
    "tuta": ("\n-- \n Sent with Tuta; enjoy secure & ad-free emails: \n https://example.com\n\n\n25 Dec 2026, 16:16 by {address}:\n\n", "> "),
    "hey": ("\n\nOn December 25, 2026, {who} wrote:\n", "> "),
    "superhuman": ("\n\nSent via Superhuman ( https://example.com/?vip=pat )\n\nOn Fri, Dec 25, 2026 at 4:16 PM, {name} < {address} > wrote:\n\n", "> "),
    "spark": ("\nOn 25 Dec 2026 at 16:16 +0000, {who}, wrote:\n", "> "),
    "airmail": ("\n\nOn 25 December 2026 at 16:16:37, {name} ({address}) wrote:\n\n", ""),
    "zoho": ("\n\nSent using https://example.com/mail/\n\n\n\n---- On Fri, 25 Dec 2026 16:16:37 +0000 {who} wrote ---\n\n\n", ""),
    "bluemail": ("\n\n\u2063Get BlueMail for Android \u200b\n\nOn 25 Dec 2026, 16:16, at 16:16, {who} wrote:\n", ">"),
    "htc": ("\n\nSent from my HTC\n\n----- Reply message -----\nFrom: {who}\nTo: {to}\nSubject: {subject}\nDate: Fri, Dec 25, 2026 16:16\n\n", ""),
    "blackberry_10": ("\n\n  Original Message  \nFrom: {name}\nSent: Friday, 25 December 2026 16:16\nTo: Pat\nSubject: {subject}\n\n", ""),
    "windows_mail": ("\n\nSent from Mail<https://example.com/?LinkId=550986> for Windows\n\nFrom: {name}<mailto:{address}>\nSent: 25 December 2026 16:16\nTo: Pat<mailto:pat@example.org>\nSubject: {subject}\n\n", ""),
    "live_mail": ("\n\n-----Original Message----- \nFrom: {name} \nSent: Friday, December 25, 2026 4:16 PM \nTo: Pat \nSubject: {subject} \n\n", ""),
    "hotmail": ("\n\n> From: {address}\n> To: pat@example.org\n> Subject: {subject}\n> Date: Fri, 25 Dec 2026 16:16:37 +0000\n> \n", "> "),
    "old_yahoo": ("\n\n--- On Fri, 12/25/26, {who} wrote:\n\n> From: {who}\n> Subject: {subject}\n> To: {to}\n> Date: Friday, December 25, 2026, 4:16 PM\n", "> "),
    "notes_wrote": ("\n\n{who} wrote on 25/12/2026 16:16:37:\n\n> From: {who}\n> To: {to}\n> Date: 25/12/2026 16:16\n> Subject: {subject}\n> \n", "> "),
    "notes_columns": ("\n\n\n\n             {name}\n             <{address}>                                   To\n                                       {to}\n             25/12/2026 16:16                                           cc\n\n                                                                   Subject\n                                       {subject}\n\n\n", ""),
    "gnus": ("\n\n{who} writes:\n\n", "> "),
    "supercite": ('\n\n>>>>> "1r" == {who} writes:\n\n', "    1r> "),
    "the_bat": ("\n\nFriday, December 25, 2026, 4:16:37 PM, you wrote:\n\n", "1r> "),
    "eudora": ("\n\nAt 04:16 PM 12/25/2026, you wrote:\n", ">"),
    "pegasus": ("\n\nOn 25 Dec 2026 at 16:16, {name} wrote:\n\nFrom:\t{who}\nTo:\t{to}\nSubject:\t{subject}\nDate sent:\tFri, 25 Dec 2026 16:16:37 +0000\n\n", "> "),
    "claws": ("\n\nOn Fri, 25 Dec 2026 16:16:37 +0000\n{who} wrote:\n\n", "> "),
    "mutt_star": ("\n\n* {who} [2026-12-25 16:16]:\n", ": "),
    "mailx_tab": ("\n\n\tFrom {address} Fri Dec 25 16:16:37 2026\n\tSubject: {subject}\n\n", "\t"),
    "hash_marks": ("\n\nThus spake {name}:\n", "# "),
    "percent_marks": ("\n\n{name} said:\n", "% "),
    "no_heading": ("\n\n", ""),
    "rule_alone": ("\n\n-----Original Message-----\n", ""),
    "persian": ("\n\nدر تاریخ جمعه ۴ دی ۱۴۰۵، ۱۶:۱۶ {who} نوشت:\n\n", "> "),
    "vietnamese": ("\n\nVào Th 6, 25 thg 12, 2026 vào lúc 16:16 {name} <\n{address}> đã viết:\n\n", "> "),
    "turkish": ("\n\n{who}, 25 Ara 2026 Cum, 16:16 tarihinde şunu\nyazdı:\n\n", "> "),
    "swedish": ("\n\nSkickat från min iPhone\n\n> 25 dec. 2026 kl. 16:16 skrev {who}:\n> \n", "> "),
    "outlook_japanese": ("\n\n________________________________\n差出人: {who}\n送信日時: 2026年12月25日 16:16\n宛先: {to}\n件名: {subject}\n\n", ""),
    "outlook_russian": ("\n\nОт: {who}\nОтправлено: 25 декабря 2026 г. 16:16\nКому: {to}\nТема: {subject}\nВажность: Высокая\n\n", ""),
    "outlook_first_contact": ("\n\nFrom: {who}\nSent: Friday, December 25, 2026 4:16 PM\nTo: {to}\nSubject: [EXT] {subject}\n\nYou don't often get email from {address}. Learn why this is important<https://example.com/why>\n\n", ""),
    "gateway_in_the_quote": ("\n\nOn Fri, Dec 25, 2026 at 4:16 PM {who} wrote:\n\n> ZjQcmQRYFpfptBannerStart\n> This Message Is From an External Sender\n> Do not buy gift cards or pay invoices. Report Suspicious\n> ZjQcmQRYFpfptBannerEnd\n", "> "),
    "forwarded_back": ("\n\n---------- Forwarded message ---------\nFrom: {who}\nDate: Fri, Dec 25, 2026 at 4:16 PM\nSubject: {subject}\nTo: {to}\n\n\n", ""),
    "apple_forwarded": ("\n\nBegin forwarded message:\n\n> From: {who}\n> Date: 25 December 2026 at 16:16:37 GMT\n> To: {to}\n> Subject: {subject}\n> \n", "> "),
    "legal_above_the_quote": (f"\n\nPat Example | Buyer\nExample Rail Ltd, 15 Station Road\n\n{LEGAL}\n\nOn 25/12/2026 16:16, {{name}} wrote:\n", "> "),
    "antivirus": ("\n\n<https://example.com/sig?utm_medium=email>\nVirus-free.www.example.com\n<#DAB4FAD8-2DD7-40BB-A1B8-4E2AA1F9FDF2>\n\nOn Fri, 25 Dec 2026 at 16:16, {who} wrote:\n\n", "> "),
}  # fmt: skip


def _with_between(between, mark, quoted):
    def write(typed, mail, sender):
        return s.make(mail, sender, typed + between.format(**_fields(mail, sender)) + s.marked(quoted(mail), mark))

    return write


for _number, (_name, _layout) in enumerate(_BETWEEN.items()):
    _quoted = (s.rendered, s.plain, lambda mail: s.wrapped(s.rendered(mail, " ( {} )", " "), 72))[_number % 3]
    SHAPES[_name] = _with_between(*_layout, _quoted)


def _unthreaded(raw):
    return re.sub(rb"(?m)^(?:In-Reply-To|References):.*\n(?:[ \t].*\n)*", b"", raw)


@shape
def no_thread_headers_marked(typed, mail, sender):
    return _unthreaded(s.make(mail, sender, s.usual(typed, mail)))


@shape
def no_thread_headers_unmarked(typed, mail, sender):
    return _unthreaded(s.outlook_web(typed, mail, sender))


@shape
def no_thread_headers_no_heading(typed, mail, sender):
    return _unthreaded(s.make(mail, sender, f"{typed}\n\n{s.rendered(mail)}"))


@shape
def no_thread_headers_cut_short(typed, mail, sender):
    quoted = "\n".join(s.rendered(mail).split("\n")[:14])
    return _unthreaded(s.make(mail, sender, f"{typed}\n\n{s.on(mail)}\n\n{quoted}\n"))


@shape
def quote_clipped(typed, mail, sender):
    quoted = s.rendered(mail, "")[:430]
    return s.make(mail, sender, f"{typed}\n\n{s.block(mail, sender)}\n{quoted}...\n\n[Message clipped]\n")


@shape
def only_a_selection_is_quoted(typed, mail, sender):
    return s.make(mail, sender, f"{s.on(mail)}\n{s.marked(s.plain(mail).splitlines()[0])}\n{typed}\n")


@shape
def snipped_and_interleaved(typed, mail, sender):
    lines, (first, *rest) = s.plain(mail).splitlines(keepends=True), typed.split("\n")
    top, bottom = s.marked("".join(lines[:2])), s.marked("".join(lines[-4:]))
    return s.make(mail, sender, f"{s.on(mail)}\n{top}\n{first}\n\n[...]\n{bottom}\n{''.join(rest)}\n")


@shape
def below_an_unmarked_quote(typed, mail, sender):
    return s.make(mail, sender, f"\n\n{s.RULE}\n{s.block(mail, sender)}\n{s.rendered(mail)}\n{typed}\n")


@shape
def between_heading_and_unmarked_quote(typed, mail, sender):
    return s.make(mail, sender, f"{s.RULE}\n{s.block(mail, sender)}\n{typed}\n\n{s.rendered(mail)}")


@shape
def inside_an_unmarked_quote(typed, mail, sender):
    top, _, bottom = s.rendered(mail).partition("\n\n")
    return s.make(mail, sender, f"\n{s.RULE}\n{s.block(mail, sender)}\n{top}\n{typed}\n\n{bottom}")


@shape
def typed_at_the_end_of_the_blockquote(typed, mail, sender):
    return s.make(
        mail, sender, html=f"<div>{escape(s.on(mail))}</div><blockquote>{s.page(mail)}{s.divs(typed)}</blockquote>"
    )


@shape
def links_as_footnotes(typed, mail, sender):
    links = re.findall(r'href="([^"]*)"', s.page(mail))
    numbers = iter(range(1, 999))
    quoted = re.sub("\0", lambda _: f" [{next(numbers)}]", s.rendered(mail, "\0"))
    notes = "".join(f"[{number}] {unescape(link)}\n" for number, link in enumerate(links, 1))
    return s.make(mail, sender, f"{typed}\n\n{s.on(mail)}\n\n{s.marked(quoted)}\n\nLinks:\n------\n{notes}")


@shape
def links_decoded(typed, mail, sender):
    from urllib.parse import unquote

    quoted = re.sub(r"<mailto:\S*>", lambda link: " ".join(unquote(link[0]).split()), s.rendered(mail))
    return s.make(mail, sender, f"{typed}\n\n{s.block(mail, sender)}\n{s.wrapped(quoted, 76)}")


@shape
def links_cut_at_the_margin(typed, mail, sender):
    quoted = re.sub(r"(.{76})(?=.)", "\\1\n", s.rendered(mail, " <{}> "))
    return s.make(mail, sender, f"{typed}\n\n{s.block(mail, sender)}\n{quoted}")


@shape
def links_rewritten(typed, mail, sender):
    quoted = re.sub(
        r"mailto:[^>]*",
        lambda link: f"https://example.com/v3/__{quote(link[0]).replace('%', '*')}__;!!x$",
        s.rendered(mail),
    )
    return s.make(mail, sender, f"{typed}\n\n{s.block(mail, sender)}\n{quoted}")


@shape
def style_sheet_in_the_quote(typed, mail, sender):
    page = mail.get_body(("html",)).get_content()
    style = " ".join(re.findall(r"(?s)<style>(.*?)</style>", page)) or "p {margin: 0} .bid {color: red}"
    return s.make(mail, sender, f"{typed}\n\n    {s.on(mail)}  \n \n #yiv123 {style}{s.rendered(mail, '', ' | ')}")


@shape
def quote_on_one_line(typed, mail, sender):
    return s.make(mail, sender, f"{typed}\n\n{s.on(mail)}{' '.join(s.rendered(mail, '').split())}\n")


@shape
def everything_on_one_line(typed, mail, sender):
    text = f"{typed} {s.on(mail)} {s.rendered(mail, '')}"
    return s.make(mail, sender, " ".join(text.split()), s.cited(typed, mail))


@shape
def yahoo_android(typed, mail, sender):
    return s._yahoo(typed, mail, sender, "\n\nYahoo Mail: Search, Organize, Conquer \n \n")


@shape
def samsung_no_advert(typed, mail, sender):
    return s._samsung(typed, mail, sender, "")


@shape
def samsung_german(typed, mail, sender):
    return s._samsung(typed, mail, sender, "Von meinem/meiner Galaxy gesendet")


@shape
def plain_part_is_a_notice(typed, mail, sender):
    return s.make(mail, sender, "This message needs a mail program that shows HTML.\n", s.cited(typed, mail))


@shape
def plain_part_is_empty(typed, mail, sender):
    return s.make(mail, sender, "\n", s.cited(typed, mail))


@shape
def plain_part_holds_html(typed, mail, sender):
    return s.make(mail, sender, f"<html><body>{s.cited(typed, mail)}</body></html>")


@shape
def html_with_hidden_text(typed, mail, sender):
    hidden = '<div style="display:none;font-size:1px">pass External sender</div><!--[if mso]>pass<![endif]-->'
    return s.make(mail, sender, html=hidden + s.cited(typed, mail))


@shape
def html_with_a_struck_word(typed, mail, sender):
    html = "<div><s>pass</s></div>" + s.cited(typed, mail)
    return s.make(mail, sender, "pass\n" + s.usual(typed, mail), html)


@shape
def html_table_signature(typed, mail, sender):
    card = '<table><tr><td><img src="cid:logo" alt="Example Rail"></td><td>Pat Example<br>M: 07700 900 123</td></tr></table>'
    return s.make(mail, sender, html=s.divs(typed) + card + s.cited("", mail))


@shape
def utf_16(typed, mail, sender):
    return s.make(mail, sender, s.usual(typed, mail), charset="utf-16", cte="base64")


@shape
def utf_7(typed, mail, sender):
    return s.make(mail, sender, s.usual(typed, mail), charset="unicode-1-1-utf-7", codec="utf-7", cte="base64")


@shape
def enriched_text(typed, mail, sender):
    reply = s.head(mail, sender)
    body = s.usual(typed, mail).replace("<", "<<").replace("\n", "\n\n")
    reply.set_content(f"<fontfamily><param>Times</param>{body}</fontfamily>", "enriched")
    return bytes(reply)


@shape
def relay_adds_a_list_header(typed, mail, sender):
    return s.make(mail, sender, s.usual(typed, mail), headers={"List_Unsubscribe": "<https://example.com/u>"})


@shape
def exchange_asks_for_no_auto_reply(typed, mail, sender):
    return s.make(
        mail, sender, s.usual(typed, mail), headers={"X_Auto_Response_Suppress": "All", "Auto_Submitted": "no"}
    )


@shape
def footer_in_a_part_of_its_own(typed, mail, sender):
    reply = s.fill(s.head(mail, sender), s.usual(typed, mail), s.cited(typed, mail))
    reply.add_attachment(f"{LEGAL}\n", disposition="inline")
    return bytes(reply)


@shape
def footer_as_a_text_file(typed, mail, sender):
    reply = s.fill(s.head(mail, sender), s.usual(typed, mail))
    reply.add_attachment(f"{LEGAL}\n", filename="disclaimer.txt")
    return bytes(reply)


@shape
def footer_below_a_marked_quote(typed, mail, sender):
    return s.make(mail, sender, f"{s.usual(typed, mail)}\n{s.wrapped(LEGAL, 72)}")


@shape
def footer_with_the_quote_deleted(typed, mail, sender):
    return s.make(mail, sender, f"{typed}\n\n{s.RULE}\n{s.wrapped(LEGAL, 72)}")


@shape
def our_mail_attached(typed, mail, sender):
    reply = s.fill(s.head(mail, sender, "Fwd: "), f"{typed}\n")
    reply.add_attachment(mail)
    return bytes(reply)


@shape
def gateway_wraps_the_mail(typed, mail, sender):
    reply = s.fill(s.head(mail, sender), "This mail was scanned. The original is attached.\n")
    reply.add_attachment(s.fill(s.head(mail, sender), s.usual(typed, mail)))
    return bytes(reply)


@shape
def picture_splits_the_text(typed, mail, sender):
    reply = s.fill(s.head(mail, sender), "\n")
    reply.add_attachment(PIXEL, "image", "png", disposition="inline", filename="map.png")
    reply.add_attachment(s.usual(typed, mail), disposition="inline")
    return bytes(reply)


def _with_file(mail, sender, text, data, *kind, **how):
    reply = s.fill(s.head(mail, sender), text)
    reply.add_attachment(data, *kind, **how)
    return bytes(reply)


@shape
def text_file_from_notepad(typed, mail, sender):
    data = typed.replace("\n", "\r\n").encode("utf-16")
    return _with_file(mail, sender, s.usual("See the attached.", mail), data, "text", "plain", filename="Orders.TXT")


@shape
def text_file_and_no_text(typed, mail, sender):
    return _with_file(mail, sender, "", typed.encode("utf-8-sig"), "application", "octet-stream", filename="turn.txt")


@shape
def text_file_holds_the_whole_reply(typed, mail, sender):
    return _with_file(mail, sender, "", s.usual(typed, mail).encode(), "text", "plain", filename="text_0.txt")


@shape
def body_has_a_file_name(typed, mail, sender):
    reply = s.head(mail, sender)
    reply.set_content(s.usual(typed, mail), disposition="inline", filename="msg-1234-0")
    return bytes(reply)


@shape
def winmail_alone(typed, mail, sender):
    return s._winmail(typed, mail, sender, False)


def _tnef_with(tag, value):
    """One MAPI property of the binary type (MS-OXTNEF)."""
    data = struct.pack("<IHHII", 1, 0x102, tag, 1, len(value)) + value + b"\0" * (-len(value) % 4)
    attribute = struct.pack("<BII", 1, 0x69003, len(data)) + data + struct.pack("<H", sum(data) & 0xFFFF)
    return s._tnef("")[: -len(b"\0") - 11] + attribute


@shape
def winmail_with_html(typed, mail, sender):
    page = s._owa(typed, mail, sender)[1].encode("cp1252", "xmlcharrefreplace")
    return _with_file(mail, sender, "", _tnef_with(0x1013, page), "application", "ms-tnef", filename="winmail.dat")


@shape
def winmail_with_rich_text(typed, mail, sender):
    text = s._owa(typed, mail, sender)[0].encode("ascii", "replace").replace(b"\n", b"\\par\r\n")
    rtf = b"{\\rtf1\\ansi\\ansicpg1252{\\fonttbl{\\f0 Calibri;}}\\f0 " + text + b"}"
    stored = struct.pack("<II4sI", len(rtf) + 12, len(rtf), b"MELA", 0) + rtf
    return _with_file(mail, sender, "", _tnef_with(0x1009, stored), "application", "ms-tnef", filename="winmail.dat")


@shape
def winmail_of_no_type(typed, mail, sender):
    data = s._tnef(s._owa(typed, mail, sender)[0])
    return _with_file(mail, sender, "", data, "application", "octet-stream", filename="WINMAIL.DAT")


@shape
def smime_detached(typed, mail, sender):
    return s._signed(typed, mail, sender, "application/pkcs7-signature", "smime.p7s")


@shape
def smime_opaque(typed, mail, sender):
    inner = {"content_type": "data", "content": bytes(s.fill(EmailMessage(), s.usual(typed, mail)))}
    signed = {"version": "v1", "digest_algorithms": [], "encap_content_info": inner, "signer_infos": []}
    data = cms.ContentInfo({"content_type": "signed_data", "content": signed}).dump()
    reply = s.head(mail, sender)
    reply.set_content(data, "application", "pkcs7-mime", filename="smime.p7m", params={"smime-type": "signed-data"})
    return bytes(reply)


@shape
def pgp_inline_in_html(typed, mail, sender):
    armour = f"-----BEGIN PGP SIGNATURE-----\nVersion: Example-PGP 1.0\n\n{base64.encodebytes(bytes(96)).decode()}=AAAA\n-----END PGP SIGNATURE-----"
    text = f"-----BEGIN PGP SIGNED MESSAGE-----\nHash: SHA512\n\n{typed}\n{armour}"
    return s.make(mail, sender, html=s.cited(text, mail))


@shape
def answers_its_own_earlier_reply(typed, mail, sender):
    earlier = f"On Fri, Dec 25, 2026 at 5:00 PM {sender} wrote:\n" + s.marked(s.usual("Thinking about it", mail))
    return s.make(mail, sender, f"{typed}\n\n{earlier}")


@shape
def answers_its_own_earlier_reply_unmarked(typed, mail, sender):
    heading = (
        f"From: {sender}\nSent: Friday, December 25, 2026 5:00 PM\nTo: {s.who(mail)}\nSubject: RE: {mail['Subject']}\n"
    )
    earlier = s._owa("Thinking about it", mail, sender)[0]
    return s.make(mail, sender, f"{typed}\n{s.RULE}\n{heading}\n{earlier}")


def _automatic(prefix="Re: ", text=s.AWAY, **headers):
    return lambda _, mail, sender: s.make(mail, sender, text, prefix=prefix, headers=headers)


SILENT |= {
    "rfc_3834": _automatic(Auto_Submitted="auto-replied (vacation)"),
    "precedence_bulk": _automatic(Precedence="bulk"),
    "null_sender": _automatic(Return_Path="<>"),
    "apple_vacation": _automatic(X_Apple_Action="VACATION"),
    "communigate": _automatic(X_Autogenerated="Reply"),
    "qmail": _automatic(Delivered_To="Autoresponder"),
    "post_office": _automatic(X_POST_MessageClass="9; Autoresponder"),
    "firstclass": _automatic(X_FC_MachineGenerated="true"),
    "qq_holiday": _automatic(X_QQ_AUTO_REPLY="true"),
    "subject_polish": _automatic("Odpowiedź automatyczna: ", "Jestem poza biurem do 4 stycznia.\n"),
    "subject_russian": _automatic("Автоматический ответ: ", "Я в отпуске до 4 января.\n"),
    "subject_norwegian": _automatic("Automatisk svar: "),
    "subject_korean": _automatic("자동 회신: "),
    "subject_italian": _automatic("Fuori sede: "),
    "subject_german": _automatic("Abwesend: "),
    "subject_in_brackets": _automatic("[Auto-Reply] Re: "),
    "subject_gmail": _automatic("Out of office until Monday Re: "),
    "outlook_reaction_german": lambda _, mail, sender: s.make(
        mail, sender, *s._owa("[like]  Pat Example hat auf Ihre Nachricht reagiert:", mail, sender)
    ),
}


@silent
def subject_of_its_own(typed, mail, sender):
    reply = s.fill(s.head(mail, sender), s.AWAY)
    reply.replace_header("Subject", "AUTO: Pat Example is out of the office (returning 04/01/2027)")
    return bytes(reply)


@silent
def subject_ends_with_the_notice(typed, mail, sender):
    reply = s.fill(s.head(mail, sender), s.AWAY)
    reply.replace_header("Subject", f"Re: {mail['Subject']} (Out of office)")
    return bytes(reply)


@silent
def rfc_9078_reaction(typed, mail, sender):
    reply = s.fill(s.head(mail, sender), "\U0001f44d\n")
    reply["Content-Disposition"] = "reaction"
    return bytes(reply)


@silent
def outlook_reaction_in_html(typed, mail, sender):
    said = '<table><tr><td><img alt="like" src="https://example.com/like.png"></td><td><b>Pat Example</b> reacted to your message:</td></tr></table>'
    return s.make(mail, sender, html=said + s._owa("", mail, sender)[1])
