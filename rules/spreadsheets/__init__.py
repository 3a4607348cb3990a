"""Reads and writes CSV and XLSX files, whatever their rows stand for."""
