"""What mail programs and good manners put around a reply, in many languages."""

import re


def _any(words: str) -> str:
    return f"(?:{'|'.join(words.split()).replace('_', ' ')})"


_FROM = _any(
    "from von de da van fra från frá od lähettäjä feladó kimden от від από מאת من 发件人 寄件者 差出人 보낸_사람"
)
_WROTE = _any(
    r"wrote writes schrieb écrit escribió escreveu scritto schreef skrev kirjoitti napisał\S* pisze napsal\S* írta "
    r"yazdı пишет написа\S+ έγραψε 写道 寫道 書きました メール 작성"
)
_HELLO = _any(
    r"hi hello hey hiya dear greetings (?:good_)?(?:morning|afternoon|evening) hallo moin servus liebe[r]? "
    r"guten_(?:tag|morgen|abend) bonjour bonsoir salut hola olá oi ciao salve hoi hej hei cześć ahoj привет "
    r"здравствуйте 你好 您好 こんにちは"
)
_BYE = _any(
    r"(?:many_)?thanks thank_you thx cheers (?:(?:best|kind|warm)_)?(?:regards|wishes) (?:all_the_)?best yours bye "
    r"danke (?:(?:viele|liebe|beste)_)?grü(?:ß|ss)e gru(?:ß|ss) merci cordialement gracias saludos grazie groeten 谢谢"
)
_SENT = _any(
    r"sent_(?:from|with|via|using) get von_meinem gesendet_(?:von|mit) envoyé_(?:de|depuis|à_partir) obtenir "
    r"télécharger enviado_(?:desde|do|de) obtener inviato_da verstuurd_vanaf verzonden_(?:vanaf|met|vanuit) "
    r"skickat_från sendt_fra wysłane_z отправлено"
)

FROM_LINE = re.compile(rf"\W{{0,3}}{_FROM}\*?\s?[:：]", re.IGNORECASE)
LABELLED = re.compile(r"\*?[^\W\d][^:：#{]{0,20}[:：]")
RULE = re.compile(r"[-_=*—–─]{5,}")
TITLED_RULE = re.compile(r"-{4,} ?\w[^-]{1,60}(?:-\w[^-]{1,30})?-{4,}")  # -----Original Message-----
WROTE = re.compile(rf"{_WROTE}(?!\w).{{0,120}}[:：]$", re.IGNORECASE)
DATE = re.compile(r"\b20\d\d|\d[:/.]\d\d")
DATE_OR_ADDRESS = re.compile(rf"{DATE.pattern}|\w@\w")
GREETING = re.compile(
    rf"{_HELLO}(?:, \w+|(?: [\w.]+){{0,2}}) ?[,.!，！]*|dear [\w. ]{{1,20}}:"
    r"|(?:here(?: is| are|['’]s) )?my (?:orders?|move|turn) ?:",
    re.IGNORECASE,
)
FAREWELL = re.compile(rf"{_BYE}(?!\w)[ ,.!]*", re.IGNORECASE)
ADVERT = re.compile(
    rf"{_SENT} .{{0,25}}(?:phone|ipad|android|mail|outlook|galaxy|mobile|device).{{0,80}}"
    r"|发自我的.{1,20}|從我的.{1,20}|i(?:phone|pad)から送信",
    re.IGNORECASE,
)
