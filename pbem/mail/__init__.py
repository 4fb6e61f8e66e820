"""Mail, whatever the game: the server configuration, reading replies, and talking to servers."""
