"""The layout of our own spreadsheets, which the export writes and the reader knows again."""
