"""The two lines that an order form stands between."""

import re

BEGIN, END = "# BEGIN ORDERS", "# END ORDERS"
# Either, as it may come back from a phone or a page's source. The group is BEGIN or END, in any case.
MARKER = re.compile(r"(?:[#＃](?:\s|&nbsp;)?)?\b(?P<which>BEGIN|END)(?:\s|&nbsp;)+ORDERS\b", re.IGNORECASE)
