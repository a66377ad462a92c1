# Writes font_fixed.inc from the X11 font "fixed" 6x12, which is in the public domain. The result is
# kept, so that text has the same pixels whichever version of the font a machine has.
#   zcat /usr/share/fonts/X11/misc/6x12.pcf.gz | pcf2bdf | python3 font_fixed.py > font_fixed.inc
import re
import sys
import unicodedata

RANGES = [(0xA0, 0x2FF), (0x370, 0x45F), (0x490, 0x491), (0x1E00, 0x1EFF), (0x2010, 0x203A),
          (0x20AC, 0x20AC), (0x2122, 0x2122), (0x2190, 0x2195), (0x2202, 0x2202), (0x2212, 0x221E),
          (0x2248, 0x2248), (0x2260, 0x2265), (0x25A0, 0x25CF), (0x2713, 0x2717)]

font = {int(code): [int(row, 16) for row in rows.split()] for code, rows in
        re.findall(r"ENCODING (\d+).*?BITMAP(.*?)ENDCHAR", sys.stdin.read(), re.S)}


def inked(rows):
    return [y for y, row in enumerate(rows) if row]


def composed(code):
    """A letter that the font lacks, as Vietnamese ones, from its base and its marks."""
    base, *marks = unicodedata.normalize("NFD", chr(code))
    if not marks or any(ord(part) not in font for part in [base, *marks]):
        return None
    rows = font[ord(base)][:]
    for mark in marks:
        ink = font[ord(mark)]
        shift = 0
        if unicodedata.combining(mark) == 230:  # above, with a gap if there is room
            shift = max(inked(rows)[0] - 2 - inked(ink)[-1], -inked(ink)[0])
        for y in inked(ink):
            rows[y + shift] |= ink[y]
    return rows


def entry(code, rows):
    while any(rows) and not any(row & 0x80 for row in rows):
        rows = [row << 1 for row in rows]
    return "{0x%04X,{%s}}," % (code, ",".join(str(row >> 2) for row in rows))


print('// Written by font_fixed.py, from the X11 font "fixed" 6x12, which is in the public domain.')
codes = [code for first, last in RANGES for code in range(first, last + 1)]
entries = [entry(code, rows) for code in codes if (rows := font.get(code) or composed(code))]
for i in range(0, len(entries), 2):
    print(*entries[i:i + 2])
