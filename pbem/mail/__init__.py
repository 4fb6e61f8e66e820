"""Mail, whatever the game: the server configuration, MIME, and talking to servers."""
