"""What a person added to a mail of ours."""
