"""What every part of the API shares: reading JSON, errors, the schema and its page."""
