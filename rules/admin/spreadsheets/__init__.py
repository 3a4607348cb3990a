"""A rulebook's lists as CSV and XLSX files."""
