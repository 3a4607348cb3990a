"""The sheet, its history, and changes made to it by hand."""
