"""Lessons, worksheets, marking and offline pages."""
