"""The first release's reader of replies, kept for programs that call it. The referee uses `pbem.replies`."""
