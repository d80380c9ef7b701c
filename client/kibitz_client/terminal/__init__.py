"""The full-screen client. Only `words` may be imported without loading Textual."""
