"""Templates of reports, pages and mails."""
