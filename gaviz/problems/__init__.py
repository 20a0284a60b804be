"""The built-in problems, one a file."""
