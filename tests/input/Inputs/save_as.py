"""save_as.py FORM < TEXT > FILE: writes UTF-8 text as GPSS World or a word processor saves it."""
import struct
import sys


def rtf(text, prologue, spell):
    signs = {"\\": r"\\", "{": r"\{", "}": r"\}", "\t": r"\tab ", "\n": "\\par\r\n"}
    body = "".join(signs.get(c, c) if c.isascii() else spell(c) for c in text)
    return (r"{\rtf1\ansi" + prologue + r"\pard\f0\fs20 " + body + "}").encode()


def as_byte(character):
    return rf"\'{character.encode('cp1251')[0]:02x}"


def as_unicode(character):
    return rf"\u{ord(character)}?"


def container(magic, size, document, errors=b"\0\0\0\0"):
    header = struct.pack("<I", magic) + b"PROCEDURE LeftInADialog() BEGIN"
    return header.ljust(size - 4, b"\0") + errors + document + b"\r\n\0"


def main():
    text = sys.stdin.buffer.read().decode()
    # The font's character set counts, whatever the document's code page says.
    by_font = rtf(text, r"\ansicpg1252{\fonttbl{\f0\fnil\fcharset204 Courier New;}}", as_byte)
    tables = r"{\colortbl ;\red255\green0\blue0;}{\*\generator Editor;}{\stylesheet{ Normal;}}"
    saved_error = struct.pack("<IIHB", 1, 3, 7, 13) + b"Syntax error."
    model = container(2003, 9620, by_font)
    forms = {
        "rtf-font": by_font,
        "rtf-code-page": rtf(text, r"\ansicpg1251" + tables, as_byte),
        "rtf-unicode": rtf(text, r"\uc1", as_unicode),
        "model": model,
        "older-model": container(2002, 3258, by_font),
        "model-with-errors": container(2003, 9620, by_font, saved_error),
        "model-sent-as-text": bytes(ord("?") if byte > 0x7F else byte for byte in model),
        "report": container(8003, 3258, by_font),
        "simulation": container(7014, 3258, b""),
    }
    sys.stdout.buffer.write(forms[sys.argv[1]])


if __name__ == "__main__":
    main()
