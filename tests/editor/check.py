#!/usr/bin/env python3
"""Checks `game.rs` in rust-analyzer: hover, definitions, references, renames and half-typed tables.

It needs `rust-analyzer` on the PATH, and the standard library's source:
`rustup component add rust-analyzer rust-src`.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

sys.dont_write_bytecode = True
from client import Editor

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
PACKAGE = ROOT / "target/editor"
GAME = (HERE / "game.rs").read_text()

# Each name, by the text that ends with its declaration.
DECLARATIONS = [
    "enum Gem", "enum Herb", "enum Affix", "struct Boss", "struct Countess", "enum Shop",
    "struct Stall", "mod other", "enum Ore", "struct Vein", "pity Luck", "enum Biome", "enum Goods",
    "Boss(level", "u8, biome", "Herb(place", "Affix(tier", "u8, rng", "Countess(rank", "Vein(depth",
    "{ Swamp", "Swamp, Desert", "Coin, Wand", "const SCARCE", "const BASE", "const TWICE",
    "enum Fish", "Fish(bait",
]
# An entry can be several variants at once, so it is renamed in its table.
ENTRIES = ["Gem { Ruby", "Shop { Sword", "1, Coin", "5%, Five"]
# These are written nowhere in the tables, so they lead to their line and refuse a rename.
DERIVED = {"GemEntry": "enum Gem", "GemRare": "enum Gem", "BossSeveral": "Several[", "LootFine": "Fine:"}
HALF_TYPED = ["Pearl", "Pearl:", "Pearl: 1 =>", "Pearl: 1 => He", "Pearl: (1 + )", "Pearl: 1 if", "Pearl(1..=): 1"]

checks, failures = 0, 0


def expect(holds, what, got):
    global checks, failures
    checks += 1
    if not holds:
        failures += 1
        print(f"FAILED {what}: {got}", flush=True)


def uses(name, text=GAME):
    return [found.start() for found in re.finditer(rf"\b{name}\b", text)]


def declared(context):
    name = re.search(r"\w+$", context)[0]
    return name, GAME.index(context) + len(context) - len(name)


def line(offset):
    return GAME.count("\n", 0, offset) + 1


def check_name(editor, context):
    name, declaration = declared(context)
    for at in uses(name):
        what = f"`{name}` on line {line(at)}"
        hover = editor.hover(at)
        expect(name in hover and f"{name}Entry" not in hover, f"hover of {what}", hover)
        found = editor.definitions(at)
        expect(found == [declaration], f"definition of {what}", found)
        found = editor.references(at)
        expect(found == uses(name), f"references of {what}", found)
        found = editor.rename(at, name + name[-1])
        expect(found == [(use, name, name + name[-1]) for use in uses(name)], f"rename of {what}", found)


def check_entry(editor, context):
    name, at = declared(context)
    for use in uses(name):
        expect(name in editor.hover(use), f"hover of `{name}` on line {line(use)}", "none")
    found = editor.rename(at, name + "x")
    expect(found == [(use, name, name + "x") for use in uses(name)], f"rename of `{name}`", found)


def check_derived(editor, name, context):
    at = uses(name)[0]
    found = editor.definitions(at)
    expect(line(GAME.index(context)) in map(line, found), f"definition of `{name}`", found)
    found = editor.rename(at, "Other")
    expect(isinstance(found, str), f"refusal to rename `{name}`", found)


def check_half_typed(editor, row):
    text = GAME.replace("Opal: BASE,", f"Opal: BASE, {row},")
    editor.change(text)
    for before, shown in [("let ", "Boss"), ("    (boss.", "Gem"), ("GemEntry::", "Ruby"), ("Single => ", "enum Gem"), ("(9 + ", "level: u8")]:
        hover = editor.hover(text.index(before) + len(before))
        expect(shown in hover, f"hover after `{before}` beside `{row}`", hover)
    errors = editor.diagnostics()
    expect(len(errors) == 1, f"one error for `{row}`", errors)
    if row.endswith("=> He"):
        found = editor.completions(text.index(row) + len(row))
        expect("Herb" in found, f"completion of `{row}`", found)


def check_renamed_game_compiles(editor):
    """Renames everything but `Gem` and `Boss`, whose derived names the game spells."""
    edits = []
    for name, at in map(declared, DECLARATIONS + ENTRIES):
        found = [] if name in ("Gem", "Boss") else editor.rename(at, name + name[-1])
        edits += [] if isinstance(found, str) else found
    text = GAME
    for at, old, new in sorted(edits, reverse=True):
        text = text[:at] + new + text[at + len(old):]
    (PACKAGE / "src/lib.rs").write_text(text)
    built = subprocess.run(["cargo", "check", "--quiet"], cwd=PACKAGE, capture_output=True, text=True)
    expect(text != GAME and built.returncode == 0, "the renamed game compiles", built.stderr)


def main():
    (PACKAGE / "src").mkdir(parents=True, exist_ok=True)
    (PACKAGE / "src/lib.rs").write_text(GAME)
    (PACKAGE / "Cargo.toml").write_text(
        '[package]\nname = "game"\nedition = "2024"\n[dependencies]\nloot-table.path = "../.."\n[workspace]\n'
    )
    shutil.copy(ROOT / "Cargo.lock", PACKAGE)
    os.environ.pop("CARGO_TARGET_DIR", None)
    subprocess.run(["cargo", "check", "--quiet"], cwd=PACKAGE, check=True)
    with Editor(PACKAGE, PACKAGE / "src/lib.rs") as editor:
        found = editor.diagnostics()
        expect(found == [], "no diagnostics", found)
        hover = editor.hover(uses("Edge")[0])
        expect("edge: u32" in hover and "struct" not in hover, "hover of a first property", hover)
        for context in DECLARATIONS:
            check_name(editor, context)
        for context in ENTRIES:
            check_entry(editor, context)
        for name, context in DERIVED.items():
            check_derived(editor, name, context)
        for row in HALF_TYPED:
            check_half_typed(editor, row)
        editor.change(GAME)
        check_renamed_game_compiles(editor)
    print(f"{checks - failures} of {checks} checks passed")
    sys.exit(failures > 0)


main()
