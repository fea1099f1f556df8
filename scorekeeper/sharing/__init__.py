"""What a link opens: the live stream, the picture and the printed sheet."""
