"""Pastes a sheet, and answers its questions."""

from pathlib import Path

from characters.files.imports import arrive
from rules.shipped.files import shipped_rulebook

POSTS = Path(__file__).with_name("posts")


def paste(text, system="ffrpg", **answers):
    """`answers` go from a word of a question to the option chosen."""
    book = shipped_rulebook(system)
    asked = arrive(text, book).doubts.questions.values()
    chosen = {q.field: pick for q in asked for word, pick in answers.items() if word in q.text}
    return arrive(text, book, answers=chosen)


def options(arrival):
    return [(q.options, q.answer) for q in arrival.doubts.questions.values()]


def items(arrival):
    return [(item.name, item.quantity, item.note) for item in arrival.sheet.items.values()]
